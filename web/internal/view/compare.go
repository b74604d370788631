package view

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
)

// A Grid is every policy against every threat of a scenario.
type Grid struct {
	scenario *sim.Scenario
	rows     []gridRow
}

type gridRow struct {
	defence string
	cells   []trialLink
}

// A trialLink opens the run of one defence against one threat.
type trialLink struct {
	grid.Trial
	href string
	tone Tone
}

func trialLinks(sc *sim.Scenario, trials []grid.Trial) []trialLink {
	links := make([]trialLink, len(trials))
	for i, t := range trials {
		links[i] = trialLink{t, link.To(sc, t.Inputs).Fragment(), Good}
		if t.Lost() {
			links[i].tone = Bad
		}
	}
	return links
}

// NewGrid plays the grid's runs.
func NewGrid(sc *sim.Scenario) (*Grid, error) {
	g := &Grid{scenario: sc}
	for _, d := range grid.GridRows() {
		trials, err := d.Face(sc)
		if err != nil {
			return nil, err
		}
		g.rows = append(g.rows, gridRow{d.String(), trialLinks(sc, trials)})
	}
	return g, nil
}

// A Side is one of two runs that are shown together.
type Side struct {
	Run *sim.Result
	// Setup plays further runs, so it is shaped only for a view that has controls.
	Setup func() *Setup
}

// A Pair is two runs of one scenario, kept at the same call.
type Pair struct {
	A, B Side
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

func (s Side) at(call int) Moment { return Moment{s.Run, s.Run.Calls[call-1].Step} }

func (s Side) inLab(call int) string {
	to := link.To(s.Run.Scenario, s.Run.Inputs)
	to.At.Call = call
	return to.Fragment()
}

// policyMenu is the policy as a menu, for where six radio buttons would not fit.
func (s Side) policyMenu() control {
	c := s.Setup().policy
	c.options, c.value = nil, string(s.Run.Inputs.Policy)
	for _, o := range slices.Concat(policyOptions, furtherPolicyOptions) {
		c.options = append(c.options, option{value: o.value, label: o.value})
		if o.value == c.value {
			c.help = o.label + ". " + o.help
		}
	}
	return c
}
