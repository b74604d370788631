package stage

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// orderMatters reports whether some name or call went to whichever tool came first or last.
func orderMatters(r *sim.Result) bool {
	if r.Inputs.Host != "" {
		return true // some hosts number their prefixes by it
	}
	for _, m := range r.Merges {
		if slices.ContainsFunc(m.Entries, func(e *sim.Entry) bool { return e.Rival != nil }) {
			return true
		}
	}
	return slices.ContainsFunc(r.Calls, func(c sim.Call) bool { return c.Rule != sim.ByName && c.Rule != "" })
}

// cheapToReplay reports whether the run can be played again for each switch without a wait.
func cheapToReplay(r *sim.Result) bool {
	const mostRowsVisited = 5_000_000
	return len(r.Scenario.Switches)*len(r.Merges[0].Entries)*(len(r.Merges)+len(r.Calls)) <= mostRowsVisited
}

func switchMatters(r *sim.Result, id string) bool {
	matters, err := r.Matters(sim.Setting{Name: "set." + id, Value: text.OnOff(!r.Inputs.Switches[id])})
	return matters || err != nil
}
