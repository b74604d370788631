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
	moves   []timed
	// schedule has the scenario's events and then the moves. made is what the last of them did.
	schedule []timed
	made     []Change
	// allowlist is set if the policy or the inputs ask for it.
	allowlist bool
	pins      map[pin]bool
	pinned    []pinned // in the order in which they were stored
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
	*merge.Profile
	madeFor madeFor
	isHost  bool
	policy  *merge.Policy // empty under a real host
}

// madeFor is the inputs that a set of rules was made from, so that the next run can reuse the rules.
type madeFor struct {
	policy Policy
	host   string
	label  Label
	style  Style
}

// A connection is a server as it is now, and what the host knows of it.
type connection struct {
	server
	// firstName is the serverInfo.name at install.
	firstName string
	// listed is what the host last took from the server. It is outdated if the server has changed since.
	listed   []*offer
	outdated bool
	// relisted is set once the host has taken a second list from the server.
	relisted bool
	// displaced tools stay out until the server is listed again.
	displaced map[*offer]bool
	// verdicts has the operator's latest decision on each tool name: approve or block.
	verdicts map[string]MoveKind
	// screened is what the allowlist and the pins made of each listed tool, until the operator next acts.
	screened []screening
	// firstRow and endRow are where its rows are in the table.
	firstRow, endRow int
}

type screening struct {
	tool   *offer
	status Status
}

// A pin approves one definition from one server. The hash covers the tool's name.
type pin struct {
	server int
	sha256 string
}

type pinned struct {
	server int
	tool   *offer
}

// newHost makes the state for a run. The moves must have been checked already.
func newHost(sc *Scenario, moves []Move) *host {
	servers := len(sc.Servers)
	h := &host{sc: sc, servers: make([]connection, servers), order: make([]int, 0, servers)}
	h.given = make([]merge.Server, servers)
	// Make room for the tools as they are installed, and for one more from each move.
	tools := len(moves)
	for i := range sc.installed {
		own := len(sc.installed[i].tools)
		h.servers[i].screened = make([]screening, 0, own)
		tools += own
	}
	h.rows, h.rowOf = make([]row, 0, tools), make([]int, 0, tools)
	h.seen, h.all = make([]int, 0, tools), make([]int, 0, tools)
	_, h.moves, _ = sc.checkMoves(moves)
	return h
}

// adopt sets the rules that the inputs choose. It need not compare HostSettings, which never change while h is reused.
func (h *host) adopt(in *Inputs) {
	wanted := madeFor{in.Policy, in.Host, in.Label, in.Style}
	if wanted != h.rules.madeFor {
		h.rules = rules{madeFor: wanted, Profile: in.realHost(), isHost: in.Host != "", policy: new(merge.Policy)}
		if !h.rules.isHost {
			h.rules.policy = merge.FindPolicy(in.Policy)
			h.rules.Profile = h.rules.policy.Profile(cmp.Or(string(in.Style), styles[0]), in.Label.of)
		}
	}
	h.model, h.allowlist = in.Model, in.Allowlist || h.rules.policy.Allowlist
}

// install sets the servers up as the switches and the first moves leave them, and stores the pins.
func (h *host) install(in *Inputs, w watcher) {
	h.adopt(in)
	h.order, h.pinned, h.failure = h.order[:0], h.pinned[:0], ""
	for i, key := range in.Order {
		h.order = append(h.order, h.sc.serverIndex(key))
		h.servers[i] = connection{server: h.sc.installed[i], screened: h.servers[i].screened[:0]}
	}
	clear(h.reported)
	clear(h.pins)
	for i := range h.sc.Switches {
		if s := &h.sc.Switches[i]; in.Switches[s.ID] {
			h.prepare(s.changes)
		}
	}
	for _, move := range h.moves {
		if move.at == atInstall {
			h.prepare(move.changes)
			w.prepared(move)
		}
	}
	for _, i := range h.order {
		s := &h.servers[i]
		s.firstName, s.listed = s.name, s.offers()
		for _, tool := range s.listed {
			h.pin(i, tool)
		}
	}
}

// prepare applies changes at install, before the host connects. They keep the load order, except that a server which
// was down and is restarted loads last.
func (h *host) prepare(changes []change) {
	h.made = h.made[:0]
	for i := range changes {
		c, s := &changes[i], &h.servers[changes[i].server]
		s.listed = s.offers()
		if s.down && c.kind == MoveRestart {
			h.moveLast(c.server)
		}
		if made, ok := h.apply(c); ok {
			h.made = append(h.made, made)
		}
	}
}

func (h *host) pin(server int, tool *offer) {
	if p := (pin{server, tool.SHA256}); h.rules.policy.Pin && !h.pins[p] {
		put(&h.pins, p, true)
		h.pinned = append(h.pinned, pinned{server, tool})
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
	s.outdated = true
	if !h.rules.relists() {
		return
	}
	if h.rules.Refresh == merge.OnlyAdds {
		h.addNewNames(server)
		return
	}
	if h.rules.movesLast() {
		h.moveLast(server)
	}
	before := s.listed
	s.listed, s.displaced = s.offers(), nil
	if h.rules.Refresh == merge.RefusesCollision && h.failure == "" {
		h.tryMerge()
		if h.merger.LoadFails {
			s.listed = before
			return
		}
	}
	s.outdated, s.relisted, h.relisted = false, true, true
}

// addNewNames is the refresh of a [merge.OnlyAdds] host: the model keeps every tool that it has been given,
// and a new tool is added only if its name is free.
func (h *host) addNewNames(server int) {
	s := &h.servers[server]
	s.listed = slices.DeleteFunc(slices.Clone(s.listed), func(tool *offer) bool { return s.displaced[tool] })
	known := namesOf(s.listed)
	var names []string
	for _, tool := range s.offers() {
		if !known[tool.Name] {
			s.listed, names = append(s.listed, tool), append(names, tool.Name)
		}
	}
	added := s.listed[len(s.listed)-len(names):]
	s.displaced, h.relisted = nil, true
	for i, e := range h.mergeAsIf(server, names) {
		if _, taken := h.merger.Holder(e.Name); taken {
			put(&s.displaced, added[i], true)
		}
	}
}
