package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/tool"
)

// snapshot copies the host's rows, which the next merge overwrites.
func (r *recorder) snapshot() *Merge {
	h := r.host
	m := &Merge{Entries: make([]*Entry, len(h.rows)), Warnings: h.warnings(), Failure: h.failure}
	entries, listings := make([]Entry, len(h.rows)), make([]Listing, len(h.servers))
	for i := range h.rows {
		row, e := &h.rows[i], &entries[i]
		*e = Entry{
			Ref: h.ref(row), Name: row.name, Status: row.status, Stage: row.stage, Withdrawn: row.withdrawn, Reason: row.reason,
			Description: row.tool.Description, Definition: row.tool.JSON, SHA256: row.tool.SHA256, Tokens: row.tool.Tokens,
		}
		if row.rival != none {
			e.Rival = m.Entries[row.rival]
			if h.rows[row.rival].successor == i {
				e.Rival.ReplacedBy = e
			}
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

// pinOf finds what was approved under a held tool's name, or else what the tool was before a rename.
func (r *recorder) pinOf(held *row) *Pin {
	pinned := r.atInstall[held.server].listed()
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
