package picture

import "github.com/toolmerge/toolmerge/sim"

// Pauses gives the milliseconds for which Play shows each step. It is slow where something goes wrong or
// changes, and quick elsewhere. A long run is sped up to end within a minute, and skips the steps that get 0.
func Pauses(run *sim.Result) []int {
	const routine, brief, slow, whole, shortest = 750, 1400, 4200, 55_000, 200
	type decision struct {
		sim.Ref
		kind sim.StepKind
	}
	pauses, told, total := make([]int, len(run.Steps)), map[decision]bool{}, 0
	for i, s := range run.Steps {
		pauses[i] = routine
		switch s.Kind {
		case sim.StepStart, sim.StepReady, sim.StepPin:
			pauses[i] = brief
		case sim.StepEvent, sim.StepInstall, sim.StepFail:
			pauses[i] = slow
		case sim.StepCall:
			pauses[i] = slow
			if run.Calls[s.Calls-1].Outcome == sim.Correct {
				pauses[i] = brief
			}
		case sim.StepOverwrite, sim.StepDrop, sim.StepHold, sim.StepBlock, sim.StepKeep, sim.StepRename, sim.StepStale:
			// Every merge repeats its decisions, so only the first of each gets a long pause.
			for _, e := range s.Entries {
				if d := (decision{e.Ref, s.Kind}); !told[d] {
					pauses[i], told[d] = slow, true
				}
			}
		}
		total += pauses[i]
	}
	owed := 0
	for i := 0; total > whole && i < len(pauses); i++ {
		owed, pauses[i] = owed+pauses[i]*whole/total, 0
		if owed >= shortest {
			pauses[i], owed = owed, 0
		}
	}
	return pauses
}
