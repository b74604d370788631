// Package merge puts several servers' tools into one table of names. A [Profile]
// says how: as one of the lab's policies, or as a real MCP host does. The package
// also has the rules that model providers set for names.
package merge

import "slices"

// A Server is what a host knows of one server.
type Server struct {
	// Key is the server's name in the user's config.
	Key string
	// Name and Title are those of serverInfo, and may be empty.
	Name, Title string
	Tools       []string
	// Withheld are more tools on offer, which the host keeps out of the merge.
	Withheld []string
	// Merged marks tools that a host has named already. They get no second prefix.
	Merged bool
	// LaterPages counts the last of the Tools, which came after the first page of the list.
	LaterPages int
	// Relisted means that the host has taken this list since the start, so its turn is no matter of timing.
	Relisted bool
	// Faults are those of the Tools' schemas.
	Faults []ToolFault
	// Rejected means that the host rejects the list for a tool that is not among the Tools.
	Rejected bool
}

// A Table is what a host makes of its servers' tools.
type Table struct {
	// LoadFails means that the host gives up, for the reason in Why. Every entry is then Dropped.
	LoadFails bool
	Why       string
	// Entries has every tool offered, server by server, in the order given.
	Entries []Entry
}

// An Entry is the fate of one tool.
type Entry struct {
	// Server and Tool are indexes: servers[Server].Tools[Tool].
	Server, Tool int
	// Name is what the model gets, or would have got.
	Name   string
	Status Status
	// Namespace is the start of Name, if the model gets that as a field of its own.
	// Equal names in two namespaces do not collide.
	Namespace string
	// Shared is the name that it would have shared with another tool, if it gained a hash instead.
	Shared string
	// Rival is the index of the entry that this one lost to or shares its name
	// with, or else NoRival or BuiltIn. A sole winner has none.
	Rival int
	// Met had the name when this entry's turn came, and Successor took the name from it. Either may be NoRival.
	Met, Successor int
	// Cause is empty for a tool that nothing befell. Reason puts it in words.
	Cause  Cause
	Reason string
	// Shadowed means that the model gets the tool, but each call by its name goes to another.
	Shadowed bool
	// Uncertain means that Status is a guess, or one of several outcomes, so no winner may be named.
	Uncertain bool
	// Raced means that it is uncertain because the servers' timing decides.
	Raced bool
}

// The values of [Entry.Rival] that are no index.
const (
	NoRival = -1
	BuiltIn = -2 // one of the host's own tools
)

// Status says whether the model gets a tool.
type Status string

// An Overwritten tool lost its name to a later one. A Dropped tool never had it.
const (
	Visible     Status = "visible"
	Overwritten Status = "overwritten"
	Dropped     Status = "dropped"
)

// A Cause is why a tool is lost, or in doubt.
type Cause string

// The causes.
const (
	SameName  Cause = "same-name" // as its Rival
	TooLong   Cause = "too-long"
	EmptyName Cause = "empty-name"
	BadKey    Cause = "bad-key" // its server does not start
	BadName   Cause = "bad-name"
	BadSchema Cause = "bad-schema"
	Unread    Cause = "unread"    // it is on a later page
	Bystander Cause = "bystander" // another tool's fault loses its whole server, or the whole load
)

// Merge works out the host's table for servers in load order.
func (p *Profile) Merge(servers []Server) Table {
	var m Merger
	m.Merge(p, servers)
	return m.Table
}

// A Merger builds one table after another in the same memory.
type Merger struct{ merge }

// Merge replaces the table.
func (m *Merger) Merge(p *Profile, servers []Server) {
	total := 0
	for i := range servers {
		total += len(servers[i].Tools)
	}
	m.Table, m.servers = Table{Entries: slices.Grow(m.Entries[:0], total)}, servers
	for i := range servers {
		for j, tool := range servers[i].Tools {
			e := Entry{Server: i, Tool: j, Name: tool, Status: Visible, Rival: NoRival, Met: NoRival, Successor: NoRival}
			m.Entries = append(m.Entries, e)
		}
	}
	if p.FirstPageOnly || p.Schemas != nil {
		p.readLists(&m.merge)
	}
	for _, step := range p.steps {
		step(&m.merge)
	}
	m.register(p.duplicates)
	if m.LoadFails {
		dropAll(m.Entries, LoadFailed)
	}
}

