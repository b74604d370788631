package page

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

// stepper has the actions that move through a run by hand.
type stepper struct{ *Page }

func (p stepper) actions() loop.Actions {
	byHand := func(act func(n int)) func(loop.Request) {
		return func(r loop.Request) {
			n, _ := strconv.Atoi(r.Value)
			p.OnlyLooks()
			act(n)
		}
	}
	return loop.Actions{
		"step":        byHand(func(n int) { p.Seek(max(n, 0)) }),
		"move":        byHand(p.move),
		"call":        byHand(p.showCall),
		"choose-call": byHand(p.chooseCall),
		"next-wrong":  byHand(func(int) { p.Seek(p.Moment().NextWrong()) }), // with none, the whole run is shown, and its sentence says so
	}
}

// Side is the lab's run.
func (p *Page) Side() stage.Side {
	s := p.State
	if s.Scenario == p.played.Scenario && s.Inputs.Equal(p.played.Inputs) {
		return p.side
	}
	p.played, p.side, p.Player.steps = link.State{}, stage.Side{}, steps{} // two large runs need not be alive at once
	p.tellOfLongRun()
	p.side = stage.NewSide(loop.Must(sim.Run(s.Scenario, s.Inputs)), "")
	p.played = link.To(s.Scenario, s.Inputs.Clone())
	return p.side
}

// tellOfLongRun labels the progress bar before a large run. A small run ends before the bar appears.
func (p *Page) tellOfLongRun() {
	const few = 20
	if sc := p.State.Scenario; len(sc.Servers) > few || len(sc.Script) > few {
		p.Progress("Playing "+text.Count(len(sc.Script), "call")+" on "+text.Count(len(sc.Servers), "server"), 0.4)
	}
}

// Moment is the step on show: of the view's own run, or else of the lab's.
func (p *Page) Moment() stage.Moment {
	if own := p.view().Moment; own != nil {
		if m, ok := own(); ok {
			return m
		}
	}
	r := p.Side().Run
	step, _ := p.State.At.In(r) // Open has told of a position that the run lacks
	return stage.Moment{Run: r, Step: step}
}

// Seek goes to a step, or shows all at 0.
func (p *Page) Seek(step int) {
	r := p.Moment().Run
	// In a lesson, no position means the screen's own.
	if step > len(r.Steps) || step == 0 && p.State.Lesson != "" {
		step = len(r.Steps)
	}
	p.State.At = link.At(r, step)
}

func (p stepper) move(by int) {
	if m := p.Moment(); by < 0 || !m.AtEnd() {
		p.Seek(max(m.N()+by, 1))
	}
}

func (p stepper) showCall(n int) {
	p.State.At = link.Position{Call: min(max(n, 1), len(p.Moment().Run.Calls))}
}

// chooseCall goes to a call, and opens it if it went wrong.
func (p stepper) chooseCall(n int) {
	p.showCall(n)
	if n := p.State.At.Call; p.Moment().Run.Calls[n-1].Outcome == sim.Wrong {
		p.Opened[stage.CallID(n)] = true
	}
}
