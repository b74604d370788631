package sim

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// snapshot copies the host's rows, which the next merge overwrites.
func (r *recorder) snapshot() *Merge {
	h := r.host
	h.nameWithheld()
	m := &Merge{Entries: make([]*Entry, len(h.rows)), Warnings: h.warnings(), Failure: h.failure}
	entries := make([]Entry, len(h.rows))
	for i := range h.rows {
		row, e := &h.rows[i], &entries[i]
		*e = h.entry(row)
		h.explain(row, e, entries)
		if e.Rival != nil && e.Status.Seen() && e.Rival.Status.Seen() {
			put(&r.twins, e.Rival, true)
		}
		if row.status == Held {
			e.Pin = r.pinOf(row)
		}
		m.Entries[i] = e
	}
	m.Servers = make([]Listing, len(h.order))
	for at, i := range h.order {
		s, l := &h.servers[i], h.listing(i)
		l.Entries = m.Entries[s.firstRow:s.endRow:s.endRow]
		for _, e := range l.Entries {
			if e.Status.Seen() {
				l.Tokens += e.Tokens
			}
		}
		m.Servers[at] = l
		m.Tokens += l.Tokens
	}
	return m
}

func (h *host) listing(server int) Listing {
	s := &h.servers[server]
	return Listing{Key: h.sc.Servers[server], Name: s.name, Down: s.down, PageSize: s.pageSize}
}

func (h *host) entry(r *row) Entry {
	results := h.servers[r.server].results
	return Entry{
		Ref: h.ref(r), Name: r.name, Status: r.status, Withdrawn: r.withdrawn,
		Description: r.tool.Description, Definition: r.tool.JSON, SHA256: r.tool.SHA256, Tokens: r.tool.Tokens,
		offer: r.tool, reply: reply{cmp.Or(results[r.tool.Name], results[r.tool.origin], "Done."), h.sc.Currency},
	}
}

// explain copies the decision that was made about a row.
func (h *host) explain(r *row, e *Entry, entries []Entry) {
	e.Stage = stageName
	switch {
	case r.status == Blocked:
		e.Stage, e.BlockedByOperator = stageAllowlist, h.servers[r.server].verdicts[r.tool.Name] == MoveBlock
	case r.status == Held:
		e.Stage = stagePin
	case r.status == Unlisted:
		e.Reason = "the host does not have its server’s new list"
	case r.entry == none && r.status == Dropped:
		e.Stage, e.Reason = stageDuplicate, "another tool had its name before it was added"
	case r.entry == none:
		e.Stage, e.Reason = stageDuplicate, "it lost its name earlier, and returns only when its own server is listed again"
	case h.failure != "":
		e.Reason = merge.LoadFailed
	default:
		decided := &h.merger.Entries[r.entry]
		if decided.Shared != "" {
			e.Stage, e.sharedName = stageDuplicate, decided.Shared
		}
		e.Raced = decided.Raced
		if decided.Met != merge.NoRival {
			e.Stage, e.Rival = stageDuplicate, &entries[h.rowOf[decided.Met]]
		}
		if decided.Successor != merge.NoRival {
			e.ReplacedBy = &entries[h.rowOf[decided.Successor]]
		}
		registered := r.status.Seen() || e.ReplacedBy != nil
		guessed := decided.Uncertain && !decided.Raced // a race gets a warning instead
		if h.rules.isHost && (guessed || !registered) {
			e.Reason = decided.Reason
		}
	}
}

// pinOf finds what was last approved under a held tool's name, or else what the tool was before a rename.
func (r *recorder) pinOf(held *row) *Pin {
	var beforeRename *Pin
	for i, p := range slices.Backward(r.host.pinned) {
		switch {
		case p.server != held.server:
		case p.tool.Name == held.tool.Name:
			return r.Pins[i]
		case p.tool.origin == held.tool.origin && beforeRename == nil:
			beforeRename = r.Pins[i]
		}
	}
	return beforeRename
}
