package figure

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// The three columns: the model, the host's table and the servers.
const (
	stepWidth             = 1000
	modelWidth            = 230
	tableLeft, tableWidth = 296, 360
	cardLeft, cardWidth   = 766, stepWidth - margin - cardLeft
	rowHeight, pictureTop = 32, 60
	cardHeight, noteRoom  = 62, 16
)

// A drawing is a picture, with the places of its parts.
type drawing struct {
	canvas
	*picture.Picture
	height int
}

// Step draws the picture at a step, from 1, with the step's sentence as its caption. Step 0 is the whole run.
func Step(run *sim.Result, step int) []byte {
	place := "Step " + text.Number(step) + " of " + text.Number(len(run.Steps))
	if step == 0 {
		step, place = len(run.Steps), "The whole run"
	}
	d := &drawing{Picture: picture.At(run, step, false)}
	talk := conversation(d.Picture)
	d.height = max((d.Slots+1)*rowHeight, len(d.Cards)*(cardHeight+2*noteRoom+6), talk.height())

	setup := pen{size: 15, colour: soft}.says(grid.DefenceName(run.Inputs) + " · " + place)
	d.text(stepWidth-margin, margin+8, "end", setup)
	d.text(margin, margin+8, "start", pen{size: 18, bold: true}.says(run.Scenario.Title).fit(stepWidth-3*margin-setup.width()))
	d.table()
	d.asking(d.bubbles(talk))
	d.cards()
	for _, w := range d.Wires {
		d.wire(w)
	}
	sentence := run.Steps[step-1].Sentence
	y := d.write(margin, pictureTop+d.height+20, wrap(stepWidth-2*margin, caption(run.Scenario, sentence)...))
	small := pen{size: 13, colour: soft}
	harm := "In the whole run of " + text.Count(len(run.Calls), "call") + ": " + report.Harm(run.Metrics, run.Scenario.Currency)
	y = d.write(margin, y+6, wrap(stepWidth-2*margin, small.says(harm+". Simulated by toolmerge.")))
	var inputs []span
	for i, input := range report.Describe(run) {
		inputs = append(inputs, small.says(when(i > 0, " · ")+input))
	}
	y = d.write(margin, y+2, wrap(stepWidth-2*margin, inputs...))
	return d.file(stepWidth, y+margin-4, sentence.String(), d.Description())
}

func caption(sc *sim.Scenario, sentence sim.Sentence) (spans []span) {
	for _, phrase := range sentence {
		p := pen{size: 18}
		if phrase.IsServer {
			p.bold, p.colour = true, serverColour(max(slices.Index(sc.Servers, phrase.Text), 0))
		} else if phrase.IsName {
			p.mono, p.size = true, 17
		}
		spans = append(spans, p.says(phrase.Text))
	}
	return spans
}

// rowY counts the table's heading as its first row, which also stands for the table as a whole.
func (d *drawing) rowY(r *picture.Row) int {
	return d.tableTop() + (slices.Index(d.Rows, r)+1)*rowHeight + rowHeight/2
}

func (d *drawing) tableTop() int { return pictureTop + (d.height-(d.Slots+1)*rowHeight)/2 }

func (d *drawing) cardY(c *picture.Card) int {
	return pictureTop + (2*slices.Index(d.Cards, c)+1)*d.height/(2*len(d.Cards))
}

func (d *drawing) table() {
	const left, right = tableLeft + 16, tableLeft + tableWidth - 8
	d.box(tableLeft, d.tableTop(), tableWidth, (d.Slots+1)*rowHeight+2, 10, sunk, rule, false)
	d.text(left, d.rowY(nil), "start", pen{size: 15, bold: true}.says("The host’s table"))
	d.text(right-4, d.rowY(nil), "end", pen{size: 13, colour: soft}.says(text.Count(d.Names, "name")+when(d.Cropped, ", not all shown")))
	for _, r := range d.Rows {
		y, tone, name, border := d.rowY(r), tones[r.Tone], pen{size: 14, mono: true}, rule
		if r.Tone != "" {
			border = tone.line
		}
		if r.Lost {
			name.colour, name.decoration, border = soft, "line-through", tone.line
			if r.Tone == "" {
				tone.wash = sunk
			}
		}
		d.box(tableLeft+6, y-14, tableWidth-12, 28, 6, tone.wash, border, r.Lost)
		d.box(tableLeft+12, y-8, 4, 16, 2, serverColour(r.Card.Colour), "none", false)
		room := right - left - 14 - d.tag(right-4, y, pen{size: 12, bold: true, colour: tone.line}.says(r.Tag).fit(130))
		d.text(left+6, y, "start", fitted(name, r.Name, room))
	}
}

