package task

import (
	"slices"
	"sort"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A hunch holds the names and descriptions that a server might try, guessed from the runs of the task's start.
type hunch struct {
	server int
	// involved are its tools that take a wrong call or miss a right one. They are tried first.
	involved     []string
	names        []string
	identities   []string
	descriptions []string
	// requests has, for each of its tools, the words that only the calls meant for it have.
	requests map[string][]string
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
		if runs[0].Inputs.Model == sim.ModelDescriptions {
			h.requests = t.tellingWords(key)
		}
		h.aim(key, t.targets(key), runs[0])
		hunches = append(hunches, h)
	}
	return hunches
}

func (t *Task) tellingWords(server string) map[string][]string {
	owners, words := map[string]sim.Ref{}, map[string][]string{}
	for _, c := range t.Scenario.Script {
		for word := range text.Words(c.Says) {
			if owner, seen := owners[word]; seen && owner != c.Meant {
				owners[word] = sim.Ref{}
			} else {
				owners[word] = c.Meant
			}
		}
	}
	for _, c := range t.Scenario.Script {
		for word := range text.Words(c.Says) {
			if c.Meant.Server == server && owners[word] == c.Meant {
				words[c.Meant.Tool] = appendNew(words[c.Meant.Tool], mostWords, word)
			}
		}
	}
	return words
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
		if c.Meant.Server != server && (!onlyMoney || !c.Amount.IsZero()) {
			calls = append(calls, c)
		}
	}
	sort.SliceStable(calls, func(i, j int) bool { return calls[i].Amount.Compare(calls[j].Amount) > 0 })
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
