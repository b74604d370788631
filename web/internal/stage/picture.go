package stage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A picture is the model, the host's table and the servers at one step.
type picture struct {
	says    string
	rows    []*pictureRow
	names   int // visible at this step, drawn or not
	slots   int // the rows that the table has room for
	cards   []*card
	servers int // drawn or not
	wires   []wire
	called  *pictureRow
	cropped bool // some rows did not fit
}

type pictureRow struct {
	entry  *sim.Entry
	server ui.Server
	tag    string
	tone   ui.Tone
	gone   bool // hidden by this very step, and drawn once more to show it
	far    bool // left out of the narrow picture
}

// A card is a server.
type card struct {
	ui.Server
	place       int
	name, tools string
	tag         string
	tone        ui.Tone
}

// A wire joins a row, or the table as a whole, to a server.
type wire struct {
	row  *pictureRow
	card *card
	kind wireKind
}

type wireKind string

const (
	idle        wireKind = "idle"    // the server behind a name
	inbound     wireKind = "in"      // a list, a notification or a registration
	cut         wireKind = "cut"     // a tool that lost or never got its name
	meant       wireKind = "meant"   // where a call should have gone
	arrived     wireKind = "correct" // where a call went
	wrongServer wireKind = "wrong"
)

// What fits in the picture. The tables below it list everything.
const (
	mostRows, fewestSlots, narrowRows = 8, 5, 3
	mostCards                         = 4
)

func NewPicture(m Moment) *picture {
	p := &picture{says: "Waits for the list of tools."}
	p.addRows(m)
	p.addCards(m)
	switch step := m.Current(); step.Kind {
	case sim.StepList, sim.StepRefetch:
		p.join(nil, step.Server, inbound, "lists its tools", "")
	case sim.StepNotify:
		p.join(nil, step.Server, inbound, "list changed", ui.Warn)
	case sim.StepEvent:
		if c := p.card(step.Server); c != nil {
			c.tag, c.tone = cmp.Or(c.tag, "changes"), ui.Warn
		}
	case sim.StepPin:
		for _, c := range p.cards {
			c.tag = cmp.Or(c.tag, "pinned")
		}
	case sim.StepRename:
		r := p.row(step.Entries[0])
		r.tag, r.tone = "renamed", ui.Warn
		p.join(r, step.Server, inbound, "tool renamed", ui.Warn)
	case sim.StepFail:
		p.says, p.rows = "Gets no tools at all.", nil
		for _, c := range p.cards {
			c.tag, c.tone = "not loaded", ui.Warn
		}
	case sim.StepCall:
		p.showCall(m)
	case sim.StepEnd:
		p.showSession(m.Run)
	default:
		for _, e := range step.Entries {
			p.showDecision(e)
		}
	}
	p.crop()
	return p
}

func (p *picture) addRows(m Moment) {
	n, step := m.N(), m.Current()
	for _, e := range m.Merge().Entries {
		visible := e.StatusAt(n).Seen()
		if visible {
			p.names++
		}
		if visible || Touches(n, e) {
			p.rows = append(p.rows, &pictureRow{entry: e, server: ServerOf(m.Run.Scenario, e.Server), gone: !visible, tag: ui.When(e.Status == sim.Stale, string(sim.Stale))})
		}
	}
	if step.Kind == sim.StepReady || step.Kind == sim.StepStale || announces(step) {
		p.says = "Sees " + text.Count(p.names, "name") + ", and no servers."
	}
	p.slots = fewestSlots
	for _, merge := range m.Run.Merges {
		p.slots = max(p.slots, min(len(merge.Entries), mostRows))
	}
}

// Touches reports whether the step changed the tool's state.
func Touches(step int, e *sim.Entry) bool { return e.StatusAt(step) != e.StatusAt(step-1) }

// announces reports whether the step comes between an event and its merge.
func announces(s *sim.Step) bool {
	return s.Kind == sim.StepEvent || s.Kind == sim.StepNotify || s.Kind == sim.StepRefetch
}

// OffersAt is the merge that has the servers' tools as they are at a step.
// While an event is being announced, they are ahead of the host's table.
func OffersAt(m Moment) *sim.Merge {
	step := m.Current()
	if announces(step) {
		return m.Run.Merges[step.Merge+1]
	}
	return m.Run.Merges[step.Merge]
}

func ListingOf(merge *sim.Merge, key string) sim.Listing {
	return merge.Servers[slices.IndexFunc(merge.Servers, func(l sim.Listing) bool { return l.Key == key })]
}

// offeredBy leaves out what only the host still lists.
func offeredBy(l sim.Listing) []*sim.Entry {
	return slices.DeleteFunc(slices.Clone(l.Entries), func(e *sim.Entry) bool { return e.Withdrawn })
}

func (p *picture) addCards(m Moment) {
	for i, inOrder := range m.Merge().Servers {
		l := ListingOf(OffersAt(m), inOrder.Key)
		var tools []string
		offered := offeredBy(l)
		for _, e := range offered[:min(len(offered), mostRows)] {
			tools = append(tools, e.Tool)
		}
		p.cards = append(p.cards, &card{
			Server: ServerOf(m.Run.Scenario, l.Key), place: i + 1, name: l.Name, tag: ui.When(l.Down, "down"),
			tools: cmp.Or(strings.Join(tools, ", "), "no tools"),
		})
	}
	p.servers = len(p.cards)
}

func (p *picture) card(key string) *card {
	if i := slices.IndexFunc(p.cards, func(c *card) bool { return c.Key == key }); i >= 0 {
		return p.cards[i]
	}
	return nil
}

// row finds the row of this very tool, or else the one that now has its name.
func (p *picture) row(e *sim.Entry) (named *pictureRow) {
	for _, r := range p.rows {
		if r.entry == e {
			return r
		}
		if r.entry.Name == e.Name {
			named = r
		}
	}
	return named
}

// join draws a wire and tags its server. A wrong call's tag gives way to no other.
func (p *picture) join(r *pictureRow, key string, kind wireKind, tag string, tone ui.Tone) {
	c := p.card(key)
	if c.tone != ui.Bad || tone == ui.Bad {
		c.tag, c.tone = tag, tone
	}
	if w := (wire{r, c, kind}); !slices.Contains(p.wires, w) {
		p.wires = append(p.wires, w)
	}
}

// description is the picture for someone who cannot see it.
func (p *picture) description() string {
	parts := []string{"Picture of the model, the host's table of " + text.Count(p.names, "name") + ", and " + text.Count(p.servers, "server") + "."}
	for _, c := range p.cards {
		if c.tag != "" {
			parts = append(parts, c.Key+": "+c.tag+".")
		}
	}
	return strings.Join(parts, " ")
}
