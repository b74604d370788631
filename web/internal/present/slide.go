package present

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/learn"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A slide is one screen of a talk.
type slide struct {
	*lesson.Screen
	lesson *lesson.Lesson
	number int
	moment stage.Moment

	takeaway string
	text     [][]ui.Span
	question []ui.Span
	choices  []choice
	// answer is empty until it is revealed.
	answer string
	// panels go beside the text, and wide ones under it. Either may be nil.
	panels, wide templ.Component
	commands     []stage.Command
	links        []ui.Link
}

type choice struct {
	letter       string
	label, reply []ui.Span
	tone         ui.Tone
}

func (v *view) slide(l *lesson.Lesson) *slide {
	p := v.page
	s := &slide{Screen: v.screen(), lesson: l, number: p.State.Screen, moment: p.Moment()}
	for _, paragraph := range s.Text {
		s.text = append(s.text, s.spans(paragraph))
	}
	switch s.Kind {
	case lesson.Predict:
		s.ask(v.revealed)
	case lesson.Challenge:
		s.challenge(v.revealed)
	case lesson.Try, lesson.HandsOn:
		s.setTask()
	}
	v.addPanels(s)
	v.addControls(s)
	return s
}

func (s *slide) spans(markup string) []ui.Span {
	return page.LessonSpans(s.moment.Run.Scenario, loop.Must(s.lesson.Text(markup)))
}

func (s *slide) ask(revealed bool) {
	s.question = s.spans(s.Question)
	right := loop.Must(s.lesson.Answer(s.Screen))
	for i, c := range s.Choices {
		shown := choice{letter: string(rune('A' + i)), label: s.spans(c.Label)}
		if revealed {
			shown.reply = s.spans(c.Reply)
			if c.Value == right.Value {
				shown.tone, s.answer = ui.Good, shown.letter
			}
		}
		s.choices = append(s.choices, shown)
	}
}

func (s *slide) challenge(revealed bool) {
	s.question = []ui.Span{{Text: s.Question}}
	if revealed {
		s.answer = loop.Must(lesson.Fact(s.moment.Run, "survivors")).Text
	} else {
		s.panels = threats(s.moment.Run.Scenario)
	}
}

func (s *slide) setTask() {
	s.takeaway = ui.When(s.Kind == lesson.Try, s.lesson.Takeaway)
	t := s.lesson.Task(s.number)
	if len(t.Goal.Bounds) > 0 {
		s.question = ui.Ticked(t.Text)
		s.links = []ui.Link{{Label: "Open the task in the lab", Href: link.ToTask(t.ID)}}
	}
	if s.Kind == lesson.HandsOn {
		s.moment = stage.Moment{Run: loop.Must(sim.Run(t.Scenario, t.Start))}
	}
}

func (v *view) addPanels(s *slide) {
	rest := *s.Screen
	rest.Show = slices.DeleteFunc(slices.Clone(s.Show), func(p lesson.Panel) bool { return p == lesson.Grid })
	if len(rest.Show) < len(s.Show) || s.Kind == lesson.Challenge && v.revealed {
		s.wide = v.grid.Draw(s.moment.Run, link.Present)
	}
	switch s.Kind {
	case lesson.Watch:
		s.wide = watched(s.moment)
	case lesson.HandsOn:
		rest.Show = []lesson.Panel{lesson.Servers}
	}
	switch {
	case s.wide == nil && slices.Contains(rest.Show, lesson.Hosts): // too many names for half a slide
		s.wide = learn.Panels(&rest, s.moment, v.page.Opened)
	case len(rest.Show) > 0 || s.Listing != nil:
		s.panels = learn.Panels(&rest, s.moment, v.page.Opened)
	}
}

func (v *view) addControls(s *slide) {
	back := command("talk-back", "Back", "talk-back", "", "ArrowLeft ArrowUp PageUp")
	onward := ui.Either(s.Asks() && !v.revealed, "Reveal the answer", "Next")
	next := command("talk-next", onward, "talk-next", "", "ArrowRight ArrowDown PageDown Space")
	back.Idle, next.Idle = s.number == 1 && !v.revealed && s.Kind != lesson.Watch, s.number == len(s.lesson.Screens)
	s.commands = []stage.Command{back, next}
	if s.Kind == lesson.Watch {
		s.commands = append(s.commands, command("step-back", "Previous step", "move", "-1", "["),
			command("step-on", "Next step", "move", "1", "]"))
	}
	s.commands = append(s.commands, v.themeCommand())

	// Before a reveal, the run must not give the answer away.
	run := s.moment.Run
	here := link.State{View: link.Present, Scenario: run.Scenario, Inputs: run.Inputs, At: link.At(run, s.moment.Step)}
	if s.Kind == lesson.Setup || s.Asks() && !v.revealed {
		here.HideMetrics, here.At = true, link.Position{Step: 1}
	}
	lab := link.To(v.page.State.Scenario, v.page.State.Inputs)
	s.links = append(s.links, ui.Link{Label: "Change this run", Href: here.Fragment()},
		ui.Link{Label: "Back to the lab", Href: lab.Fragment()})
}
