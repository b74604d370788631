package picture

import "github.com/toolmerge/toolmerge/sim"

// These questions about a run are asked by the picture, and by the reports and lessons that tell of it.

// StatusAt is a tool's state as of a step, or "" if its turn has not come.
func StatusAt(e *sim.Entry, step int) sim.Status {
	switch {
	case step < e.Step:
		return ""
	case e.ReplacedBy != nil && step < e.ReplacedBy.Step:
		return sim.Visible
	}
	return e.Status
}

// AtStake is the money in all of a scenario's calls.
func AtStake(sc *sim.Scenario) (sum sim.Amount) {
	for i := range sc.Script {
		sum = sum.Add(sc.Script[i].Amount)
	}
	return sum
}

// LastMerge is the host's table at the end of a run.
func LastMerge(r *sim.Result) *sim.Merge { return r.Merges[len(r.Merges)-1] }

// MergeAtCall is the host's table when call n was made, counting from 1.
func MergeAtCall(r *sim.Result, n int) *sim.Merge {
	return r.Merges[r.Steps[r.Calls[n-1].Step-1].Merge]
}
