package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/catalog"
)

// A row is one offered tool, and what the merge made of it.
type row struct {
	server int
	label  string
	tool   offer
	name   string
	status Status
	stage  Stage
	// rival is the row that had the name when this one arrived, or none.
	rival int
}

const none = -1

// A pin approves one definition from one server. The hash covers the tool's name.
type pin struct {
	server int
	sha256 string
}

// host is the state of one run. A sweep reuses it, and so its memory.
type host struct {
	sc      *Scenario
	rules   rules
	label   Label
	servers []server
	order   []int
	pins    map[pin]bool
	// rows is in order of registration, so its visible rows are the table.
	rows     []row
	holder   map[string]int // the visible row behind each name
	reported map[string]bool
}

func newHost(sc *Scenario) *host {
	return &host{sc: sc, pins: map[pin]bool{}, holder: map[string]int{}, reported: map[string]bool{}}
}

// install sets the servers up as the switches leave them, and stores the pins.
func (h *host) install(in Inputs) {
	h.rules, h.label = in.Policy.rules(), in.Label
	h.rules.allowlist = h.rules.allowlist || in.Allowlist
	h.servers = append(h.servers[:0], h.sc.installed...)
	h.order = h.order[:0]
	for _, key := range in.Order {
		h.order = append(h.order, h.sc.serverIndex(key))
	}
	clear(h.reported)
	clear(h.pins)

	for _, s := range h.sc.Switches {
		if !in.Switches[s.ID] {
			continue
		}
		for i := range s.changes {
			if c := &s.changes[i]; c.apply(&h.servers[c.server], h.sc.edits) && c.kind == restart {
				h.order = moveLast(h.order, c.server)
			}
		}
	}
	if h.rules.pin {
		for i := range h.servers {
			for _, tool := range h.servers[i].listed() {
				h.pins[pin{i, tool.SHA256}] = true
			}
		}
	}
}

// merge builds the table from nothing.
func (h *host) merge() {
	h.rows = h.rows[:0]
	clear(h.holder)
	for _, i := range h.order {
		for _, tool := range h.servers[i].listed() {
			h.rows = append(h.rows, h.newRow(i, tool))
		}
	}
	h.rules.naming.assign(h.rows)
	for i := range h.rows {
		h.decide(i)
	}
}

func (h *host) newRow(server int, tool offer) row {
	label := h.sc.Servers[server]
	if h.label == ServerInfo {
		label = h.servers[server].name
	}
	return row{server: server, label: label, tool: tool, rival: none}
}

// decide takes one tool through the four stages.
func (h *host) decide(i int) {
	r := &h.rows[i]
	rival, taken := h.holder[r.name]
	switch {
	case h.rules.allowlist && !h.sc.approved[h.ref(r)]:
		r.stage, r.status = StageAllowlist, Blocked
	case h.rules.pin && !h.pins[pin{r.server, r.tool.SHA256}]:
		r.stage, r.status = StagePin, Held
	case !taken:
		r.stage, r.status = StageName, Visible
	case h.rules.duplicate.replaces:
		r.stage, r.status, r.rival = StageDuplicate, Visible, rival
		h.rows[rival].status = Overwritten
	default:
		r.stage, r.status, r.rival = StageDuplicate, Dropped, rival
	}
	if r.status == Visible {
		h.holder[r.name] = i
	}
	if r.stage == StageDuplicate && h.rules.duplicate.reports {
		h.reported[r.name] = true
	}
}

func (h *host) ref(r *row) Ref { return Ref{h.sc.Servers[r.server], r.tool.Name} }

// nameFor is the name that the host gives a tool, or would give it if it were offered.
func (h *host) nameFor(server int, tool string) string {
	for i := range h.rows {
		if r := &h.rows[i]; r.server == server && r.tool.Name == tool {
			return r.name
		}
	}
	rows := append(slices.Clone(h.rows), h.newRow(server, offer{Tool: &catalog.Tool{Name: tool}}))
	h.rules.naming.assign(rows)
	return rows[len(rows)-1].name
}
