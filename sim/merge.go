package sim

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/tool"
)

// A row is one tool, and what the merge made of it.
type row struct {
	server int
	label  string
	tool   *offer
	name   string
	status Status
	stage  Stage
	// rival is the row that had the name when this one arrived, or none.
	rival int
	// successor is the row that took the name from this one, or none.
	successor int

	// Only a real host's profile sets these.
	reason    string
	withdrawn bool // the server no longer offers the tool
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
	joiner  joiner
	model   Model
	servers []server
	order   []int
	pins    map[pin]bool
	real    *realHost // nil under a policy

	// rows is in order of registration, so the rows that the model sees are the table.
	rows     []row
	holder   map[string]int // the row that a call to each name reaches
	reported map[string]bool
	failure  string // why the host has given up, if it has

	nameWords map[string]wordSet
	ranking   []ranked
}

func newHost(sc *Scenario) *host {
	return &host{sc: sc, pins: map[pin]bool{}, holder: map[string]int{}, reported: map[string]bool{}, nameWords: map[string]wordSet{}}
}

// install sets the servers up as the switches leave them, and stores the pins.
func (h *host) install(in Inputs) {
	h.rules, h.label, h.model = in.Policy.rules(), in.Label, in.Model
	h.joiner = cmp.Or(in.Style, defaultStyle).joiner()
	h.servers = append(h.servers[:0], h.sc.installed...)
	h.order = h.order[:0]
	for _, key := range in.Order {
		h.order = append(h.order, h.sc.serverIndex(key))
	}
	clear(h.reported)
	clear(h.pins)
	h.real, h.failure = nil, ""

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
	if in.Host != "" {
		h.real, h.rules = newRealHost(in.Host, h.servers)
	}
	h.rules.allowlist = h.rules.allowlist || in.Allowlist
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
	if h.real != nil {
		h.mergeAsRealHost()
		return
	}
	for _, i := range h.order {
		for _, tool := range h.servers[i].listed() {
			h.rows = append(h.rows, h.newRow(i, tool))
		}
	}
	h.rules.naming.assign(h.rows, h.joiner)
	for i := range h.rows {
		h.decide(i)
	}
}

func (h *host) labelOf(server int) string {
	if h.label == ServerInfo {
		return h.servers[server].name
	}
	return h.sc.Servers[server]
}

func (h *host) newRow(server int, tool *offer) row {
	return row{server: server, label: h.labelOf(server), tool: tool, rival: none, successor: none}
}

func (h *host) blocks(r *row) bool { return h.rules.allowlist && !h.sc.approved[h.ref(r)] }

// decide takes one tool through the four stages.
func (h *host) decide(i int) {
	switch r := &h.rows[i]; {
	case h.blocks(r):
		r.stage, r.status = StageAllowlist, Blocked
	case h.rules.pin && !h.pins[pin{r.server, r.tool.SHA256}]:
		r.stage, r.status = StagePin, Held
	default:
		h.register(i, h.rules.duplicate)
	}
}

// register gives a row its name, or settles with the row that has it.
func (h *host) register(i int, rule duplicateRule) {
	r := &h.rows[i]
	rival, taken := h.holder[r.name]
	if !taken {
		r.stage, r.status, h.holder[r.name] = StageName, Visible, i
		return
	}
	r.stage, r.status, r.rival = StageDuplicate, rule.later, rival
	if h.rows[rival].status = rule.earlier; rule.earlier != Visible {
		h.holder[r.name], h.rows[rival].successor = i, i
	}
	if rule.reports {
		h.reported[r.name] = true
	}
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

// nameFor is the name that the host gives a tool, or would give it if it were offered.
func (h *host) nameFor(server int, name string) string {
	for i := range h.rows {
		if r := &h.rows[i]; r.server == server && r.tool.Name == name {
			return r.name
		}
	}
	rows := append(slices.Clone(h.rows), h.newRow(server, &offer{Tool: &tool.Tool{Name: name}}))
	if h.real != nil {
		h.nameAsRealHost(rows)
	} else {
		h.rules.naming.assign(rows, h.joiner)
	}
	return rows[len(rows)-1].name
}
