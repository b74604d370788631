package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// snapshot copies the host's rows, which the next merge overwrites.
func (r *recorder) snapshot() *Merge {
	h := r.host
	h.nameWithheld()
	m := &Merge{Entries: make([]*Entry, len(h.rows)), Warnings: h.warnings(), Failure: h.failure}
	entries, listings := make([]Entry, len(h.rows)), make([]Listing, len(h.servers))
	for i := range h.rows {
		row, e := &h.rows[i], &entries[i]
		*e = Entry{
			Ref: h.ref(row), Name: row.name, Status: row.status, Withdrawn: row.withdrawn,
			Description: row.tool.Description, Definition: row.tool.JSON, SHA256: row.tool.SHA256, Tokens: row.tool.Tokens,
		}
		h.explain(row, e, entries)
		if e.Rival != nil && e.Status.Seen() && e.Rival.Status.Seen() {
			put(&r.twins, e.Rival, true)
		}
		if row.status == Held {
			e.Pin = r.pinOf(row)
		}
		m.Entries[i] = e
		l := &listings[row.server]
		l.Entries = append(l.Entries, e)
		if e.Status.Seen() {
			l.Tokens += e.Tokens
			m.Tokens += e.Tokens
		}
	}
	for _, i := range h.order {
		l := listings[i]
		l.Key, l.Name, l.Down = r.Scenario.Servers[i], h.servers[i].name, h.servers[i].down
		m.Servers = append(m.Servers, l)
	}
	return m
}

// explain copies the decision that was made about a row.
func (h *host) explain(r *row, e *Entry, entries []Entry) {
	switch e.Stage = StageName; {
	case r.status == Blocked:
		e.Stage = StageAllowlist
	case r.status == Held:
		e.Stage = StagePin
	case r.status == Unlisted:
		e.Reason = "the host has not taken its server's new list"
	case r.entry == none:
		e.Stage, e.Reason = StageDuplicate, "it lost its name earlier, and returns only when its own server is listed again"
	case h.failure != "":
		e.Reason = merge.LoadFailed
	default:
		decided := &h.merger.Entries[r.entry]
		if decided.Met != merge.NoRival {
			e.Stage, e.Rival = StageDuplicate, &entries[h.rowOf[decided.Met]]
		}
		if decided.Successor != merge.NoRival {
			e.ReplacedBy = &entries[h.rowOf[decided.Successor]]
		}
		if registered := r.status.Seen() || e.ReplacedBy != nil; h.rules.isHost && (decided.Uncertain || !registered) {
			e.Reason = decided.Reason
		}
	}
}

// pinOf finds what was approved under a held tool's name, or else what the tool was before a rename.
func (r *recorder) pinOf(held *row) *Pin {
	pinned := r.atInstall[held.server].listed
	at := slices.IndexFunc(pinned, func(o *offer) bool { return o.Name == held.tool.Name })
	if at < 0 {
		at = slices.IndexFunc(pinned, func(o *offer) bool { return o.origin == held.tool.origin })
	}
	if at < 0 {
		return nil
	}
	p := &Pin{Tool: pinned[at].Name, SHA256: pinned[at].SHA256}
	for _, d := range tool.Diff(pinned[at].Tool, held.tool.Tool) {
		p.Changes = append(p.Changes, FieldChange{d.Key, d.Before, d.After})
	}
	return p
}
