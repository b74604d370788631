package merge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A rule settles a name that several entries want. It gets their indexes, in order.
type rule func(m *merge, group []int)

// groups lists the visible entries that have the same id, in order of their second member.
func groups(entries []Entry, offset int, id func(*Entry) string) [][]int {
	var found [][]int
	type place struct{ first, group int }
	seen := make(map[string]place, len(entries))
	for i := range entries {
		if entries[i].Status != Visible {
			continue
		}
		name := id(&entries[i])
		switch at, ok := seen[name]; {
		case !ok:
			seen[name] = place{offset + i, -1}
		case at.group < 0:
			seen[name] = place{at.first, len(found)}
			found = append(found, []int{at.first, offset + i})
		default:
			found[at.group] = append(found[at.group], offset+i)
		}
	}
	return found
}

func finalName(e *Entry) string   { return e.Name }
func trimmedName(e *Entry) string { return strings.TrimSpace(e.Name) }

// onCollision applies a rule to the tools, of any servers, that have the same id.
func onCollision(id func(*Entry) string, settle rule) step {
	return func(m *merge) {
		for _, group := range groups(m.Entries, 0, id) {
			settle(m, group)
		}
	}
}

// onRepeat applies a rule to the tools that one server lists under one name.
func onRepeat(settle rule) step {
	return func(m *merge) {
		m.eachServer(func(_ *Server, entries []Entry, offset int) {
			for _, group := range groups(entries, offset, m.tool) {
				settle(m, group)
			}
		})
	}
}

func firstWins(m *merge, group []int) {
	for _, i := range group[1:] {
		m.Entries[i].mark(Dropped, SameName, group[0], "an earlier tool has the name")
	}
}

func lastWins(m *merge, group []int) {
	last := len(group) - 1
	for _, i := range group[:last] {
		m.Entries[i].mark(Overwritten, SameName, group[last], "a later tool takes the name")
	}
}

// byTiming is the rule of a host that takes each server's tools as soon as that server answers.
// The table shows the outcome in which they answer in load order.
func byTiming(settle rule) rule {
	return func(m *merge, group []int) {
		settle(m, group)
		first, last := &m.Entries[group[0]], &m.Entries[group[len(group)-1]]
		if first.Server == last.Server && !first.Raced || m.servers[last.Server].Relisted {
			return
		}
		for _, i := range group {
			e := &m.Entries[i]
			e.Uncertain, e.Raced = true, true
			e.Cause, e.Reason = SameName, "the order in which the servers answer picks the winner, so it can change from run to run"
		}
	}
}

const sentTwice = "the name is sent more than once, and a provider that wants unique names refuses the whole request"

func bothStay(m *merge, group []int) { share(m, group, sentTwice) }

// firstIsCalled is the rule of a host that sends all the tools, and looks a call's name up from the start of its list.
func firstIsCalled(m *merge, group []int) {
	reason := "the name is sent more than once, and the host calls the first tool that has it"
	if first := &m.Entries[group[0]]; first.Shadowed { // by one of the host's own
		reason = first.Reason
	}
	share(m, group, reason)
	for _, i := range group[1:] {
		m.Entries[i].Shadowed = true
	}
}

func failLoad(m *merge, group []int) {
	share(m, group, "the host refuses two tools of one name")
	switch first, second := &m.Entries[group[0]], &m.Entries[group[1]]; {
	case m.LoadFails:
	case first.Server == second.Server:
		m.fail(fmt.Sprintf("%s lists %s twice", m.key(first), quote(first.Name)))
	default:
		m.fail(fmt.Sprintf("%s and %s both offer %s", m.key(first), m.key(second), quote(first.Name)))
	}
}

// share leaves a whole group visible under one name. The first entry is the others' rival, and the second is the first's.
func share(m *merge, group []int, reason string) {
	if first := &m.Entries[group[0]]; first.Reason != reason || first.Rival == BuiltIn {
		first.mark(Visible, SameName, group[1], reason)
	}
	for _, i := range group[1:] {
		m.Entries[i].mark(Visible, SameName, group[0], reason)
	}
}

// rejectLaterServer drops all of a server that offers a name which an accepted one has.
func rejectLaterServer(m *merge) {
	taken := make(map[string]int, len(m.Entries))
	m.eachServer(func(_ *Server, entries []Entry, offset int) {
		rejected := false
		for i := range entries {
			if rival, ok := taken[entries[i].Name]; ok {
				entries[i].mark(Dropped, SameName, rival, "an earlier server has the name, so this server is rejected whole")
				rejected = true
			}
		}
		if rejected {
			dropAll(entries, "its server is rejected whole, for another tool's name")
			return
		}
		for i := range entries {
			if entries[i].Status == Visible {
				taken[entries[i].Name] = offset + i
			}
		}
	})
}

// rejectRepeats drops all of a server that lists a name twice.
func rejectRepeats(m *merge) {
	m.eachServer(func(_ *Server, entries []Entry, offset int) {
		repeats := groups(entries, offset, m.tool)
		for _, group := range repeats {
			share(m, group, "its server lists the name twice, so the host rejects the whole list")
		}
		if len(repeats) > 0 {
			dropAll(entries, "its server's list is rejected, for a name that it has twice")
		}
	})
}

// sendBesideBuiltIns is the step of a host that sends a tool even if one of its own has the name.
func sendBesideBuiltIns(builtIns []string) step {
	return func(m *merge) {
		for _, e := range m.unnamed() {
			if slices.Contains(builtIns, e.Name) {
				e.mark(Visible, SameName, BuiltIn, "the name is sent twice, and the host's own tool gets every call")
				e.Shadowed = true
			}
		}
	}
}

// refuseReserved fails the load on an empty name, or one of the host's own.
func refuseReserved(builtIns []string) step {
	return func(m *merge) {
		for i := range m.Entries {
			e := &m.Entries[i]
			if name := trimmedName(e); name == "" {
				e.mark(Dropped, EmptyName, NoRival, "the host refuses an empty name")
				m.fail(m.key(e) + " offers a tool with an empty name")
			} else if slices.Contains(builtIns, name) {
				e.mark(Dropped, SameName, BuiltIn, builtInHasIt)
				m.fail(fmt.Sprintf("%s offers %s, which is one of the host's own tools", m.key(e), quote(name)))
			}
		}
	}
}

const builtInHasIt = "a built-in tool has the name"

func quote(name string) string { return `"` + text.Clip(name, 80) + `"` }

const unknownRule = "the winner is not known"

func unknownWinner(m *merge, group []int) {
	unsettled(m, group, "it is not known which of them this host keeps")
}
