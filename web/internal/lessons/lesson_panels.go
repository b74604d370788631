package lessons

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

// showsInputs is false where they would only distract: before there is anything to merge, and where the learner sets them.
func (p *LessonPage) showsInputs() bool {
	switch s := p.screen; {
	case s.Kind == lesson.Challenge, s.Kind == lesson.HandsOn, s.At.Step == sim.StepList:
		return false
	case s.Kind == lesson.Watch:
		return true
	case s.Kind == lesson.Setup && !slices.Contains(s.Show, lesson.Servers), len(s.Show) == 0:
		return false
	}
	return len(p.Moment.Run.Inputs.Order) > 1 || p.screen.Kind == lesson.Explain
}

func (p *LessonPage) panel(name lesson.Panel) templ.Component {
	m := p.Moment
	switch name {
	case lesson.Servers:
		return serverCards(m.Run)
	case lesson.Clients:
		return clientCards(m.Run)
	case lesson.Definitions:
		return definitionCards(m.Run)
	case lesson.Handed:
		return boxed(stage.ToolList(m))
	case lesson.Names:
		return nameTable(m)
	case lesson.Cost:
		return boxed(stage.Cost(m))
	case lesson.Messages:
		return boxed(messageCards(m))
	}
	return wholeRun(m.Run, p.Opened)
}

// installed is the servers as they are installed, before the host has merged anything.
func installed(r *sim.Result) []sim.Listing { return r.Merges[0].Servers }
