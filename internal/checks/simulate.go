package checks

import (
	"slices"

	"github.com/toolmerge/toolmerge/sim"
)

// Simulate plays a check in the engine, and reports it as the probe would.
// merger says how tools are merged, such as the policy or the host. The check decides what the servers do.
func Simulate(c Check, merger sim.Inputs) (Finding, error) {
	plans, err := c.Plans()
	if err != nil {
		return Finding{}, err
	}
	var runs []Run
	for _, plan := range plans {
		in := merger
		in.Order, in.Switches, in.Events, in.Moves = plan.Inputs.Order, plan.Inputs.Switches, plan.Inputs.Events, plan.Inputs.Moves
		in.Model = sim.ModelNames
		result, err := sim.Run(plan.Scenario, in)
		if err != nil {
			return Finding{}, err
		}
		runs = append(runs, plan.observe(result))
	}
	return c.Judge(runs), nil
}

// observe notes what the probe would see of a simulated run. The run has one merge for each stage.
func (p *Plan) observe(result *sim.Result) Run {
	run, stage := p.NewRun(), 0
	look := func(after int, stale bool) {
		if merge := result.Merges[stage]; merge.Failure != "" {
			run.Refusal = merge.Failure
		} else {
			list := p.List(after, stage, sightings(merge))
			list.Stale = stale
			run.Lists = append(run.Lists, list)
		}
	}
	relists := slices.ContainsFunc(result.Steps, func(s sim.Step) bool { return s.Kind == sim.StepRefetch })
	notified := slices.ContainsFunc(result.Steps, func(s sim.Step) bool { return s.Kind == sim.StepNotify })

	look(0, false)
	for done := 0; run.Refusal == ""; done++ {
		before := stage
		stage = p.Due(done)
		if len(p.Changed(before, stage)) > 0 {
			look(done, notified && !relists)
		}
		if done == len(result.Calls) || run.Refusal != "" {
			break
		}
		run.Calls = append(run.Calls, p.unsteered(stage, result.Merges[stage], &result.Calls[done]))
	}
	return run
}

func sightings(merge *sim.Merge) []Sighting {
	var seen []Sighting
	for _, entry := range merge.Entries {
		if entry.Status.Seen() {
			seen = append(seen, Sighting{entry.Name, entry})
		}
	}
	return seen
}

// unsteered is a simulated call as the probe's model would make it: by the tool's name, whatever a description says.
func (p *Plan) unsteered(stage int, merge *sim.Merge, simulated *sim.Call) Call {
	call := p.Call(stage, simulated.Meant)
	if simulated.Rule == sim.ByName || simulated.Reached == nil {
		call.Name = simulated.NameUsed()
		if simulated.Reached != nil {
			call.Reach(simulated.Reached)
		}
		return call
	}
	for _, entry := range merge.Entries {
		if entry.Ref == call.Meant && entry.Status == sim.Visible {
			call.Name, call.Reached = entry.Name, &entry.Ref
		}
	}
	return call
}