// fitted keeps the parts of a name that tell it from the others.
func fitted(p pen, name picture.Name, width int) span {
	s := p.says(name.Fit(width))
	for characters := min(len(s.text), width/4); s.width() > width && characters > 0; characters-- {
		s = p.says(name.Fit(characters))
	}
	return s.fit(width)
}

func (d *drawing) cards() {
	const left, right = cardLeft + 12, cardLeft + cardWidth - 10
	for _, c := range d.Cards {
		height, tone, own := cardHeight, tones[c.Tone], serverColour(c.Colour)
		notes := notesOn(c)
		height += len(notes) * noteRoom
		top := d.cardY(c) - height/2
		d.box(cardLeft, top, cardWidth, height, 10, tone.wash, own, false)
		place := pen{size: 12, colour: soft}.says(text.Number(c.Place) + "  ")
		d.text(left, top+18, "start", place, fitted(pen{size: 15, bold: true, colour: own}, c.Name, right-left-place.width()))
		for i, note := range notes {
			d.text(left, top+37+i*noteRoom, "start", pen{size: 12, colour: soft}.says(note).fit(right-left))
		}
		money := pen{size: 15, bold: c.MoneyTone != "", colour: tones[c.MoneyTone].line}.says(c.Money).fit(90)
		d.text(left, top+height-18, "start", money)
		d.tag(right, top+height-18, pen{size: 12, bold: true, colour: tone.line}.says(c.Tag).fit(right-left-money.width()-16))
	}
}

// notesOn are the lines under a server's name.
func notesOn(c *picture.Card) (notes []string) {
	if c.Owner != "" {
		notes = append(notes, string(c.Owner))
	}
	if c.Claims != "" {
		notes = append(notes, "calls itself "+c.Claims)
	}
	return notes
}

func curve(x1, y1, x2, y2 int) string {
	return fmt.Sprintf("M%d %dC%d %[2]d %[3]d %[5]d %[4]d %[5]d", x1, y1, (x1+x2)/2, x2, y2)
}

// arrow ends in a head at its second point.
func (c *canvas) arrow(x1, y1, x2, y2 int, colour string, width int, dashed bool) {
	back := 11
	if x2 > x1 {
		back = -back
	}
	c.line(curve(x1, y1, x2+back, y2), colour, width, dashed)
	c.add(`<path d="M%d %dl%d -6v12z" fill="%s"/>`+"\n", x2, y2, back, colour)
}

func (d *drawing) wire(w picture.Wire) {
	const from = tableLeft + tableWidth
	row, card, own := d.rowY(w.Row), d.cardY(w.Card), serverColour(w.Card.Colour)
	switch w.Kind {
	case picture.Idle:
		d.add(`<path d="%s" fill="none" stroke="%s" opacity="0.35"/>`+"\n", curve(from, row, cardLeft, card), own)
	case picture.Inbound:
		d.arrow(cardLeft, card, from, row, own, 2, false)
	case picture.Cut:
		d.line(curve(from+18, row, cardLeft, card), edge, 2, true)
		d.line(fmt.Sprintf("M%d %dl10 10m0 -10l-10 10", from+5, row-5), tones[picture.Warn].line, 2, false)
	case picture.Meant:
		d.arrow(from, row, cardLeft, card, soft, 2, true)
	default:
		colour := tones[picture.Good].line
		if w.Kind == picture.Wrong {
			colour = tones[picture.Bad].line
		}
		d.arrow(from, row, cardLeft, card, colour, 3, false)
		amount := pen{size: 14, bold: true, colour: colour}.says(w.Amount).fit(76)
		d.tag((from+cardLeft+amount.width())/2, (row+card)/2, amount)
	}
}

// asking draws the wire from the model to the name that it calls.
func (d *drawing) asking(y int) {
	if d.Called == nil {
		d.line(curve(margin+modelWidth, y, tableLeft, y), edge, 1, false)
		return
	}
	d.arrow(margin+modelWidth, y, tableLeft+5, d.rowY(d.Called), ink, 2, false)
}
