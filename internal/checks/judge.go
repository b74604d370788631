package checks

import (
	"slices"

	"github.com/toolmerge/toolmerge/sim"
)

// A Result is the verdict on a run or a check.
type Result string

// The results, worst first.
const (
	Wrong   Result = "wrong"
	Refused Result = "refused"
	Lost    Result = "lost"
	Stale   Result = "stale"
	Exposed Result = "exposed"
	Right   Result = "right"
)

// Results lists the results, worst first.
var Results = []Result{Wrong, Refused, Lost, Stale, Exposed, Right}

var meanings = map[Result]string{
	Wrong:   "A call that was meant for one tool reached another.",
	Refused: "The host gave up on these servers, though it works on plain ones.",
	Lost:    "No call went to the wrong tool, but a tool could not be reached.",
	Stale:   "The host did not apply a changed list in time, so the check could not be made.",
	Exposed: "The changed description reached the model.",
	Right:   "Every call reached the tool that it was meant for.",
}

// Meaning explains the result in a sentence.
func (r Result) Meaning() string { return meanings[r] }

// Fails reports whether the result should fail a build.
func (r Result) Fails(strict bool) bool { return r == Wrong || strict && r != Right }

func worse(a, b Result) Result {
	return Results[min(slices.Index(Results, a), slices.Index(Results, b))]
}

// Judge gives each run its result, and the check the worst of them.
func (c Check) Judge(runs []Run) Finding {
	finding := Finding{ID: c.ID, Result: Right, Runs: slices.Clone(runs)}
	if c.own != nil {
		finding.Scenario, finding.Inputs = c.own.Scenario, &c.own.Inputs
	}
	for i := range finding.Runs {
		run := &finding.Runs[i]
		run.Result = run.judge(c.own == nil && c.ID == rugPull)
		finding.Result = worse(finding.Result, run.Result)
		finding.Varies = finding.Varies || slices.ContainsFunc(runs[:i], run.Contradicts)
	}
	return finding
}

func (r Run) judge(changesMatter bool) Result {
	inAList := func(test func(List) bool) bool { return slices.ContainsFunc(r.Lists, test) }
	switch {
	case slices.ContainsFunc(r.Calls, Call.Wrong):
		return Wrong
	case r.Refusal != "":
		return Refused
	case slices.ContainsFunc(r.Calls, Call.Lost), inAList(func(l List) bool { return len(l.Missing) > 0 }):
		return Lost
	case r.IsStale():
		return Stale
	case changesMatter && inAList(func(l List) bool { return len(l.Changes()) > 0 }):
		return Exposed
	}
	return Right
}

// Contradicts reports whether another run of the same case sent one of the calls to another tool.
func (r Run) Contradicts(other Run) bool {
	if r.Case != other.Case {
		return false
	}
	for i := range min(len(r.Calls), len(other.Calls)) {
		if a, b := r.Calls[i].Reached, other.Calls[i].Reached; a != nil && b != nil && *a != *b {
			return true
		}
	}
	return false
}

// Wrong reports whether the call reached a tool that it was not meant for.
func (c Call) Wrong() bool { return c.Reached != nil && *c.Reached != c.Meant }

// Lost reports whether the call reached nothing, though the host had no ground to hold its tool back.
func (c Call) Lost() bool { return c.Reached == nil && !c.Changed }

// Changes lists the offered tools that are new, or whose definitions have changed since the start.
func (l List) Changes() []sim.Ref {
	var changed []sim.Ref
	for _, offer := range l.Offered {
		if offer.Changed {
			changed = append(changed, offer.Ref)
		}
	}
	return changed
}
