package stage

import (
	"slices"

	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// crop keeps what fits, the marked things first, and joins each unmarked row to its server.
func (p *picture) crop() {
	marked := func(r *pictureRow) bool { return r.tag != "" || r.tone != "" }
	p.cropped = len(p.rows) > mostRows
	p.rows = ui.KeepMost(p.rows, mostRows, marked)
	near := ui.KeepMost(p.rows, narrowRows, marked)
	p.cards = ui.KeepMost(p.cards, mostCards, func(c *card) bool { return c.tag != "" })
	var quiet []wire
	for _, r := range p.rows {
		r.far = !slices.Contains(near, r)
		if c := p.card(r.server.Key); c != nil && !marked(r) {
			quiet = append(quiet, wire{r, c, idle})
		}
	}
	p.wires = slices.DeleteFunc(append(quiet, p.wires...), func(w wire) bool { return !slices.Contains(p.cards, w.card) })
}
