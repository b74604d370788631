package sim

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// host is the state of one run. A sweep reuses it, and so its memory.
type host struct {
	sc      *Scenario
	rules   rules
	model   Model
	servers []connection // parallel to sc.Servers
	order   []int
	// allowlist is set if the policy or the inputs ask for it.
	allowlist bool
	pins      map[pin]bool
	reported  map[string]bool
	failure   string // why the host has given up, if it has
	// relisted is set if the last event made the host take some server's new list.
	relisted bool
	table

	nameWords map[string]wordSet
	ranking   []ranked
}

// rules are a policy's or a real host's. The engine reads these, and never their name.
type rules struct {
	madeFor
	*merge.Profile
	policy *merge.Policy // empty under a real host
}

type madeFor struct {
	mergedBy string
	isHost   bool
	label    Label
	style    Style
}

// A connection is a server as it is now, and what the host knows of it.
type connection struct {
	server
	// firstName is the serverInfo.name at install.
	firstName string
	// listed is what the host last took from the server. It is outdated if the server has changed since.
	listed   []*offer
	outdated bool
	// displaced tools stay out until the server is listed again.
	displaced map[*offer]bool
}

// A pin approves one definition from one server. The hash covers the tool's name.
type pin struct {
	server int
	sha256 string
}

func newHost(sc *Scenario) *host {
	return &host{
		sc: sc, servers: make([]connection, len(sc.Servers)), pins: map[pin]bool{}, reported: map[string]bool{},
		nameWords: map[string]wordSet{}, table: table{given: make([]merge.Server, len(sc.Servers))},
	}
}

// adopt takes up the rules that the inputs choose. A host's settings never change between its runs.
func (h *host) adopt(in *Inputs) {
	if wanted := (madeFor{in.MergedBy(), in.Host != "", in.Label, in.Style}); wanted != h.rules.madeFor {
		if h.rules = (rules{wanted, in.realHost(), new(merge.Policy)}); !wanted.isHost {
			h.rules.policy = in.Policy.rules()
			h.rules.Profile = h.rules.policy.Profile(string(cmp.Or(in.Style, StyleDoubleUnderscore)), in.Label.of)
		}
	}
	h.model, h.allowlist = in.Model, in.Allowlist || h.rules.policy.Allowlist
}

// install sets the servers up as the switches leave them, and stores the pins.
func (h *host) install(in *Inputs) {
	h.adopt(in)
	h.order, h.failure = h.order[:0], ""
	for i, key := range in.Order {
		h.order = append(h.order, h.sc.serverIndex(key))
		h.servers[i] = connection{server: h.sc.installed[i]}
	}
	clear(h.reported)
	clear(h.pins)
	for _, s := range h.sc.Switches {
		if !in.Switches[s.ID] {
			continue
		}
		for i := range s.changes {
			if c := &s.changes[i]; c.apply(&h.servers[c.server].server, h.sc.edits) && c.kind == restart {
				h.moveLast(c.server)
			}
		}
	}
	for i := range h.servers {
		s := &h.servers[i]
		if s.firstName, s.listed = s.name, s.offers(); h.rules.policy.Pin {
			for _, tool := range s.listed {
				h.pins[pin{i, tool.SHA256}] = true
			}
		}
	}
}

func (h *host) moveLast(server int) {
	at := slices.Index(h.order, server)
	h.order = append(slices.Delete(h.order, at, at+1), server)
}

func (r *rules) relists() bool { return r.Refresh != merge.NeverRelists }

func (r *rules) movesLast() bool {
	return r.Refresh == merge.RelistsLast || r.Refresh == merge.RebuildsLast
}

// refresh is what the host does when a server has changed.
func (h *host) refresh(server int) {
	s := &h.servers[server]
	if s.outdated = true; !h.rules.relists() {
		return
	}
	if h.rules.movesLast() {
		h.moveLast(server)
	}
	before := s.listed
	s.listed, s.displaced = s.offers(), nil
	if h.rules.Refresh == merge.RefusesClash && h.failure == "" {
		if h.tryMerge(); h.merger.LoadFails {
			s.listed = before
			return
		}
	}
	s.outdated, h.relisted = false, true
}
