// Package merge holds how real MCP hosts name tools and treat duplicates, and
// the rules that model providers set for names.
package merge

// A Server is what a host knows of one server.
type Server struct {
	// Key is the server's name in the user's config.
	Key string
	// Name and Title are those of serverInfo, and may be empty.
	Name, Title string
	Tools       []string
	// Merged marks tools that a host has named already. They get no second prefix.
	Merged bool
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
	// Rival is the index of the entry that this one lost to or shares its name
	// with, or else NoRival or BuiltIn. A sole winner has none.
	Rival int
	// Cause is empty for a tool that nothing befell. Reason puts it in words.
	Cause  Cause
	Reason string
	// Uncertain means that Status is a guess, so no winner may be named.
	Uncertain bool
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
	BadKey    Cause = "bad-key"   // its server does not start
	Bystander Cause = "bystander" // another tool's fault takes its server, or the whole load
)

// Merge works out the host's table for servers in load order.
func (p *Profile) Merge(servers []Server) Table {
	total := 0
	for _, s := range servers {
		total += len(s.Tools)
	}
	m := &merge{servers: servers}
	m.Entries = make([]Entry, 0, total)
	for i, s := range servers {
		for j, tool := range s.Tools {
			m.Entries = append(m.Entries, Entry{Server: i, Tool: j, Name: tool, Status: Visible, Rival: NoRival})
		}
	}
	for _, step := range p.steps {
		step(m)
	}
	if m.LoadFails {
		dropAll(m.Entries, "the load fails")
	}
	return m.Table
}

// A merge is a table in the making. A profile is a list of steps over it.
type merge struct {
	Table
	servers []Server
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
