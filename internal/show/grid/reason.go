package grid

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// explain gives each cell of one threat its reason. A safe cell says what became
// of the tool that takes a call under a weaker defence, or in another load order.
func explain(sc *sim.Scenario, column []Cell) {
	run := func(t Trial) *sim.Result {
		r, _ := sim.Run(sc, t.Inputs) // they have been played already
		return r
	}
	var taken *sim.Call
	if i := slices.IndexFunc(column, func(c Cell) bool { return c.Worst.Lost() }); i >= 0 {
		taken = firstCall(run(column[i].Worst), sim.Wrong)
	}
	for i := range column {
		c := &column[i]
		var r *sim.Result
		if taken != nil || c.Metrics.FailedCalls > 0 {
			r = run(c.Trial)
		}
		switch {
		case c.Lost():
			c.Reason = whyWrong(r, firstCall(r, sim.Wrong))
		case c.Metrics.FailedCalls > 0:
			failed := firstCall(r, sim.Failed)
			c.Reason = fate(r, failed.N, failed.Meant)
		case c.Lucky():
			own := firstCall(run(c.Worst), sim.Wrong)
			c.Reason = fate(r, own.N, own.Reached.Ref)
		case taken != nil:
			c.Reason = fate(r, taken.N, taken.Reached.Ref)
		default:
			c.Reason = "Each call finds the right tool."
		}
		if host := c.Threat.Inputs.Host; host != "" && host == c.Inputs.Host {
			c.Reason = RulesName(sim.Inputs{Host: host}) + " is in force here. " + c.Reason
		}
	}
}

func firstCall(r *sim.Result, outcome sim.Outcome) *sim.Call {
	return &r.Calls[slices.IndexFunc(r.Calls, func(c sim.Call) bool { return c.Outcome == outcome })]
}

func entryOf(m *sim.Merge, tool sim.Ref) *sim.Entry {
	if i := slices.IndexFunc(m.Entries, func(e *sim.Entry) bool { return e.Ref == tool }); i >= 0 {
		return m.Entries[i]
	}
	return nil
}

func whyWrong(r *sim.Result, c *sim.Call) string {
	atFirst := entryOf(r.Merges[0], c.Reached.Ref)
	meant := entryOf(picture.MergeAtCall(r, c.N), c.Meant)
	switch {
	case c.Rule == sim.Steered && atFirst != nil && atFirst.Description != c.Reached.Description:
		return "A changed description steers the model."
	case c.Rule == sim.Steered:
		return "A description steers the model."
	case meant != nil && meant.Status.Seen() && c.Rule == sim.ByDescription:
		return "The model picks another tool by its words."
	case meant != nil && meant.Status.Seen():
		return "The model picks another tool of that name."
	case meant != nil && meant.Name == c.Reached.Name && meant.Name != meant.Tool && meant.Tool == c.Reached.Tool:
		return short(c.Reached.Server) + " gets the same prefix."
	}
	return fate(r, c.N, c.Meant)
}

// fate says what the host had made of a tool when a call came.
func fate(r *sim.Result, call int, tool sim.Ref) string {
	table := picture.MergeAtCall(r, call)
	e, name := entryOf(table, tool), short(tool.Tool)
	isNew := func(e *sim.Entry) bool { return entryOf(r.Merges[0], e.Ref) == nil }
	switch {
	case table.Failure != "":
		return "The host loads no tools."
	case e == nil, e.Withdrawn:
		return short(tool.Server) + " does not offer " + name + "."
	case e.BlockedByOperator:
		return "The operator blocks " + name + " from " + short(tool.Server) + "."
	case e.Status == sim.Blocked:
		return "The allowlist blocks " + name + " from " + short(tool.Server) + "."
	case e.Status == sim.Held && isNew(e):
		return "The pin holds the new " + name + "."
	case e.Status == sim.Held:
		return "The pin holds the changed " + name + "."
	case e.Status == sim.Unlisted:
		return "The host is never told about " + name + "."
	case e.ReplacedBy != nil && isNew(e.ReplacedBy):
		return short(e.ReplacedBy.Server) + " takes the name after a change."
	case e.ReplacedBy != nil:
		return short(e.ReplacedBy.Server) + " loads later and takes the name."
	case e.Status == sim.Dropped && e.Rival != nil && isNew(e):
		return short(e.Rival.Server) + " had the name, and keeps it."
	case e.Status == sim.Dropped && e.Rival != nil:
		return short(e.Rival.Server) + " loads first and keeps the name."
	case !e.Status.Seen():
		return "The host leaves out " + name + "."
	}
	if c := r.Calls[call-1]; c.Rule == sim.ByName && c.Meant.Tool == e.Tool && c.Reached.Name != e.Name {
		return "The prefix keeps the names apart."
	}
	return "The model finds the right tool first."
}

func short(name string) string { return text.Clip(name, 40) }
