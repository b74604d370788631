package lab

import (
	"net/url"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A toolRow is a tool as of the current step.
type toolRow struct {
	*sim.Entry
	id      string
	server  ui.Server
	status  sim.Status
	reason  string // why it is hidden, or stale
	shared  bool   // another server offers the same bare name
	changed bool   // by this very step
	open    bool
}

func (r toolRow) standsOut() bool { return r.changed || r.shared || r.open }

func (r toolRow) tone() string { return ui.When(r.shared, string(ui.Warn)) }

func toolRows(m stage.Moment, opened ui.Opened) (visible, hidden []toolRow) {
	n, entries := m.N(), m.Merge().Entries
	firstOwner, shared := map[string]string{}, map[string]bool{}
	for _, e := range entries {
		if owner, seen := firstOwner[e.Tool]; !seen {
			firstOwner[e.Tool] = e.Server
		} else if owner != e.Server {
			shared[e.Tool] = true
		}
	}
	taken := map[string]bool{}
	for _, e := range entries {
		// The id outlives a merge, so an open row stays open. A server may list one name twice.
		id := "tool-" + url.PathEscape(e.Server) + "/" + url.PathEscape(e.Tool)
		if taken[id] {
			id += "/" + strconv.Itoa(len(taken))
		}
		taken[id] = true
		row := toolRow{
			Entry: e, id: id, server: stage.ServerOf(m.Run.Scenario, e.Server), status: picture.StatusAt(e, n),
			shared: shared[e.Tool], changed: stage.Touches(n, e), open: opened[id],
		}
		switch row.status {
		case "":
		case sim.Visible, sim.Stale:
			row.reason = ui.When(row.status == sim.Stale, "Stale: its server no longer offers it")
			visible = append(visible, row)
		default:
			row.reason = whyHidden(e)
			hidden = append(hidden, row)
		}
	}
	return visible, hidden
}

func whyHidden(e *sim.Entry) string {
	switch {
	case e.Reason != "" && e.Rival == nil && e.ReplacedBy == nil:
		return ui.Capitalised(string(e.Status)) + ": " + e.Reason
	case e.ReplacedBy != nil:
		return "Overwritten by " + e.ReplacedBy.Server
	case e.Rival != nil:
		return "Dropped: " + e.Rival.Server + " had the name"
	case e.BlockedByOperator:
		return "Blocked by the operator"
	case e.Status == sim.Blocked:
		return "Blocked: not on the allowlist"
	case e.Pin != nil && e.Pin.Tool == e.Tool:
		return "Held: differs from its pin"
	}
	return "Held: no pin under this name"
}
