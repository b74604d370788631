package compare

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Grid is every policy against every threat of a scenario.
type Grid struct {
	scenario *sim.Scenario
	rows     []gridRow
}

type gridRow struct {
	defence string
	cells   []stage.TrialLink
}

// NewGrid plays the grid's runs.
func NewGrid(sc *sim.Scenario) (*Grid, error) {
	g := &Grid{scenario: sc}
	for _, d := range grid.GridRows() {
		trials, err := d.Face(sc)
		if err != nil {
			return nil, err
		}
		g.rows = append(g.rows, gridRow{d.String(), stage.TrialLinks(sc, trials)})
	}
	return g, nil
}

// A Pair is two runs of one scenario, kept at the same call.
type Pair struct {
	A, B stage.Side
	// Call counts from 1. At 0, the pair shows where the runs part.
	Call int
}

// parting is the first call that ends up in different places, or 0.
func (p Pair) parting() int {
	for i, c := range p.A.Run.Calls {
		if !sameDestination(c, p.B.Run.Calls[i]) {
			return c.N
		}
	}
	return 0
}

func (p Pair) call() int {
	if p.Call > 0 {
		return p.Call
	}
	return max(p.parting(), 1)
}

// differences lists each input that differs, with its value in A and in B.
func (p Pair) differences() [][3]string {
	var rows [][3]string
	sc := p.A.Run.Scenario
	others := sc.Settings(p.B.Run.Inputs)
	for i, s := range sc.Settings(p.A.Run.Inputs) {
		if s != others[i] {
			rows = append(rows, [3]string{s.Name, s.Value, others[i].Value})
		}
	}
	return rows
}

func atCall(s stage.Side, call int) stage.Moment {
	return stage.Moment{Run: s.Run, Step: s.Run.Calls[call-1].Step}
}

func inLab(s stage.Side, call int) string {
	to := link.To(s.Run.Scenario, s.Run.Inputs)
	to.At.Call = call
	return to.Fragment()
}

// policyMenu is the policy as a menu, for where six radio buttons would not fit.
func policyMenu(s stage.Side) ui.Control {
	c := s.Setup().Policy
	c.Options, c.Value = nil, string(s.Run.Inputs.Policy)
	for _, o := range slices.Concat(stage.Policies, stage.FurtherPolicies) {
		c.Options = append(c.Options, ui.Option{Value: o.Value, Label: o.Value})
		if o.Value == c.Value {
			c.Help = o.Label + ". " + o.Help
		}
	}
	return c
}

func sameDestination(a, b sim.Call) bool {
	return a.Outcome == b.Outcome && (a.Outcome == sim.Failed || a.Reached.Ref == b.Reached.Ref)
}
