// Package compare is the view of the grid, of two runs side by side, and of the sweep.
package compare

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

type view struct {
	page  *frame.Page
	grid  engine.Memo[*Grid]
	other engine.Memo[stage.Side]
	sweep sweeper
}

// Add gives the page its view for comparing.
func Add(p *frame.Page) {
	v := &view{page: p}
	p.Add(link.Compare, frame.View{Draw: v.draw, Enter: v.enter, Set: v.set})
	v.sweep.add(p)
}

// enter turns any position into a call, since the two runs have only their calls in common.
func (v *view) enter() {
	if m := v.page.Moment(); m.Step > 0 {
		v.page.State.At = link.Position{Call: m.Current().Calls}
	}
}

func (v *view) draw() templ.Component {
	s := v.page.State
	grid := v.grid.Get(link.Key(s.Scenario), func() *Grid { return engine.Must(NewGrid(s.Scenario)) })
	in := v.otherInputs()
	other := v.other.Get(link.To(s.Scenario, in).Fragment(), func() stage.Side {
		return stage.NewSide(engine.Must(sim.Run(s.Scenario, in)), link.OtherPrefix)
	})
	return Compare(grid, Pair{A: v.page.Side(), B: other, Call: s.At.Call}, v.sweep.shown())
}

// otherInputs are the second run's. Until it is chosen, it is the first under a contrasting policy.
func (v *view) otherInputs() sim.Inputs {
	s := v.page.State
	if s.Other != nil {
		return *s.Other
	}
	in := s.Inputs
	in.Policy, in.Host = sim.Prefix, ""
	if s.Inputs.Policy.UsesLabel() {
		in.Policy = sim.LastWins
	}
	return in
}

func (v *view) set(r message.Request) {
	next := v.page.State
	next.Other = new(v.otherInputs()) // from now on, each run changes by itself
	v.page.Set(next, r)
}
