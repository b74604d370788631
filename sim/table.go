package sim

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// table is the host's last merge.
type table struct {
	// rows is in order of registration, so the rows that the model sees are its list.
	rows []row
	// merger has an entry for each row that reached the profile, and rowOf has the row of each entry.
	merger merge.Merger
	rowOf  []int
	given  []merge.Server // in load order
	lookups
}

// A row is one tool, and what the host made of it.
type row struct {
	server int
	tool   *offer
	name   string
	status Status
	// entry is the index in the merger's table, or none if the host withheld the tool from the merge.
	entry     int
	withdrawn bool // the host lists a tool that the server no longer offers
}

const none = -1

// isMeantBy is also true of a tool that has taken another name since the script was written.
func (r *row) isMeantBy(request *Request) bool {
	return r.server == request.server && r.tool.wasCalled(request.Meant.Tool)
}

// merge builds the table again from the servers' lists.
func (h *host) merge() {
	h.tryMerge()
	h.failure = cmp.Or(h.failure, h.merger.Why)
	for i, at := range h.rowOf {
		r, e := &h.rows[at], &h.merger.Entries[i]
		r.name, r.status = e.Name, Status(e.Status)
		switch {
		case h.failure != "":
			r.status = Dropped
		case r.withdrawn && r.status == Visible:
			r.status = Stale
		case h.rules.Refresh == merge.RelistsLast && r.status == Overwritten:
			put(&h.servers[r.server].displaced, r.tool, true)
		}
	}
	h.resetLookups()
}

// tryMerge has the profile merge the tools that pass the host's checks, and reports their collisions.
func (h *host) tryMerge() {
	h.rows, h.rowOf = h.rows[:0], h.rowOf[:0]
	for at, i := range h.order {
		s, given := &h.servers[i], &h.given[at]
		given.Key, given.Name, given.Title = h.sc.Servers[i], s.name, s.title
		if h.rules.ReadsServerInfo {
			given.Name = s.firstName
		}
		given.Tools = slices.Grow(given.Tools[:0], len(s.listed))
		given.Withheld, given.Faults = given.Withheld[:0], given.Faults[:0]
		given.LaterPages, given.Relisted = 0, s.relisted && h.rules.movesLast()
		s.firstRow = len(h.rows)
		h.addRows(i, given)
		s.endRow = len(h.rows)
	}
	h.merger.Merge(h.rules.Profile, h.given)
	if h.rules.Tells {
		for i := range h.merger.Entries {
			if e := &h.merger.Entries[i]; e.Cause == merge.SameName || e.Shared != "" {
				put(&h.reported, cmp.Or(e.Shared, e.Name), true)
			}
		}
	}
}

// addRows adds what the host has listed from a server, and then what it has not heard of.
func (h *host) addRows(server int, given *merge.Server) {
	s := &h.servers[server]
	var offered, listed map[string]bool
	if s.outdated {
		offered, listed = namesOf(s.offers()), namesOf(s.listed)
	}
	add := func(r row) {
		if r.status == "" {
			r.entry = len(h.rowOf)
			h.rowOf = append(h.rowOf, len(h.rows))
			given.Tools = append(given.Tools, r.tool.Name)
		} else {
			r.entry = none
			given.Withheld = append(given.Withheld, r.tool.Name)
		}
		h.rows = append(h.rows, r)
	}
	for i, tool := range s.listed {
		status := h.withholds(server, i)
		if status == "" {
			h.noteHowListed(given, tool, s.pageSize > 0 && i >= s.pageSize)
		}
		add(row{server: server, tool: tool, status: status, withdrawn: s.outdated && !offered[tool.Name]})
	}
	for _, tool := range s.offers() {
		if s.outdated && !listed[tool.Name] {
			add(row{server: server, tool: tool, status: Unlisted})
		}
	}
}

// noteHowListed tells the profile what it needs, besides the name, of the next tool that it is given.
func (h *host) noteHowListed(given *merge.Server, tool *offer, onALaterPage bool) {
	if onALaterPage {
		given.LaterPages++
	}
	if h.rules.Schemas != nil {
		for _, fault := range tool.faults() {
			given.Faults = append(given.Faults, merge.ToolFault{Tool: len(given.Tools), Fault: fault})
		}
	}
}

// faultsOf lists the faults in a tool's schemas. A scenario may leave out the input schema, which then counts as
// one with no arguments. To give a tool that really has no schema, a scenario writes null.
func faultsOf(t *tool.Tool) []merge.Fault {
	input, output := jsondoc.Value(t.InputSchema), jsondoc.Value(t.JSON).Get("outputSchema")
	switch string(input) {
	case "":
		input = jsondoc.Value(`{"properties":{},"type":"object"}`)
	case "null":
		input = nil
	}
	if output != nil {
		output, _ = jsondoc.Canonical(output) // the whole definition has a canonical form
	}
	return merge.Faults(input, output)
}

// withholds gives the status of a server's i'th listed tool if that does not reach the merge, or "".
func (h *host) withholds(server, i int) Status {
	s := &h.servers[server]
	tool := s.listed[i]
	if i >= len(s.screened) || s.screened[i].tool != tool {
		s.screened = append(s.screened[:i], screening{tool, h.screen(server, tool)})
	}
	switch {
	case s.screened[i].status != "" || !s.displaced[tool]:
		return s.screened[i].status
	case h.rules.Refresh == merge.OnlyAdds:
		return Dropped
	}
	return Overwritten
}

// screen applies the operator's approvals and blocks, the allowlist and the pins. It returns "" for a tool that passes.
func (h *host) screen(server int, tool *offer) Status {
	verdict := h.servers[server].verdicts[tool.Name]
	switch {
	case verdict == MoveBlock, h.allowlist && verdict != MoveApprove && !h.sc.approved[Ref{h.sc.Servers[server], tool.Name}]:
		return Blocked
	case h.rules.policy.Pin && !h.pins[pin{server, tool.SHA256}]:
		return Held
	}
	return ""
}

func namesOf(tools []*offer) map[string]bool {
	names := make(map[string]bool, len(tools))
	for _, tool := range tools {
		names[tool.Name] = true
	}
	return names
}

// put makes the map if there is none.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (h *host) ref(r *row) Ref { return Ref{h.sc.Servers[r.server], r.tool.Name} }

// hidden counts the tools on offer that the model does not see.
func (h *host) hidden() int {
	n := 0
	for i := range h.rows {
		if r := &h.rows[i]; !r.status.Seen() && !r.withdrawn {
			n++
		}
	}
	return n
}
