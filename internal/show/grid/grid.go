package grid

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Grid is every defence against every threat of a scenario.
type Grid struct {
	Scenario *sim.Scenario
	Rows     []Row
	// Orders is how many load orders each cell was played in. Sampled means that there are more.
	Orders  int
	Sampled bool
}

// A Row is one defence.
type Row struct {
	Name  string
	Cells []Cell
	// Price is the run in which the defence itself makes most calls fail. It is nil if it makes none fail.
	Price *Price
}

// A Cell is one defence against one threat, in the threat's own load order.
type Cell struct {
	Trial
	// Worst is the most harmful of the load orders.
	Worst  Trial
	Reason string
}

// Lucky reports whether only the load order kept every call from a wrong server.
func (c Cell) Lucky() bool { return !c.Lost() && c.Worst.Lost() }

// Tone is bad for wrong calls, and a warning for luck or failed calls.
func (c Cell) Tone() picture.Tone {
	switch {
	case c.Lost():
		return picture.Bad
	case c.Lucky(), c.Metrics.FailedCalls > 0:
		return picture.Warn
	}
	return picture.Good
}

// Warning tells of a worse load order, or is "".
func (c Cell) Warning() string {
	n := text.Number(c.Worst.Metrics.WrongCalls)
	switch {
	case c.Lucky():
		return "by luck: " + n + " at worst"
	case c.Worst.Metrics.WrongCalls > c.Metrics.WrongCalls:
		return n + " at worst"
	}
	return ""
}

// Failures tells of the failed calls, or is "".
func (c Cell) Failures() string {
	if c.Metrics.FailedCalls == 0 {
		return ""
	}
	return text.Count(c.Metrics.FailedCalls, "failed call")
}

// Stopped counts the threats that the defence stops in every load order that was played.
func (r Row) Stopped() (n int) {
	for _, c := range r.Cells {
		if !c.Worst.Lost() {
			n++
		}
	}
	return n
}

// Score is [Row.Stopped] in words: "4 of 6".
func (r Row) Score() string { return text.Number(r.Stopped()) + " of " + text.Number(len(r.Cells)) }

// Legend says how to read the grid.
func (g *Grid) Legend() string {
	orders := "any of the " + text.Count(g.Orders, "load order")
	switch {
	case g.Sampled:
		orders = "a sample of " + text.Count(g.Orders, "load order") + ". There are too many orders to play them all"
	case g.Orders == 1:
		orders = "the only load order"
	}
	return g.caveat() + "Each number counts the calls that went to the wrong server. " +
		"“By luck” means that calls go wrong if the servers load in another order. " +
		"“Stops” counts the threats that gave no wrong call in " + orders + "."
}

// caveat says what a score leaves out.
func (g *Grid) caveat() string {
	caveat := "The model picks its tools by name here. One that goes by descriptions can go wrong under any defence. "
	if slices.ContainsFunc(g.Scenario.Threats, func(t sim.Setup) bool { return t.Inputs.Model == sim.ModelDescriptions }) {
		caveat = "The model picks its tools by name here, unless the threat has it go by descriptions. "
	}
	for _, r := range g.Rows {
		if len(r.Cells) > 0 && r.Stopped() == len(r.Cells) {
			return "Even “" + r.Score() + "” lets through an approved tool whose description steers from the first day. " + caveat
		}
	}
	return caveat
}

// ExtraRow is the defence of a run that no usual row has: a real host, or a further policy. For any other run it is empty.
func ExtraRow(in sim.Inputs) sim.Inputs {
	if in.Host == "" && (in.Policy == "" || slices.Contains(Policies(), in.Policy)) {
		return sim.Inputs{}
	}
	return sim.Inputs{Policy: cmp.Or(in.Policy, sim.LastWins), Allowlist: in.Allowlist, Host: in.Host, HostSettings: in.HostSettings}
}

// New plays the grid, with the [ExtraRow] of the inputs in force. progress, which may be nil, is told of each cell.
func New(sc *sim.Scenario, inForce sim.Inputs, progress func(done, of int)) *Grid {
	var defences []sim.Inputs
	for _, d := range usualRows() {
		defences = append(defences, sim.Inputs{Policy: d.Policy, Allowlist: d.Allowlist})
	}
	if extra := ExtraRow(inForce); extra.Policy != "" {
		defences = append(defences, extra)
	}
	g := &Grid{Scenario: sc, Rows: make([]Row, len(defences))}
	for i, d := range defences {
		g.Rows[i].Name = DefenceName(d)
	}
	g.Orders, g.Sampled = loadOrders(sc, len(defences)*len(sc.Threats))
	for n, threat := range sc.Threats {
		column := make([]Cell, len(defences))
		for i, d := range defences {
			column[i] = g.newCell(threat, d)
			g.Rows[i].notePrice(sc, column[i].Trial)
			if progress != nil {
				progress(n*len(defences)+i+1, len(sc.Threats)*len(defences))
			}
		}
		explain(sc, column)
		for i, c := range column {
			g.Rows[i].Cells = append(g.Rows[i].Cells, c)
		}
	}
	return g
}

func (g *Grid) newCell(threat sim.Setup, defence sim.Inputs) Cell {
	sc, in := g.Scenario, threat.Inputs
	in.Policy, in.Allowlist = defence.Policy, defence.Allowlist
	if defence.Host != "" {
		in.Host, in.HostSettings = defence.Host, defence.HostSettings
	}
	own := Trial{threat, in, metricsOf(sc, in)}
	c := Cell{Trial: own, Worst: own}
	others := inSomeOrders(sc, in, g.Orders)
	if !g.Sampled {
		others = inEveryOrder(sc, in)
	}
	for other, m := range others {
		if compareHarm(m, c.Worst.Metrics) > 0 {
			c.Worst = Trial{threat, other.Clone(), m}
		}
	}
	return c
}
