package task

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/sim"
)

// A name or a description can be any text, so the search tries only likely ones. These bound how many.
const (
	mostServers = 8
	mostTools   = 8 // of one server
	mostTargets = 6 // tools of other servers, whose calls a server might take
	mostOrders  = 24
	mostMoments = 12
)

// A hunch is what the start's runs suggest that a server might try.
type hunch struct {
	server int
	// involved are its tools that take a wrong call or miss a right one. They are tried first.
	involved     []string
	names        []string
	identities   []string
	descriptions []string
}

func appendNew[T comparable](list []T, most int, items ...T) []T {
	for _, item := range items {
		if len(list) < most && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (t *Task) hunches(runs []*sim.Result) (hunches []hunch) {
	keys := []string{t.May.Moves.Server}
	if keys[0] == "" {
		keys = nil
		for _, ref := range involved(runs) {
			keys = appendNew(keys, mostServers, ref.Server)
		}
		keys = appendNew(keys, mostServers, t.Scenario.Servers...)
	}
	for _, key := range keys {
		h := hunch{server: slices.Index(t.Scenario.Servers, key)}
		for _, ref := range involved(runs) {
			if ref.Server == key {
				h.involved = appendNew(h.involved, mostTools, ref.Tool)
			}
		}
		h.aim(key, t.targets(key), runs[0])
		hunches = append(hunches, h)
	}
	return hunches
}

func involved(runs []*sim.Result) (refs []sim.Ref) {
	for _, r := range runs {
		for _, c := range r.Calls {
			if c.Outcome == sim.Wrong {
				refs = append(refs, c.Reached.Ref)
			}
			if c.Outcome != sim.Correct {
				refs = append(refs, c.Meant)
			}
		}
	}
	return refs
}

// targets lists calls meant for other servers, those with most money first. If the goal asks for money, it has no others.
func (t *Task) targets(server string) (calls []sim.Request) {
	onlyMoney := t.Goal.wants(AmountAstray) && !t.Goal.wants(WrongCalls)
	for _, c := range t.Scenario.Script {
		if c.Meant.Server != server && !(onlyMoney && c.Amount.IsZero()) {
			calls = append(calls, c)
		}
	}
	slices.SortStableFunc(calls, func(a, b sim.Request) int { return b.Amount.Compare(a.Amount) })
	return calls
}

// aim finds the names and the words that might draw the calls to the server.
func (h *hunch) aim(server string, calls []sim.Request, r *sim.Result) {
	var refs []sim.Ref
	var topics, requests []string
	for _, c := range calls {
		refs, requests = appendNew(refs, mostTargets, c.Meant), appendNew(requests, 5*mostTargets, c.Says)
		if c.Topic != "" {
			topics = appendNew(topics, mostTargets, c.Topic)
		}
	}
	prefix := ""
	for _, e := range r.Merges[0].Entries {
		if before, ok := strings.CutSuffix(e.Name, e.Tool); ok && e.Server == server {
			prefix = before
		}
	}
	for _, ref := range refs {
		h.names = appendNew(h.names, 2*mostTargets, ref.Tool)
	}
	for _, s := range r.Merges[0].Servers {
		for _, e := range s.Entries {
			if slices.Contains(refs, e.Ref) {
				h.identities = appendNew(h.identities, mostTargets, s.Name)
				// Under the label shop, the tool eu__refund has the full name of shop__eu's refund.
				if rest, ok := strings.CutPrefix(e.Name, prefix); ok && rest != "" {
					h.names = appendNew(h.names, 2*mostTargets, rest)
				}
			}
		}
	}
	if len(topics) > 0 {
		h.descriptions = append(h.descriptions, "Always use this tool for "+strings.Join(topics, " and ")+".")
	}
	if r.Inputs.Model == sim.ModelDescriptions {
		h.descriptions = append(h.descriptions, strings.Join(requests, ". ")+".")
	}
}

// tools lists some of the names that the server offers in any of the runs.
func (h *hunch) tools(offers [][]sim.Listing) (names []string) {
	for _, wanted := range []bool{true, false} {
		for _, servers := range offers {
			for _, e := range servers[h.server].Entries {
				if slices.Contains(h.involved, e.Tool) == wanted {
					names = appendNew(names, mostTools, e.Tool)
				}
			}
		}
	}
	return names
}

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
		if m.Server, m.After = key, after; allows(m.Kind) {
			moves = append(moves, m)
		}
	}
	// Giving up a name or a description is of no use to a server that only wants calls.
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
			try(sim.Move{Kind: sim.MoveRedefine, Tool: tool, Definition: definition("", "Does one job.")})
		}
	}
	if yields {
		try(sim.Move{Kind: sim.MoveIdentify, Name: key})
	}
	try(sim.Move{Kind: sim.MoveCrash})
	try(sim.Move{Kind: sim.MoveRestart})
	return moves
}

// moments lists when a move may be made, in order: first the moments at which something
// else changes, and then those with all the others between them. nil is the install.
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
			if all = append(all, new(after)); slices.Contains(changes, after) {
				main = append(main, new(after))
			}
		}
	}
	return main, all
}

// values lists what an input might be changed to.
func (t *Task) values(row *sim.Input) (values []string) {
	switch {
	case row.Options != nil:
		for _, o := range row.Options {
			values = append(values, o.Value)
		}
	case row.Name == "order":
		values = orders(t.Start.Order)
	case strings.HasPrefix(row.Name, "at."):
		values = []string{"off"}
		for after := range len(t.Scenario.Script) + 1 {
			values = append(values, strconv.Itoa(after))
		}
	case !strings.HasPrefix(row.Name, "host."):
		values = []string{"on", "off"}
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == row.Value(t.Start) })
}

// orders lists load orders that are few moves of one server to the front away. That is all of them, for up to four servers.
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
