// Package compare is the view of the grid, and of two runs side by side.
package compare

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

type view struct {
	page  *page.Page
	grid  Grid
	other loop.Memo[stage.Side]
}

// Add gives the page its view for comparing.
func Add(p *page.Page) {
	v := &view{page: p}
	p.Add(link.Compare, page.View{
		Name: "Compare", Draw: v.draw, Enter: v.enter, Set: v.set, Export: v.export, Import: v.open, Share: v.share,
	})
	p.On(loop.Actions{"grid-figure": v.downloadFigure})
}

// enter turns any position into a call, since the two runs have only their calls in common.
func (v *view) enter() {
	if m := v.page.Moment(); m.Step > 0 {
		v.page.State.At = link.Position{Call: m.Current().Calls}
	}
}

func (v *view) draw() templ.Component {
	pair, grid := v.pair(), templ.Component(templ.NopComponent)
	if !v.page.Students {
		grid = v.grid.Draw(pair.A.Run, link.Lab)
	}
	return comparePage(grid, pair)
}

func (v *view) pair() runPair {
	s, in := v.page.State, v.otherInputs()
	other := v.other.Get(link.To(s.Scenario, in).Fragment(), func() stage.Side {
		return stage.NewSide(loop.Must(sim.Run(s.Scenario, in)), link.OtherPrefix)
	})
	return runPair{A: v.page.Side(), B: other, Call: s.At.Call}
}

// otherInputs are the second run's. Until it is chosen, it is the first under a contrasting policy.
func (v *view) otherInputs() sim.Inputs {
	s := v.page.State
	if s.Other != nil {
		return *s.Other
	}
	in := s.Inputs
	in.Policy, in.Host, in.HostSettings = sim.Prefix, "", nil
	if s.Inputs.Host == "" && merge.FindPolicy(s.Inputs.Policy).UsesLabel() {
		in.Policy = sim.LastWins
	}
	return in
}

func (v *view) set(r loop.Request) {
	next := v.page.State
	next.Other = new(v.otherInputs()) // from now on, each run changes by itself
	v.page.Set(next, r)
}
