package app

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// shownRun is the run that the position refers to: a lesson's own, or else the lab's.
func (a *App) shownRun() *sim.Result {
	if l, screen := a.screen(); l != nil {
		return must(l.Run(screen.Run))
	}
	return a.side().Run
}

func (a *App) moment() view.Moment {
	r, at := a.shownRun(), a.state.At
	if l, screen := a.screen(); l != nil && (screen.Kind != lesson.Watch || at == link.Position{}) {
		return view.Moment{Run: r, Step: must(screen.At.In(r))}
	}
	return view.Moment{Run: r, Step: must(at.In(r))}
}

// seek goes to a step, or shows all at 0.
func (a *App) seek(step int) {
	r := a.shownRun()
	// In a lesson, no position means the screen's own.
	if step > len(r.Steps) || step == 0 && a.state.Lesson != "" {
		step = len(r.Steps)
	}
	a.state.At = link.At(r, step)
}

func number(r request) int { return must(strconv.Atoi(r.Value)) }

func (a *App) step(r request) {
	a.playing = false
	a.seek(max(number(r), 0))
}

func (a *App) move(r request) {
	a.playing = false
	if m, by := a.moment(), number(r); by < 0 || !m.AtEnd() {
		a.seek(max(m.N()+by, 1))
	}
}

func (a *App) showCall(r request) {
	a.state.At = link.Position{Call: min(max(number(r), 1), len(a.state.Scenario.Script))}
}

// chooseCall goes to a call, and opens it if it went wrong.
func (a *App) chooseCall(r request) {
	a.showCall(r)
	if n := a.state.At.Call; a.shownRun().Calls[n-1].Outcome == sim.Wrong {
		a.opened[view.CallID(n)] = true
	}
}

func (a *App) nextWrong(request) {
	a.playing = false
	if step := a.moment().NextWrong(); step > 0 {
		a.seek(step)
	} else {
		a.seek(0) // the last sentence says that no call went wrong
	}
}

func (a *App) playOrPause(request) {
	if a.playing = !a.playing; a.playing && a.moment().AtEnd() {
		a.seek(1)
	}
}

func (a *App) tick(request) {
	if a.playing {
		a.seek(a.moment().N() + 1)
	}
}
