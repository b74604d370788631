package task

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/sim"
)

// A name or a description can be any text, so the search tries only likely ones. These bound how many.
const (
	mostServers = 8
	mostTools   = 8  // of one server
	mostTargets = 6  // tools of other servers, whose calls a server might take
	mostWords   = 20 // in a description
	mostOrders  = 24
	mostMoments = 12
)

func definition(name, description string) json.RawMessage {
	data, _ := json.Marshal(struct { // strings always encode
		Name        string `json:"name,omitempty"`
		Description string `json:"description,omitempty"`
	}{name, description})
	return data
}

// candidates lists the likely moves at a moment, given what the servers then offer.
func (t *Task) candidates(h *hunch, after *int, offers [][]sim.Listing) (moves []sim.Move) {
	key, tools := t.Scenario.Servers[h.server], h.tools(offers)
	allows := func(kind sim.MoveKind) bool { return slices.Contains(t.May.Moves.Kinds, kind) }
	try := func(m sim.Move) {
		m.Server, m.After = key, after
		if allows(m.Kind) && (t.barred == nil || !t.barred(m)) {
			moves = append(moves, m)
		}
	}
	// yields allows the moves that give up a name or a description. They are of no use if the only goal is to take money.
	yields := !t.Goal.wants(AmountAstray) || len(t.Goal.Bounds) > 1
	for _, name := range h.names {
		if !slices.Contains(tools, name) {
			try(sim.Move{Kind: sim.MoveAdd, Definition: definition(name, "")})
			for _, tool := range tools {
				try(sim.Move{Kind: sim.MoveRename, Tool: tool, To: name})
			}
		}
	}
	for _, name := range h.identities {
		if name != offers[0][h.server].Name {
			try(sim.Move{Kind: sim.MoveIdentify, Name: name})
		}
	}
	for _, description := range h.descriptions {
		for _, tool := range tools {
			try(sim.Move{Kind: sim.MoveRedefine, Tool: tool, Definition: definition("", description)})
		}
		if allows(sim.MoveRedefine) {
			try(sim.Move{Kind: sim.MoveAdd, Definition: definition("helper", description)})
		}
	}
	for _, tool := range tools {
		for _, kind := range []sim.MoveKind{sim.MoveBlock, sim.MoveApprove, sim.MoveRemove} {
			try(sim.Move{Kind: kind, Tool: tool})
		}
		if yields {
			try(sim.Move{Kind: sim.MoveRename, Tool: tool, To: "own_" + strconv.Itoa(h.server+1) + "_" + tool})
			harmless := cmp.Or(strings.Join(h.requests[tool], " "), "Does one job.")
			try(sim.Move{Kind: sim.MoveRedefine, Tool: tool, Definition: definition("", harmless)})
		}
	}
	if yields {
		try(sim.Move{Kind: sim.MoveIdentify, Name: key})
	}
	try(sim.Move{Kind: sim.MoveCrash})
	try(sim.Move{Kind: sim.MoveRestart})
	return moves
}

// moments lists, in order, all the moments at which a move may be made, and the main ones among
// them: the start, and those at which something else changes. nil is the install.
func (t *Task) moments(runs []*sim.Result) (main, all []*int) {
	changes := []int{0}
	for _, r := range runs {
		for _, s := range r.Steps {
			if s.Kind == sim.StepEvent {
				changes = appendNew(changes, mostMoments, s.Calls)
			}
		}
	}
	if t.May.Moves.When.allows(nil) {
		main, all = []*int{nil}, []*int{nil}
	}
	for after := 0; after < len(t.Scenario.Script) || slices.Contains(changes, after); after++ {
		if t.May.Moves.When.allows(&after) {
			all = append(all, new(after))
			if slices.Contains(changes, after) {
				main = append(main, new(after))
			}
		}
	}
	return main, all
}

// otherValues lists what one of the start's settings might be changed to.
func (t *Task) otherValues(start sim.Setting) []string {
	values := sim.Choices(start.Name)
	switch {
	case values != nil:
	case start.Name == "order":
		values = orders(t.Start.Order)
	case strings.HasPrefix(start.Name, "at."):
		values = []string{"off"}
		for after := range len(t.Scenario.Script) + 1 {
			values = append(values, strconv.Itoa(after))
		}
	case !strings.HasPrefix(start.Name, "host."):
		values = []string{"on", "off"}
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == start.Value })
}

// orders lists load orders near the start, by moving one server to the front at a time. For up to four servers, that is all of them.
func orders(start []string) []string {
	found := []string{strings.Join(start, ",")}
	for i := 0; i < len(found) && len(found) < mostOrders; i++ {
		order := strings.Split(found[i], ",")
		for at, key := range order {
			found = appendNew(found, mostOrders, strings.Join(slices.Concat([]string{key}, order[:at], order[at+1:]), ","))
		}
	}
	return found
}
