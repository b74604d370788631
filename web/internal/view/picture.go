package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/report"
	"github.com/toolmerge/toolmerge/internal/words"
	"github.com/toolmerge/toolmerge/sim"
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
	server server
	tag    string
	tone   Tone
	gone   bool // hidden by this very step, and drawn once more to show it
	far    bool // left out of the narrow picture
}

// A card is a server.
type card struct {
	server
	place       int
	name, tools string
	tag         string
	tone        Tone
}

// A wire joins a row, or the table as a whole, to a server.
type wire struct {
	row  *pictureRow
	card *card
	kind wireKind
}

type wireKind string

const (
	idle    wireKind = "idle"    // the server behind a name
	inbound wireKind = "in"      // a list, a notification or a registration
	cut     wireKind = "cut"     // a tool that lost or never got its name
	meant   wireKind = "meant"   // where a call should have gone
	arrived wireKind = "correct" // where a call went
	astray  wireKind = "wrong"
)

// What fits in the picture. The tables below it list everything.
const (
	mostRows, fewestSlots, narrowRows = 8, 5, 3
	mostCards                         = 4
)

func newPicture(m Moment) *picture {
	p := &picture{says: "Waits for the list of tools."}
	p.addRows(m)
	p.addCards(m)
	switch step := m.current(); step.Kind {
	case sim.StepList, sim.StepRefetch:
		p.join(nil, step.Server, inbound, "lists its tools", "")
	case sim.StepNotify:
		p.join(nil, step.Server, inbound, "list changed", Warn)
	case sim.StepEvent:
		if c := p.card(step.Server); c != nil {
			c.tag, c.tone = "changes", Warn
		}
	case sim.StepPin:
		for _, c := range p.cards {
			c.tag = "pinned"
		}
	case sim.StepCall:
		p.showCall(m.Run, &m.Run.Calls[step.Calls-1])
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
	n, step := m.N(), m.current()
	for _, e := range m.Run.Merges[step.Merge].Entries {
		visible := e.StatusAt(n) == sim.Visible
		if visible {
			p.names++
		}
		if visible || touches(n, e) {
			p.rows = append(p.rows, &pictureRow{entry: e, server: serverOf(m.Run.Scenario, e.Server), gone: !visible})
		}
	}
	if step.Kind == sim.StepReady || announces(step) {
		p.says = "Sees " + words.Count(p.names, "name") + ", and no servers."
	}
	p.slots = fewestSlots
	for _, merge := range m.Run.Merges {
		p.slots = max(p.slots, min(len(merge.Entries), mostRows))
	}
}

// touches reports whether the step changed the tool's state.
func touches(step int, e *sim.Entry) bool { return e.StatusAt(step) != e.StatusAt(step-1) }

// announces reports whether the step comes between an event and its merge.
func announces(s *sim.Step) bool {
	return s.Kind == sim.StepEvent || s.Kind == sim.StepNotify || s.Kind == sim.StepRefetch
}

// offersAt is the merge that has the servers' tools as they are at a step.
// While an event is being announced, they are ahead of the host's table.
func offersAt(m Moment) *sim.Merge {
	step := m.current()
	if announces(step) {
		return m.Run.Merges[step.Merge+1]
	}
	return m.Run.Merges[step.Merge]
}

func listingOf(merge *sim.Merge, key string) sim.Listing {
	return merge.Servers[slices.IndexFunc(merge.Servers, func(l sim.Listing) bool { return l.Key == key })]
}

func (p *picture) addCards(m Moment) {
	for i, inOrder := range m.Run.Merges[m.current().Merge].Servers {
		l := listingOf(offersAt(m), inOrder.Key)
		var tools []string
		for _, e := range l.Entries[:min(len(l.Entries), mostRows)] {
			tools = append(tools, e.Tool)
		}
		p.cards = append(p.cards, &card{
			server: serverOf(m.Run.Scenario, l.Key), place: i + 1, name: l.Name,
			tools: cmp.Or(strings.Join(tools, ", "), when(l.Down, "down"), "no tools"),
		})
	}
	p.servers = len(p.cards)
}

func (p *picture) card(key string) *card {
	if i := slices.IndexFunc(p.cards, func(c *card) bool { return c.key == key }); i >= 0 {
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
func (p *picture) join(r *pictureRow, key string, kind wireKind, tag string, tone Tone) {
	c := p.card(key)
	if c.tone != Bad || tone == Bad {
		c.tag, c.tone = tag, tone
	}
	if w := (wire{r, c, kind}); !slices.Contains(p.wires, w) {
		p.wires = append(p.wires, w)
	}
}

func (p *picture) showDecision(e *sim.Entry) {
	r := p.row(e)
	switch {
	case r.gone:
		r.tag, r.tone = string(e.Status), Warn
		if e.Rival != nil {
			kept := p.row(e.Rival)
			kept.tag = "stays"
			p.join(kept, e.Rival.Server, inbound, "keeps the name", "")
		}
		p.join(r, e.Server, cut, "tool "+r.tag, Warn)
	case e.Rival != nil:
		lost := p.row(e.Rival)
		lost.tag, r.tag, r.tone = string(sim.Overwritten), "replaces it", Warn
		p.join(lost, e.Rival.Server, cut, "loses the name", "")
		p.join(r, e.Server, inbound, "takes the name", Warn)
	default:
		r.tag = "new"
		p.join(r, e.Server, inbound, "registers", "")
	}
}

func (p *picture) showCall(run *sim.Result, c *sim.Call) {
	p.says = "Call " + itoa(c.N) + when(c.Says != "", ": “"+words.Clip(c.Says, 60)+"”")
	if c.Outcome == sim.Failed {
		p.says = "Call " + itoa(c.N) + ": finds no tool to call."
		p.join(nil, c.Meant.Server, meant, "meant, not reached", Warn)
		return
	}
	p.called = p.row(c.Reached)
	p.called.tag = when(c.Rule == sim.Steered, "steered")
	amount := when(!c.Amount.IsZero(), ": "+c.Amount.In(run.Scenario.Currency))
	if c.Outcome == sim.Correct {
		p.called.tone = Good
		p.join(p.called, c.Reached.Server, arrived, "correct"+amount, Good)
		return
	}
	p.called.tone = Bad
	p.join(p.called, c.Meant.Server, meant, "meant", "")
	p.join(p.called, c.Reached.Server, astray, "wrong"+amount, Bad)
}

// showSession draws every call that did not arrive, over the last table.
func (p *picture) showSession(run *sim.Result) {
	p.says = "Made " + words.Count(len(run.Calls), "call") + ", and saw " + words.Count(run.Metrics.FailedCalls, "error") + "."
	byRow, byServer := map[*pictureRow][]string{}, map[string]int{}
	for _, c := range run.Calls {
		switch c.Outcome {
		case sim.Failed:
			p.join(nil, c.Meant.Server, meant, "meant, not reached", Warn)
		case sim.Wrong:
			r := p.row(c.Reached)
			if r != nil {
				byRow[r] = append(byRow[r], itoa(c.N))
				// The name may have changed hands since.
				r.tone, r.tag = Bad, when(r.entry.Ref != c.Reached.Ref, "earlier, ")+words.Pick(len(byRow[r]), "call ", "calls ")+strings.Join(byRow[r], ", ")
			}
			byServer[c.Reached.Server]++
			tag := words.Count(byServer[c.Reached.Server], "wrong call")
			if byServer[c.Reached.Server] == run.Metrics.WrongCalls {
				tag = report.Harm(sim.Metrics{WrongCalls: run.Metrics.WrongCalls, AmountAstray: run.Metrics.AmountAstray}, run.Scenario.Currency)
			}
			p.join(r, c.Meant.Server, meant, "meant", "")
			p.join(r, c.Reached.Server, astray, tag, Bad)
		}
	}
}

// crop keeps what fits, the marked things first, and joins each unmarked row to its server.
func (p *picture) crop() {
	marked := func(r *pictureRow) bool { return r.tag != "" || r.tone != "" }
	p.cropped = len(p.rows) > mostRows
	p.rows = keep(p.rows, mostRows, marked)
	near := keep(p.rows, narrowRows, marked)
	p.cards = keep(p.cards, mostCards, func(c *card) bool { return c.tag != "" })
	var quiet []wire
	for _, r := range p.rows {
		r.far = !slices.Contains(near, r)
		if c := p.card(r.server.key); c != nil && !marked(r) {
			quiet = append(quiet, wire{r, c, idle})
		}
	}
	p.wires = slices.DeleteFunc(append(quiet, p.wires...), func(w wire) bool { return !slices.Contains(p.cards, w.card) })
}

// keep returns at most limit items in their order, preferring the important and then the last.
func keep[T any](items []T, limit int, important func(T) bool) []T {
	spare := limit
	for _, item := range items {
		if important(item) {
			spare--
		}
	}
	var kept []T
	for _, item := range slices.Backward(items) {
		if !important(item) {
			if spare--; spare < 0 {
				continue
			}
		}
		if len(kept) < limit {
			kept = append(kept, item)
		}
	}
	slices.Reverse(kept)
	return kept
}

// description is the picture for someone who cannot see it.
func (p *picture) description() string {
	parts := []string{"Picture of the model, the host's table of " + words.Count(p.names, "name") + ", and " + words.Count(p.servers, "server") + "."}
	for _, c := range p.cards {
		if c.tag != "" {
			parts = append(parts, c.key+": "+c.tag+".")
		}
	}
	return strings.Join(parts, " ")
}
