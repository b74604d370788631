package stage

import (
	"slices"
	"strconv"
)

// A curve is a wire in a box 100 units square, which the stylesheet stretches
// over a gap in the picture. Its head is placed apart, so it keeps its shape.
type curve struct {
	kind, colour string
	path         string
	head         string // an SVG path around the point (x, y)
	x, y         string
}

const (
	headRight = "M0 0l-11 -6v12z"
	headLeft  = "M0 0l11 -6v12z"
	headDown  = "M0 0l-6 -11h12z"
	headUp    = "M0 0l-6 11h12z"
	cross     = "M-5 -5l10 10m0 -10l-10 10"
)

// middle is the centre of cell i of n, in hundredths.
func middle(i, n int) string { return strconv.Itoa((200*i + 100 + n) / (2 * n)) }

// rowY counts the table's heading as its first row, which also stands in for a row that is not drawn.
func (p *picture) rowY(r *pictureRow) string { return middle(slices.Index(p.rows, r)+1, p.slots+1) }

func (p *picture) cardAt(c *card) string { return middle(slices.Index(p.cards, c), len(p.cards)) }

func sideways(from, to string) string {
	return "M0 " + from + "C50 " + from + " 45 " + to + " 92 " + to
}

// across draws the wires from the table on the left to the servers on the right.
func (p *picture) across() []curve {
	var curves []curve
	for _, w := range p.wires {
		from, to := p.rowY(w.row), p.cardAt(w.card)
		c := curve{string(w.kind), w.card.Colour, sideways(from, to), headRight, "100%", to + "%"}
		switch w.kind {
		case idle:
			c.path, c.head = c.path+"H100", ""
		case inbound:
			c.path = "M100 " + to + "C50 " + to + " 55 " + from + " 8 " + from
			c.head, c.x, c.y = headLeft, "0", from+"%"
		case cut:
			c.path, c.head, c.x, c.y = c.path+"H100", cross, "6%", from+"%"
		}
		curves = append(curves, c)
	}
	return curves
}

// down draws the wires from the foot of the table to the servers below it.
func (p *picture) down() []curve {
	var curves []curve
	for _, w := range p.wires {
		to := p.cardAt(w.card)
		c := curve{string(w.kind), w.card.Colour, "M50 0C50 55 " + to + " 20 " + to + " 82", headDown, to + "%", "100%"}
		switch w.kind {
		case inbound:
			c.path = "M" + to + " 100C" + to + " 45 50 80 50 18"
			c.head, c.x, c.y = headUp, "50%", "0"
		case cut:
			c.path, c.head, c.x, c.y = "M"+to+" 100V62", cross, to+"%", "62%"
		}
		if w.kind != idle && !slices.Contains(curves, c) {
			curves = append(curves, c)
		}
	}
	return curves
}

// asking draws the wire from the model to the name that it calls.
func (p *picture) asking() []curve {
	if p.called == nil {
		return []curve{{"plain", "", "M0 50H92", headRight, "100%", "50%"}}
	}
	y := p.rowY(p.called)
	return []curve{{"ask", "", "M0 50C45 50 25 " + y + " 78 " + y, headRight, "100%", y + "%"}}
}
