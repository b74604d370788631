package picture

import (
	"slices"
	"sort"
)

// What fits in the picture. The lab's tables list everything.
const (
	mostRows, fewestSlots = 9, 5
	mostCards             = 4
	// NearRows is what fits on a phone.
	NearRows = 4
)

// crop keeps what fits, and joins each row that has no wire yet to its server.
func (p *Picture) crop() {
	p.Cards = keep(p.Cards, mostCards, func(c *Card) int { return rank(c.Tone != "", c.Tag != "", c.MoneyTone != "") })
	all := len(p.Rows)
	p.Rows = slices.DeleteFunc(p.Rows, func(r *Row) bool { return !slices.Contains(p.Cards, r.Card) })

	// Every server that is drawn gets a row, if it has one, before any gets a second.
	stands := map[*Card]*Row{}
	for _, r := range p.Rows {
		if now := stands[r.Card]; now == nil || !now.matters && (r.matters || r.Lost) {
			stands[r.Card] = r
		}
	}
	p.Rows = keep(p.Rows, mostRows, func(r *Row) int { return rank(r == p.Called, stands[r.Card] == r, r.Tone != "", r.matters, r.Lost) })
	p.Cropped = len(p.Rows) < all
	near := keep(p.Rows, NearRows, func(r *Row) int {
		namesake := p.Called != nil && r.Entry.Tool == p.Called.Entry.Tool
		hasTwin := slices.ContainsFunc(p.Rows, func(other *Row) bool { return other != r && other.Entry.Tool == r.Entry.Tool })
		return rank(r == p.Called, r.Tone != "", r.matters, namesake, r.Lost, hasTwin)
	})

	var idle []Wire
	var names, keys []string
	for _, r := range p.Rows {
		r.Far, names = !slices.Contains(near, r), append(names, r.Entry.Name)
		if !r.Lost && !slices.ContainsFunc(p.Wires, func(w Wire) bool { return w.Row == r }) {
			idle = append(idle, Wire{Row: r, Card: r.Card, Kind: Idle})
		}
	}
	p.Wires = slices.DeleteFunc(append(idle, p.Wires...), func(w Wire) bool {
		return !slices.Contains(p.Cards, w.Card) || w.Row != nil && !slices.Contains(p.Rows, w.Row)
	})
	for _, r := range p.Rows {
		r.Name = newName(r.Entry.Name, len([]rune(r.Entry.Tool)), names)
	}
	for _, c := range p.Cards {
		keys = append(keys, c.Key)
	}
	for _, c := range p.Cards {
		c.Name = newName(c.Key, 4, keys)
	}
}

// rank is higher the earlier the first true reason comes.
func rank(reasons ...bool) int {
	if i := slices.Index(reasons, true); i >= 0 {
		return len(reasons) - i
	}
	return 0
}

// keep returns at most limit items in their order: those of the highest rank, and among equals the last.
func keep[T any](items []T, limit int, rankOf func(T) int) []T {
	if len(items) <= limit {
		return items
	}
	type ranked struct{ rank, place int }
	best := make([]ranked, 0, limit+1)
	for i, item := range slices.Backward(items) {
		r := ranked{rankOf(item), i}
		at := len(best)
		for at > 0 && best[at-1].rank < r.rank {
			at--
		}
		best = slices.Insert(best, at, r)[:min(len(best)+1, limit)]
	}
	sort.Slice(best, func(i, j int) bool { return best[i].place < best[j].place })
	kept := make([]T, limit)
	for i, r := range best {
		kept[i] = items[r.place]
	}
	return kept
}
