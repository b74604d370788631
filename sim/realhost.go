package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
)

func hostIDs() []string { return append([]string{noHost}, merge.IDs()...) }

// A realHost is the part of a run that follows a real host's profile. Unlike a
// policy's host it has a memory, since it may not list a server again.
type realHost struct {
	*merge.Profile
	// first is each server as it was installed. A prefix made from its name stays.
	first []server
	// listed is what the host last took from each server.
	listed [][]*offer
	// displaced tools stay out until their own server is listed again.
	displaced []map[*offer]bool
	// relisted is set if the last event made the host take some server's new list.
	relisted bool
}

func newRealHost(id string, servers []server) (*realHost, rules) {
	profile, _ := merge.Find(id) // the inputs have been checked
	r := &realHost{Profile: profile, first: slices.Clone(servers), displaced: make([]map[*offer]bool, len(servers))}
	for i := range servers {
		r.listed = append(r.listed, servers[i].listed())
	}
	return r, rules{
		duplicate: duplicateRule{reports: profile.Tells},
		refresh:   refreshRule{relists: profile.Refresh != merge.NeverRelists, movesLast: profile.Refresh == merge.RelistsLast},
	}
}

// relist takes a server's new list, unless the host refuses it.
func (h *host) relist(server int) {
	before := h.real.listed[server]
	h.real.listed[server], h.real.displaced[server] = h.servers[server].listed(), nil
	if h.real.Refresh == merge.RefusesClash && h.failure == "" {
		rows := h.appendRealRows(nil)
		if table, _ := h.profileTable(rows, admitted); table.LoadFails {
			h.reportClashes(table)
			h.real.listed[server] = before
			return
		}
	}
	h.real.relisted = true
}

// appendRealRows adds what the host has listed, and what it has not heard of.
// A row that has a status already never reaches the profile's merge.
func (h *host) appendRealRows(rows []row) []row {
	for _, i := range h.order {
		offered, listed := namesOf(h.servers[i].listed()), namesOf(h.real.listed[i])
		for _, tool := range h.real.listed[i] {
			r := h.newRow(i, tool)
			r.withdrawn = !offered[tool.Name]
			if h.blocks(&r) {
				r.stage, r.status = StageAllowlist, Blocked
			} else if h.real.displaced[i][tool] {
				r.stage, r.status, r.reason = StageDuplicate, Overwritten, "it lost its name earlier, and returns only when its own server is listed again"
			}
			rows = append(rows, r)
		}
		for _, tool := range h.servers[i].listed() {
			if !listed[tool.Name] {
				r := h.newRow(i, tool)
				r.stage, r.status, r.reason = StageName, Unlisted, "the host has not taken its server's new list"
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func namesOf(tools []*offer) map[string]bool {
	names := make(map[string]bool, len(tools))
	for _, tool := range tools {
		names[tool.Name] = true
	}
	return names
}

func admitted(r *row) bool { return r.status == "" }

// profileTable has the profile merge some of the rows. It also gives the row of each of the table's entries.
func (h *host) profileTable(rows []row, include func(*row) bool) (table merge.Table, rowOf []int) {
	byServer := make([][]int, len(h.servers))
	for i := range rows {
		if r := &rows[i]; include(r) {
			byServer[r.server] = append(byServer[r.server], i)
		}
	}
	servers := make([]merge.Server, len(h.order))
	for at, i := range h.order {
		servers[at] = merge.Server{Key: h.sc.Servers[i], Name: h.real.first[i].name, Title: h.real.first[i].title}
		for _, row := range byServer[i] {
			servers[at].Tools = append(servers[at].Tools, rows[row].tool.Name)
		}
		rowOf = append(rowOf, byServer[i]...)
	}
	return h.real.Merge(servers), rowOf
}

// nameAsRealHost gives each row the name that it would have if all were listed.
func (h *host) nameAsRealHost(rows []row) {
	table, rowOf := h.profileTable(rows, func(*row) bool { return true })
	for i, e := range table.Entries {
		rows[rowOf[i]].name = e.Name
	}
}

func (h *host) reportClashes(table merge.Table) {
	for _, e := range table.Entries {
		if h.real.Tells && e.Cause == merge.SameName {
			h.reported[e.Name] = true
		}
	}
}

// mergeAsRealHost takes the profile's outcome, and retells it one tool at a time.
func (h *host) mergeAsRealHost() {
	h.rows = h.appendRealRows(h.rows)
	table, rowOf := h.profileTable(h.rows, admitted)
	if len(rowOf) < len(h.rows) {
		h.nameAsRealHost(h.rows)
	}
	h.reportClashes(table)
	if h.failure == "" {
		h.failure = table.Why
	}
	winner := map[string]int{} // the first entry that keeps each name
	for i, e := range slices.Backward(table.Entries) {
		if e.Status == merge.Visible {
			winner[e.Name] = i
		}
	}
	for i, e := range table.Entries {
		h.retell(rowOf[i], e, winner[e.Name]-i)
	}
	for i := range h.rows {
		h.remember(&h.rows[i])
	}
}

// retell sets one row from its entry. The entry that keeps the name is winnerAhead places further on.
func (h *host) retell(i int, e merge.Entry, winnerAhead int) {
	r := &h.rows[i]
	r.name = e.Name
	switch {
	case h.failure != "":
		r.stage, r.status, r.reason = StageName, Dropped, "the load fails"
	case e.Status == merge.Visible && winnerAhead < 0:
		h.register(i, bothStay)
	case e.Status == merge.Visible, e.Status == merge.Overwritten && winnerAhead > 0:
		h.register(i, laterReplaces)
	default:
		r.stage, r.status, r.reason = StageName, Status(e.Status), e.Reason
		if rival, taken := h.holder[r.name]; taken && e.Cause == merge.SameName && !e.Uncertain {
			r.stage, r.rival = StageDuplicate, rival
		}
	}
	if e.Uncertain && h.failure == "" {
		r.reason = e.Reason
	}
}

func (h *host) remember(r *row) {
	switch displaced := h.real.displaced; {
	case r.status == Visible && r.withdrawn:
		r.status = Stale
	case r.status == Overwritten && h.real.Refresh == merge.RelistsLast:
		if displaced[r.server] == nil {
			displaced[r.server] = map[*offer]bool{}
		}
		displaced[r.server][r.tool] = true
	}
}
