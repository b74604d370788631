package app

import (
	"sync"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// draw fills the response with the page as it now is.
func (a *App) draw(before link.State) {
	s := a.state
	if a.sweep.Scenario != s.Scenario {
		a.sweep = view.Sweep{Scenario: s.Scenario, Runs: must(sim.NewSweep(s.Scenario))}
	}
	a.playing = a.playing && s.View == link.Present && !a.moment().AtEnd()

	var err error
	a.out.HTML, a.out.Tail, err = a.onScreen.Draw(a.Page())
	check(err)
	a.out.Fragment, a.out.Title, a.out.Theme = a.address(), a.title(), a.saved.Theme
	a.out.Arrived = a.out.Arrived || s.View != before.View || s.Lesson != before.Lesson || s.Screen != before.Screen
	a.out.Playing, a.out.Sweeping = a.playing, a.sweep.Running
}

// Page is the whole page in its current state.
func (a *App) Page() templ.Component {
	return view.Page(view.Frame{
		State: a.state, Notices: a.notices, Signature: a.signature, Theme: a.saved.Theme, Glossary: a.course.Glossary,
	}, a.content())
}

func (a *App) content() templ.Component {
	s := a.state
	switch s.View {
	case link.Lessons:
		return a.lessonPage()
	case link.Compare:
		grid := a.grid.get(link.Key(s.Scenario), func() *view.Grid { return must(view.NewGrid(s.Scenario)) })
		return view.Compare(grid, view.Pair{A: a.side(), B: a.otherSide(), Call: s.At.Call}, a.sweep)
	case link.Present:
		return view.Present(view.PresentPage{State: s, Moment: a.moment(), Playing: a.playing, NoLetterKeys: a.saved.NoLetterKeys})
	case link.Check:
		return view.Homework(a.homework)
	case link.Servers:
		return a.serversPage()
	case link.OpenAPI:
		return a.specPage()
	case link.Editor:
		return a.editorPage()
	case link.Guide:
		return view.Guide(a.guide)
	}
	page := view.LabPage{State: s, Moment: a.moment(), Setup: a.side().Setup(), Opened: a.opened, Own: a.own()}
	page.Presets = a.presets.get(s.Scenario.SHA256, func() view.Presets { return view.NewPresets(s.Scenario) })
	if !a.saved.Declined && len(a.saved.Progress) == 0 {
		page.FirstLesson = view.LessonLink(s, a.course.IDs()[0], 1)
	}
	return view.Lab(page)
}

func (a *App) title() string {
	if l, _ := a.course.Find(a.state.Lesson); l != nil {
		return l.Title + " · toolmerge"
	}
	return view.Titles[a.state.View] + " · toolmerge"
}

func (a *App) side() view.Side { return a.play(&a.run, a.state.Inputs, "") }

func (a *App) otherSide() view.Side { return a.play(&a.other, a.otherInputs(), link.OtherPrefix) }

func (a *App) play(m *memo[view.Side], in sim.Inputs, prefix string) view.Side {
	sc := a.state.Scenario
	return m.get(link.To(sc, in).Fragment(), func() view.Side {
		r := must(sim.Run(sc, in))
		return view.Side{Run: r, Setup: sync.OnceValue(func() *view.Setup { return view.NewSetup(r, prefix) })}
	})
}

// otherInputs are the second run's. Until it is chosen, it is the first under a contrasting policy.
func (a *App) otherInputs() sim.Inputs {
	if a.state.Other != nil {
		return *a.state.Other
	}
	in := a.state.Inputs
	in.Policy, in.Host = sim.Prefix, ""
	if a.state.Inputs.Policy.UsesLabel() {
		in.Policy = sim.LastWins
	}
	return in
}
