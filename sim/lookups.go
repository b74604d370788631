package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// lookups keep a call from costing a pass over the table. Most are made when they are first needed.
type lookups struct {
	seen     []int // the rows that the model sees
	steering []int // those of them whose description gives an order
	all      []int // every row
	// byTool indexes the rows by their tool's own name. rowsRead counts the rows that searches have read; see findAmong.
	byTool   map[string][]int
	rowsRead int
	// withheldNamed is set once the rows that did not reach the merge have names too.
	withheldNamed bool
	// missing has the name that each tool would get, if the script calls it and no server offers it. asIf works those out.
	missing map[Ref]string
	asIf    merge.Merger
}

func (h *host) resetLookups() {
	h.seen, h.steering, h.all = h.seen[:0], h.steering[:0], h.all[:0]
	h.byTool, h.missing, h.rowsRead = nil, nil, 0
	h.withheldNamed = len(h.rowOf) == len(h.rows) // none is withheld
	for i := range h.rows {
		h.all = append(h.all, i)
		if h.rows[i].status.Seen() {
			h.seen = append(h.seen, i)
			if h.rows[i].tool.orders != nil {
				h.steering = append(h.steering, i)
			}
		}
	}
}

// findTool returns the first row whose tool has this own (unprefixed) name and passes the test, or none.
func (h *host) findTool(name string, test func(*row) bool) int { return h.findAmong(h.all, name, test) }

func (h *host) rowMeant(r *Request) int {
	s := &h.servers[r.server]
	return h.findAmong(h.all[s.firstRow:s.endRow], r.Meant.Tool, func(row *row) bool { return row.server == r.server })
}

// findAmong is findTool, given the rows that can pass the test. It reads them one by one, and switches to an index
// once the searches so far have cost as much as building one.
func (h *host) findAmong(candidates []int, name string, test func(*row) bool) int {
	const readsPerIndexedRow = 16
	h.rowsRead += len(candidates)
	if h.rowsRead > readsPerIndexedRow*len(h.rows) {
		if h.byTool == nil {
			h.byTool = make(map[string][]int, len(h.rows))
			for i, r := range h.rows {
				h.byTool[r.tool.Name] = append(h.byTool[r.tool.Name], i)
			}
		}
		candidates = h.byTool[name]
	}
	for _, i := range candidates {
		if r := &h.rows[i]; r.tool.Name == name && test(r) {
			return i
		}
	}
	return none
}

// rowNamedFor is the row that a call to the name of the tool that is meant would reach, or none.
func (h *host) rowNamedFor(r *Request) int {
	holder, ok := h.merger.Holder(h.nameFor(r))
	if !ok {
		return none
	}
	if i := h.rowOf[holder]; h.merger.Entries[holder].Namespace == "" || h.rows[i].server == r.server {
		return i
	}
	// The holder is in another server's namespace, so its name only looks the same.
	if own := h.rowMeant(r); own != none && h.rows[own].status.Seen() {
		return own
	}
	return none
}

// nameFor is the name that the host gives the tool that is meant, or would give it if it were offered.
func (h *host) nameFor(r *Request) string {
	if i := h.rowMeant(r); i != none {
		if h.rows[i].entry == none {
			h.nameWithheld()
		}
		return h.rows[i].name
	}
	if _, known := h.missing[r.Meant]; !known {
		// Name all of this server's missing tools in one merge, and not in one merge each.
		var tools []string
		for i := range h.sc.Script {
			other := &h.sc.Script[i]
			if _, known := h.missing[other.Meant]; other.server == r.server && !known && h.rowMeant(other) == none {
				put(&h.missing, other.Meant, "")
				tools = append(tools, other.Meant.Tool)
			}
		}
		for i, e := range h.mergeAsIf(r.server, tools) {
			h.missing[Ref{r.Meant.Server, tools[i]}] = e.Name
		}
	}
	return h.missing[r.Meant]
}

// nameWithheld gives each withheld tool the name that it would have if all were let in.
func (h *host) nameWithheld() {
	if h.withheldNamed {
		return
	}
	h.withheldNamed = true
	h.mergeAsIf(0, nil)
	for i, e := range h.asIf.Entries {
		if h.rows[i].entry == none {
			h.rows[i].name = e.Name
		}
	}
}

// mergeAsIf merges every row, and some more tools of one server. It returns the entries of those.
func (h *host) mergeAsIf(server int, more []string) []merge.Entry {
	servers, names := slices.Clone(h.given), make([]string, 0, len(h.rows)+len(more))
	next, endOfMore := 0, 0
	for at, i := range h.order {
		start := len(names)
		for ; next < len(h.rows) && h.rows[next].server == i; next++ {
			names = append(names, h.rows[next].tool.Name)
		}
		if i == server {
			names = append(names, more...)
			endOfMore = len(names)
		}
		servers[at].Tools, servers[at].Withheld = names[start:], nil
		servers[at].Faults, servers[at].LaterPages = nil, 0 // only the names are wanted
	}
	h.asIf.Merge(h.rules.Profile, servers)
	return h.asIf.Entries[endOfMore-len(more) : endOfMore]
}
