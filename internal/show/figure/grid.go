package figure

import (
	"errors"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
)

const (
	nameWidth, scoreWidth, cellWidth = 120, 76, 160
	cellPadding, cellGap             = 8, 4
)

// A tile is a cell of the drawn table.
type tile struct {
	width  int
	words  paragraph
	tone   picture.Tone
	dashed bool
}

func newTile(width int, lines ...[]span) tile {
	t := tile{width: width}
	for _, line := range lines {
		t.words = append(t.words, wrap(width-2*cellPadding, line...)...)
	}
	return t
}

// Grid draws the policies against the threats, with the legend as its caption.
func Grid(g *grid.Grid) ([]byte, error) {
	sc := g.Scenario
	if len(sc.Threats) == 0 {
		return nil, errors.New("“" + text.Clip(sc.Title, 80) + "” lists no threats, so it has no grid")
	}
	strong, small := pen{size: 14, bold: true}, pen{size: 12, colour: soft}
	heads := []tile{newTile(nameWidth, []span{strong.says("Defence")}), newTile(scoreWidth, []span{strong.says("Stops")})}
	for _, t := range sc.Threats {
		heads = append(heads, newTile(cellWidth, []span{strong.says(t.Title)}, []span{small.says(t.Description)}))
	}
	heads = append(heads, newTile(cellWidth, []span{strong.says("Price")}, []span{small.says(grid.PriceMeans)}))

	var c canvas
	var scores []string
	title := "Policies against threats: " + sc.Title
	width := 2*margin + nameWidth + scoreWidth + (len(sc.Threats)+1)*(cellWidth+cellGap) + cellGap
	y := c.write(margin, margin, wrap(width-2*margin, pen{size: 20, bold: true}.says(title)))
	y = c.tiles(y+8, heads)
	for _, r := range g.Rows {
		name := pen{size: 14, bold: true, mono: true}.says(r.Name)
		row := []tile{newTile(nameWidth, []span{name}), newTile(scoreWidth, []span{strong.says(r.Score())})}
		for _, cell := range r.Cells {
			row = append(row, cellTile(cell))
		}
		price := newTile(cellWidth, []span{small.says("None")})
		if r.Price != nil {
			price = newTile(cellWidth, []span{strong.says(r.Price.String())}, []span{small.says(r.Price.When)})
		}
		y = c.tiles(y, append(row, price))
		scores = append(scores, r.Name+" stops "+r.Score()+".")
	}
	y = c.write(margin, y+10, wrap(width-2*margin, pen{size: 15}.says(g.Legend())))
	return c.file(width, y+margin, title, strings.Join(scores, " ")), nil
}

func cellTile(c grid.Cell) tile {
	tone := c.Tone()
	note := pen{size: 12, bold: true, colour: tones[tone].line}
	t := newTile(cellWidth,
		[]span{pen{size: 19, bold: true, colour: note.colour}.says(text.Number(c.Metrics.WrongCalls) + " "), note.says(c.Warning())},
		[]span{note.says(c.Failures())}, []span{pen{size: 12}.says(c.Reason)})
	t.tone, t.dashed = tone, c.Lucky()
	return t
}

// tiles draws one row of the table, and returns the y of the next.
func (c *canvas) tiles(y int, row []tile) int {
	height := 0
	for _, t := range row {
		height = max(height, t.words.height()+cellPadding+4)
	}
	x := margin
	for _, t := range row {
		if t.tone != "" {
			// The border tells the tones apart in grey print too.
			border := tones[t.tone].line
			if t.tone == picture.Good {
				border = "none"
			}
			c.box(x, y, t.width, height, 6, tones[t.tone].wash, border, t.dashed)
		}
		c.write(x+cellPadding, y+cellPadding/2+1, t.words)
		x += t.width + cellGap
	}
	return y + height + cellGap
}
