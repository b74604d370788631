package app

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

func (a *App) start(r request) {
	a.guide, a.here, a.baseURL = r.Fields["guide"], r.Fields["here"], r.Fields["baseURL"]
	a.saved = readSaved(r.Fields["saved"])
	a.adoptDrafts()
	a.HandOut(r.Fields["handout"])
	if link.NamesASetup(r.Value) {
		a.open(r.Value)
	} else {
		a.open(r.Value + "&scenario=" + link.Key(a.home.Scenario))
	}
}

// recovered ends the shell's replay of a dead engine's requests, none of which the browser has drawn.
func (a *App) recovered(r request) {
	a.open(r.Value)
	a.onScreen = view.Screen{}
	a.warn("The engine stopped, perhaps for want of memory, and was started again. Your last action was not done; what you had loaded is back.")
}

// open goes to a fragment, and mends whatever in it does not fit its view or its run.
func (a *App) open(fragment string) {
	var problems []string
	a.state, problems = link.Parse(fragment, a.imported)
	a.notices, a.playing = nil, false
	for _, problem := range problems {
		a.warn(problem)
	}
	s := &a.state
	s.Scenario = a.adopt(s.Scenario)
	if s.View == link.Lab && s.Lesson != "" {
		s.View = link.Lessons
	}
	if s.View == link.Lessons {
		a.enterLesson()
	} else {
		s.Lesson, s.Screen = "", 0
	}
	if in := s.Inputs; in.Host != "" || in.Model != "" || in.Style != "" || !slices.Contains(sim.Policies(), in.Policy) {
		a.opened["further"] = true
	}
	step, err := s.At.In(a.shownRun())
	if err != nil {
		a.warn("The link's " + err.Error() + ". " + link.WholeRunShown)
		s.At = link.Position{}
	}
	if s.View == link.Editor {
		s.At = link.Position{}
	}
	if s.View == link.Compare && step > 0 {
		s.At = link.Position{Call: a.shownRun().Steps[step-1].Calls}
	}
}

// openPasted takes a link from any copy of the page, since only its fragment matters.
func (a *App) openPasted(r request) {
	pasted := strings.Trim(r.Fields["link"], " \t<>\"'")
	address, fragment, found := strings.Cut(pasted, "#")
	switch {
	case found, strings.Contains(address, "://"): // a link to the defaults has no fragment
	case strings.Contains(address, "="):
		fragment = address
	default:
		a.tell(view.Bad, "That is not a toolmerge link. Paste a whole address, or the part from its # on.")
		return
	}
	a.open(fragment)
	if len(a.notices) == 0 && fragment == "" {
		a.warn("That link carries no set-up after a #, so it opens the defaults.")
	}
	a.out.Push, a.out.Arrived = true, true
}

// set changes one input, and keeps the learner's place in the trace.
func (a *App) set(r request) {
	was := a.moment()
	next := a.state
	if next.View == link.Compare {
		next.Other = new(a.otherInputs()) // from now on, each run changes by itself
	}
	if err := next.Set(sim.Setting{Name: r.Name, Value: r.Value}); err != nil {
		a.tell(view.Bad, err.Error())
		return
	}
	if prefix, isPolicy := strings.CutSuffix(r.Name, "policy"); isPolicy && (prefix == "" || prefix == link.OtherPrefix) {
		check(next.Set(sim.Setting{Name: prefix + "host", Value: sim.Choices("host")[0]})) // a real host would override it
	}
	a.goTo(next)
	if next.View != link.Compare {
		a.seek(link.Carry(was.Run, was.Step, a.shownRun()))
	}
}

func (a *App) goTo(next link.State) {
	a.out.Push = next.Fragment() != a.state.Fragment()
	a.state, a.notices = next, nil
}

func (a *App) chooseScenario(r request) {
	next, _ := link.Parse("scenario="+r.Value, a.imported)
	a.goTo(next)
}

func (a *App) reset(request) {
	home := a.home
	home.View = a.state.View
	a.goTo(home)
	a.opened = view.Opened{"setup": a.opened["setup"]}
}
