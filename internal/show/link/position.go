package link

import (
	"fmt"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Position is a place in a trace. At most one field is set; with none, all is shown.
type Position struct {
	Step  int
	Call  int
	Event string
}

// WholeRunShown ends the notice about a position that makes no sense.
const WholeRunShown = "Showing the whole run."

// At names a step by its call or event where it can, since those outlive a change in how steps are folded.
func At(r *sim.Result, step int) Position {
	if step == 0 {
		return Position{}
	}
	switch s := r.Steps[step-1]; s.Kind {
	case sim.StepCall:
		return Position{Call: s.Calls}
	case sim.StepEvent, sim.StepInstall:
		return Position{Event: s.Event}
	}
	return Position{Step: step}
}

// AtMove is the place of Inputs.Moves[i].
func AtMove(i int) Position { return Position{Event: "move." + strconv.Itoa(i+1)} }

// In finds the position's step in a run. It is 0 if all is shown, and with an error.
func (p Position) In(r *sim.Result) (int, error) {
	switch {
	case p.Step > len(r.Steps):
		return 0, fmt.Errorf("step=%d was not used: this run has %s", p.Step, text.Count(len(r.Steps), "step"))
	case p.Call > len(r.Calls):
		return 0, fmt.Errorf("call=%d was not used: this run has %s", p.Call, text.Count(len(r.Calls), "call"))
	case p.Call > 0:
		return r.Calls[p.Call-1].Step, nil
	case p.Event == "":
		return p.Step, nil
	}
	for _, s := range r.Steps {
		if s.Event == p.Event {
			return s.N, nil
		}
	}
	return 0, fmt.Errorf("event=%s was not used: no such event happens in this run", text.Clip(p.Event, 80))
}

// Carry finds the step of another run of the same scenario that is most like
// the given one, among those with as many calls made.
func Carry(from *sim.Result, step int, to *sim.Result) int {
	if step == 0 {
		return 0
	}
	was := from.Steps[step-1]
	best, bestScore := 0, -1
	for _, s := range to.Steps {
		if score := likeness(was, s); s.Calls == was.Calls && score > bestScore {
			best, bestScore = s.N, score
		}
	}
	return best
}

func likeness(a, b sim.Step) int {
	if a.Event != b.Event {
		return 0
	}
	score := 1
	if a.Kind == b.Kind {
		score += 2
	}
	if a.Server == b.Server {
		score++
	}
	// The decision about one tool is the same moment, whatever was decided.
	for _, e := range b.Entries {
		if len(a.Entries) == 1 && a.Entries[0].Ref == e.Ref {
			score += 4
		}
	}
	return score
}
