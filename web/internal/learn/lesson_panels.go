package learn

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/compare"
	"github.com/toolmerge/toolmerge/web/internal/lab"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// Panels draws what a screen shows beside its text: the inputs in force, its listing and its panels.
func Panels(s *lesson.Screen, m stage.Moment, opened ui.Opened) templ.Component {
	return panels(s, m, opened, templ.NopComponent)
}

// evidence is the screen's panels, with its picture or its threats among them.
func (p *lessonPage) evidence() templ.Component {
	own := templ.Component(templ.NopComponent)
	switch kind := p.screen.Kind; {
	case kind == lesson.Challenge:
		own = challengeTrials(p)
	case kind == lesson.HandsOn:
		own = serverCards(loop.Must(sim.Run(p.task.Scenario, p.task.Start)))
	case kind == lesson.Watch && p.preview: // the buttons would step the lab's run
		own = inert(stage.Stage(p.moment, false))
	case kind == lesson.Watch:
		own = stage.Stage(p.moment, false)
	}
	return panels(p.screen, p.moment, p.opened, own)
}

func panels(s *lesson.Screen, m stage.Moment, opened ui.Opened, own templ.Component) templ.Component {
	var all []templ.Component
	if showsInputs(s, m.Run) {
		all = append(all, stage.InputsInForce(m.Run))
	}
	if s.Listing != nil {
		all = append(all, markedListing(s.Listing))
	}
	all = append(all, own)
	for _, name := range s.Show {
		all = append(all, panel(name, m, opened))
	}
	return templ.Join(all...)
}

// showsInputs is false where they would only distract: before there is anything to merge, and where the learner sets them.
func showsInputs(s *lesson.Screen, r *sim.Result) bool {
	switch {
	case s.Kind == lesson.Challenge, s.Kind == lesson.HandsOn, s.At.Step == sim.StepList, slices.Contains(s.Show, lesson.Hosts):
		return false
	case s.Kind == lesson.Watch:
		return true
	case s.Kind == lesson.Setup && !slices.Contains(s.Show, lesson.Servers), len(s.Show) == 0:
		return false
	}
	return len(r.Inputs.Order) > 1 || s.Kind == lesson.Explain
}

func panel(name lesson.Panel, m stage.Moment, opened ui.Opened) templ.Component {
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
	case lesson.Chat:
		return stage.Chat(m)
	case lesson.Accounts:
		return stage.Ledger(m)
	case lesson.Hosts:
		return lab.RecordedHosts()
	case lesson.Grid:
		return new(compare.Grid).Draw(m.Run, link.Lab)
	}
	return wholeRun(m.Run, opened)
}

// installed is the servers as they are installed, before the host has merged anything.
func installed(r *sim.Result) []sim.Listing { return r.Merges[0].Servers }