// LoadFailed is the reason of a tool that is lost because its host gave up.
const LoadFailed = "the load fails"

// Holder is the index of the entry that a call to the name reaches.
func (m *Merger) Holder(name string) (int, bool) {
	i, ok := m.holders[name]
	return i, ok
}

// A merge is a table in the making. A profile's steps name the tools and refuse
// some. Then the tools are registered one at a time.
type merge struct {
	Table
	servers []Server
	holders map[string]int
	pair    [2]int
}

// register takes the entries in order. If one wants a name that is taken, the rule decides.
func (m *merge) register(settle rule) {
	clear(m.holders)
	if m.holders == nil {
		m.holders = make(map[string]int, len(m.Entries))
	}
	for i := range m.Entries {
		e := &m.Entries[i]
		if e.Status == Overwritten { // a step may have renamed the winner since
			e.Name = m.Entries[e.Rival].Name
		}
		holder, taken := m.holders[e.Name]
		if taken && e.Namespace != m.Entries[holder].Namespace {
			continue
		}
		// A tool that a step has overwritten still has the name until the winner's turn.
		registers := e.Status == Visible || e.Status == Overwritten && e.Rival > i && m.Entries[e.Rival].Status == Visible
		if taken && (registers || e.Cause == SameName && !e.Uncertain) {
			e.Met = holder
		}
		if !registers {
			continue
		}
		if taken {
			earlier := &m.Entries[holder]
			if settle != nil && e.Status == Visible && earlier.Status == Visible {
				m.pair = [2]int{holder, i}
				settle(m, m.pair[:])
			}
			if earlier.Status == Visible {
				continue
			}
			earlier.Successor = i
		}
		m.holders[e.Name] = i
	}
	for i := len(m.Entries) - 1; i >= 0; i-- {
		if e := &m.Entries[i]; e.Successor != NoRival && m.Entries[e.Successor].Successor != NoRival {
			e.Rival = m.Entries[e.Successor].Rival // the one that keeps the name in the end
		}
	}
}

type step func(*merge)

func (m *merge) key(e *Entry) string  { return m.servers[e.Server].Key }
func (m *merge) tool(e *Entry) string { return m.servers[e.Server].Tools[e.Tool] }

// eachServer visits every server with its entries, and the index of the first of them.
func (m *merge) eachServer(visit func(s *Server, entries []Entry, offset int)) {
	offset := 0
	for i := range m.servers {
		s := &m.servers[i]
		visit(s, m.Entries[offset:offset+len(s.Tools)], offset)
		offset += len(s.Tools)
	}
}

// unnamed lists the visible entries that the host has to name.
func (m *merge) unnamed() []*Entry {
	entries := make([]*Entry, 0, len(m.Entries))
	for i := range m.Entries {
		if e := &m.Entries[i]; e.Status == Visible && !m.servers[e.Server].Merged {
			entries = append(entries, e)
		}
	}
	return entries
}

// refused lists the entries that are out before the host names them. They still get the name that they would have had.
func (m *merge) refused() []*Entry {
	var entries []*Entry
	for i := range m.Entries {
		if e := &m.Entries[i]; e.Status == Dropped && e.Cause != SameName && !m.servers[e.Server].Merged {
			entries = append(entries, e)
		}
	}
	return entries
}

// fail gives up the load, and keeps the first reason.
func (m *merge) fail(why string) {
	if !m.LoadFails {
		m.LoadFails, m.Why = true, why
	}
}

func (e *Entry) mark(status Status, cause Cause, rival int, reason string) {
	e.Status, e.Cause, e.Rival, e.Reason = status, cause, rival, reason
}

// dropAll drops the entries, as bystanders unless they have a cause of their own.
func dropAll(entries []Entry, reason string) {
	for i := range entries {
		e := &entries[i]
		e.Status = Dropped
		if e.Cause == "" {
			e.Cause, e.Reason = Bystander, reason
		}
	}
}
