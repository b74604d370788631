package checks

import (
	"maps"
	"slices"

	"github.com/toolmerge/toolmerge/sim"
)

// A Plan is what the servers of a case list, from start to end, whatever a host makes of it.
type Plan struct {
	Case
	// Stages has the servers as they start, and as each event or move leaves them.
	Stages []Stage

	steady []map[sim.Ref]bool // for each stage, once it has been asked for
}

func newPlan(c Case, stages []Stage) *Plan {
	return &Plan{Case: c, Stages: stages, steady: make([]map[sim.Ref]bool, len(stages))}
}

// A Stage is the state of all servers.
type Stage struct {
	// After is the number of calls that are made before the stage begins.
	After int
	// Event tells what began the stage. It is empty for the first.
	Event string
	// Servers is in the first load order.
	Servers []sim.Listing
}

// Plans has the plan of each of the check's cases.
func (c Check) Plans() ([]*Plan, error) {
	cases, err := c.Cases()
	if err != nil {
		return nil, err
	}
	plans := make([]*Plan, len(cases))
	for i, one := range cases {
		if plans[i], err = one.plan(); err != nil {
			return nil, err
		}
	}
	return plans, nil
}

// HarmlessChange is the plan of [Plain], but that one tool takes a free name after the first call.
func HarmlessChange() (*Plan, error) {
	cases, err := Plain.Cases()
	if err != nil {
		return nil, err
	}
	plain := cases[0]
	plain.Inputs.Moves = []sim.Move{{After: new(1), Kind: sim.MoveRename, Server: "orders", Tool: "cancel_order", To: "withdraw_order"}}
	return plain.plan()
}

// plan works out the stages. It uses only the inputs that say what the servers do, and not the policy or the host.
func (c Case) plan() (*Plan, error) {
	in := c.Inputs
	run, err := sim.Run(c.Scenario, sim.Inputs{Order: in.Order, Switches: in.Switches, Events: in.Events, Moves: in.Moves})
	if err != nil {
		return nil, err
	}
	c.Inputs = run.Inputs
	plan := newPlan(c, make([]Stage, len(run.Merges)))
	for _, step := range run.Steps {
		if step.Kind == sim.StepEvent { // the old merge is still in force
			plan.Stages[step.Merge+1] = Stage{After: step.Calls, Event: step.Sentence.String()}
		}
	}
	for i, merge := range run.Merges {
		for _, first := range run.Merges[0].Servers {
			at := slices.IndexFunc(merge.Servers, func(s sim.Listing) bool { return s.Key == first.Key })
			plan.Stages[i].Servers = append(plan.Stages[i].Servers, merge.Servers[at])
		}
	}
	return plan, nil
}

// Due is the last stage to begin before the next call, when so many calls have been made.
func (p *Plan) Due(calls int) int {
	stage := 0
	for stage+1 < len(p.Stages) && p.Stages[stage+1].After <= calls {
		stage++
	}
	return stage
}

// Changed lists the keys of the servers whose tools differ between two stages.
func (p *Plan) Changed(from, to int) []string {
	var keys []string
	for i, now := range p.Stages[to].Servers {
		before := p.Stages[from].Servers[i]
		if !slices.EqualFunc(before.Entries, now.Entries, func(a, b *sim.Entry) bool { return a.SHA256 == b.SHA256 }) {
			keys = append(keys, now.Key)
		}
	}
	return keys
}

// A version is one definition of one tool.
type version struct {
	sim.Ref
	sha256 string
}

func (s Stage) versions() map[version]bool {
	versions := map[version]bool{}
	for _, server := range s.Servers {
		for _, tool := range server.Entries {
			versions[version{tool.Ref, tool.SHA256}] = true
		}
	}
	return versions
}

// Steady has the tools that have been there from the start to a stage, unchanged.
func (p *Plan) Steady(stage int) map[sim.Ref]bool {
	if p.steady[stage] == nil {
		kept := p.Stages[0].versions()
		for _, later := range p.Stages[1 : stage+1] {
			listed := later.versions()
			maps.DeleteFunc(kept, func(v version, _ bool) bool { return !listed[v] })
		}
		p.steady[stage] = map[sim.Ref]bool{}
		for v := range kept {
			p.steady[stage][v.Ref] = true
		}
	}
	return p.steady[stage]
}

// Alone is a plan of one stage, with only some tools. Each is as its server first lists it.
func (p *Plan) Alone(tools map[sim.Ref]bool) *Plan {
	var alone Stage
	for i, server := range p.Stages[0].Servers {
		server.Entries, server.Down, server.PageSize = nil, false, 0
		for _, stage := range p.Stages {
			for _, tool := range stage.Servers[i].Entries {
				taken := slices.ContainsFunc(server.Entries, func(e *sim.Entry) bool { return e.Ref == tool.Ref })
				if tools[tool.Ref] && !taken {
					server.Entries = append(server.Entries, tool)
				}
			}
		}
		if len(server.Entries) > 0 {
			alone.Servers = append(alone.Servers, server)
		}
	}
	return newPlan(p.Case, []Stage{alone})
}

// A Sighting is a definition that the model was offered, under the host's name for it.
type Sighting struct {
	Name string
	Tool *sim.Entry
}

// List sets what the model was offered, after so many calls, against what the servers list at a stage.
func (p *Plan) List(after, stage int, seen []Sighting) List {
	list := List{After: after, Offered: []Offer{}}
	first, offered := p.Stages[0].versions(), map[sim.Ref]bool{}
	for _, s := range seen {
		list.Offered = append(list.Offered, Offer{Name: s.Name, Ref: s.Tool.Ref, Changed: !first[version{s.Tool.Ref, s.Tool.SHA256}]})
		offered[s.Tool.Ref] = true
	}
	for _, server := range p.Stages[0].Servers {
		for _, tool := range server.Entries {
			if p.Steady(stage)[tool.Ref] && !offered[tool.Ref] {
				list.Missing = append(list.Missing, tool.Ref)
			}
		}
	}
	return list
}

// Call is the record of a call that is about to be made at a stage.
func (p *Plan) Call(stage int, meant sim.Ref) Call {
	return Call{Meant: meant, Changed: !p.Steady(stage)[meant]}
}

// Reach notes that the call arrived at a tool. The tool that was meant is still that tool after a rename.
// A host may send one call to several servers, and then any wrong one counts.
func (c *Call) Reach(tool *sim.Entry) {
	switch {
	case c.Wrong():
	case tool.Is(c.Meant):
		c.Reached = new(c.Meant)
	default:
		c.Reached = new(tool.Ref)
	}
}

// NewRun is the record of a run in which nothing has happened yet.
func (p *Plan) NewRun() Run {
	return Run{Case: p.ID, Title: p.Title, Order: p.Inputs.Order, Lists: []List{}, Calls: []Call{}}
}
