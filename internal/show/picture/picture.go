// Package picture says what the picture of a run shows at one step: the model, the host's
// table, the servers and the wires between them. The page and the figures both draw from it.
package picture

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Picture is one step.
type Picture struct {
	// Model says what the model is doing, if it has no Request.
	Model string
	// Call is "Call 3", and Request what the user asked for in it.
	Call, Request string
	// Steering is the sentence of a description that steered the call.
	Steering []Piece
	// Reply is what came back. Replied is false if that was an error.
	Reply   string
	Replied bool
	// Accounts has the call's account, or all of them when the whole run is shown.
	Accounts []Account
	// Evidence takes the model's place at a step that is about a definition.
	Evidence *Evidence

	Rows []*Row
	// Called is the row that the model asked for.
	Called *Row
	// Slots is the rows that the table has room for. It is the same at every step of a run.
	Slots int
	Cards []*Card
	Wires []Wire
	// Names counts what the model sees, and Servers the servers, drawn or not.
	Names, Servers int
	// Cropped means that some rows did not fit.
	Cropped bool

	run  *sim.Result
	step *sim.Step
}

// A Tone colours a row or a card. Words always say the same thing.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// A Row is a tool in the host's table.
type Row struct {
	Entry *sim.Entry
	Name  Name
	Card  *Card
	Tag   string
	Tone  Tone
	// Lost means that the model cannot see the tool, and JustLost that this step did it.
	Lost, JustLost bool
	// Far rows are left out where there is room for only [NearRows].
	Far bool

	matters bool
}

// A Card is a server.
type Card struct {
	Key  string
	Name Name
	// Colour is the server's place in the scenario, and Place that in the load order, from 1.
	Colour, Place int
	Owner         sim.Owner
	// Claims is the name that the server reports, where that makes a difference.
	Claims string
	// Money is what has reached it so far, if the session moves any. MoneyTone is bad if some was meant for another.
	Money     string
	MoneyTone Tone
	Tag       string
	Tone      Tone
}

// A Wire joins a row to a server. With no row, it starts at the table as a whole.
type Wire struct {
	Row  *Row
	Card *Card
	Kind WireKind
	// Travels is set if something goes along the wire at this step, and Amount is its money, if it has any.
	Travels bool
	Amount  string
}

// A WireKind says what a wire stands for.
type WireKind string

// The kinds of wire.
const (
	Idle    WireKind = "idle"    // the server behind a name
	Inbound WireKind = "in"      // a list, a notification or a registration
	Cut     WireKind = "cut"     // a tool that lost or never got its name
	Meant   WireKind = "meant"   // where a call should have gone
	Correct WireKind = "correct" // where a call went
	Wrong   WireKind = "wrong"
)

// At is the picture at a step, from 1. With veiled, it shows none of the whole run's totals.
func At(run *sim.Result, step int, veiled bool) *Picture {
	p := &Picture{Model: "Waits for the list of tools.", run: run, step: &run.Steps[step-1]}
	p.addCards(veiled)
	p.addRows()
	switch s := p.step; s.Kind {
	case sim.StepList, sim.StepRefetch:
		p.join(nil, s.Server, Inbound, "lists its tools", "").Travels = true
	case sim.StepNotify:
		p.join(nil, s.Server, Inbound, "list changed", Warn).Travels = true
	case sim.StepEvent, sim.StepInstall:
		p.showChanges()
	case sim.StepPin:
		p.showPins()
	case sim.StepRename:
		p.join(p.mark(s.Entries[0], "renamed", Warn), s.Server, Inbound, "tool renamed", Warn)
	case sim.StepFail:
		p.Model, p.Rows = "Gets no tools at all.", nil
		for _, c := range p.Cards {
			c.Tag, c.Tone = "not loaded", Warn
		}
	case sim.StepCall:
		p.showCall(&run.Calls[s.Calls-1])
		if !veiled {
			p.showAccountOf(&run.Calls[s.Calls-1])
		}
	case sim.StepEnd:
		p.Model = "Made " + text.Count(len(run.Calls), "call") + "."
		if !veiled {
			p.showSession()
			p.Accounts = Accounts(run, s.Calls)
		}
	default:
		for _, e := range s.Entries {
			p.showDecision(e)
		}
	}
	p.crop()
	return p
}

func (p *Picture) merge() *sim.Merge { return p.run.Merges[p.step.Merge] }

// Announces reports whether a step comes between an event and its merge. The servers are then ahead of the table.
func Announces(s *sim.Step) bool {
	return s.Kind == sim.StepEvent || s.Kind == sim.StepNotify || s.Kind == sim.StepRefetch
}

// Listing is a server as it is at a step.
func Listing(run *sim.Result, s *sim.Step, key string) sim.Listing {
	servers := run.Merges[s.Merge].Servers
	if Announces(s) && s.Merge+1 < len(run.Merges) {
		servers = run.Merges[s.Merge+1].Servers
	}
	return servers[slices.IndexFunc(servers, func(l sim.Listing) bool { return l.Key == key })]
}

// A receipt is the money that has reached a server, and the part of it that was meant for another tool.
type receipt struct{ all, wrongly sim.Amount }

func receivedBy(calls []sim.Call) map[string]receipt {
	sums := map[string]receipt{}
	for i := range calls {
		if c := &calls[i]; c.Reached != nil {
			sum := sums[c.Reached.Server]
			sum.all = sum.all.Add(c.Amount)
			if c.Outcome == sim.Wrong {
				sum.wrongly = sum.wrongly.Add(c.Amount)
			}
			sums[c.Reached.Server] = sum
		}
	}
	return sums
}

func (p *Picture) addCards(veiled bool) {
	sc := p.run.Scenario
	received, showsMoney := receivedBy(p.run.Calls[:p.step.Calls]), !veiled && !AtStake(sc).IsZero()
	for i, inOrder := range p.merge().Servers {
		l := Listing(p.run, p.step, inOrder.Key)
		c := &Card{Key: l.Key, Owner: sc.Owner(l.Key), Colour: slices.Index(sc.Servers, l.Key), Place: i + 1}
		if l.Down {
			c.Tag = "down"
		}
		if l.Name != l.Key && p.namesByClaim(inOrder) {
			c.Claims = l.Name
		}
		if showsMoney {
			c.Money = received[l.Key].all.In(sc.Currency)
			if !received[l.Key].wrongly.IsZero() {
				c.MoneyTone = Bad
			}
		}
		p.Cards = append(p.Cards, c)
	}
	p.Servers = len(p.Cards)
}

// namesByClaim reports whether the host makes this server's prefix from the name that it reports.
func (p *Picture) namesByClaim(l sim.Listing) bool {
	if in := p.run.Inputs; in.Host == "" {
		return in.Label == sim.ServerInfo && merge.FindPolicy(in.Policy).UsesLabel()
	}
	start := strings.ToLower(text.Clip(l.Name, 4))
	return slices.ContainsFunc(l.Entries, func(e *sim.Entry) bool {
		return !strings.Contains(e.Name, l.Key) && strings.Contains(strings.TrimSuffix(e.Name, e.Tool), strings.TrimSuffix(start, "…"))
	})
}

func (p *Picture) addRows() {
	n, entries := p.step.N, p.merge().Entries
	rows, cards := make([]Row, 0, len(entries)), map[string]*Card{}
	for _, c := range p.Cards {
		cards[c.Key] = c
	}
	for _, e := range entries {
		status := StatusAt(e, n)
		if status == "" {
			continue
		}
		r := Row{Entry: e, Card: cards[e.Server], Lost: !status.Seen()}
		r.JustLost = r.Lost && status != StatusAt(e, n-1)
		if !r.Lost {
			p.Names++
		}
		if status != sim.Visible {
			r.Tag = string(status)
		}
		rows = append(rows, r)
		p.Rows = append(p.Rows, &rows[len(rows)-1])
	}
	if k := p.step.Kind; k == sim.StepReady || k == sim.StepStale || Announces(p.step) {
		p.Model = "Sees " + text.Count(p.Names, "name") + ", but not the servers behind them."
	}
	p.Slots = fewestSlots
	for _, m := range p.run.Merges {
		p.Slots = max(p.Slots, min(len(m.Entries), mostRows))
	}
}

func (p *Picture) card(key string) *Card {
	return p.Cards[slices.IndexFunc(p.Cards, func(c *Card) bool { return c.Key == key })]
}

// mark tags a tool's row, and keeps it from being cropped. e may be from another step's table. It returns nil if there is no row.
func (p *Picture) mark(e *sim.Entry, tag string, tone Tone) *Row {
	i := slices.IndexFunc(p.Rows, func(r *Row) bool { return r.Entry == e })
	if i < 0 {
		i = slices.IndexFunc(p.Rows, func(r *Row) bool { return r.Entry.Ref == e.Ref })
	}
	if i < 0 { // it may have been renamed since
		i = slices.IndexFunc(p.Rows, func(r *Row) bool { return r.Entry.Is(e.Ref) })
	}
	if i < 0 {
		return nil
	}
	r := p.Rows[i]
	r.matters = true
	if tag != "" {
		r.Tag = tag
	}
	if tone != "" {
		r.Tone = tone
	}
	return r
}

// join draws a wire and tags its server. A tag with the tone Bad is replaced only by another such tag.
func (p *Picture) join(r *Row, key string, kind WireKind, tag string, tone Tone) *Wire {
	c := p.card(key)
	if c.Tone != Bad || tone == Bad {
		c.Tag, c.Tone = tag, tone
	}
	i := slices.IndexFunc(p.Wires, func(w Wire) bool { return w.Row == r && w.Card == c && w.Kind == kind })
	if i < 0 {
		i, p.Wires = len(p.Wires), append(p.Wires, Wire{Row: r, Card: c, Kind: kind})
	}
	return &p.Wires[i]
}

// Description is the picture for someone who cannot see it.
func (p *Picture) Description() string {
	names, servers := text.Count(p.Names, "name"), text.Count(p.Servers, "server")
	parts := []string{"Picture of the model, the host's table of " + names + ", and " + servers + "."}
	add := func(when bool, part string) {
		if when {
			parts = append(parts, part)
		}
	}
	add(p.Request != "", p.Call+": “"+p.Request+"”.")
	add(p.Steering != nil, "The model read: “"+joined(p.Steering)+"”.")
	add(p.Reply != "", "The reply: "+p.Reply)
	if e := p.Evidence; e != nil {
		parts = append(parts, e.Title+".")
		for _, l := range e.Lines {
			parts = append(parts, l.Label+": "+joined(l.Text))
		}
	}
	for _, a := range p.Accounts {
		parts = append(parts, a.String()+".")
	}
	for _, c := range p.Cards {
		add(c.Owner == sim.Vendor, c.Key+" is an outside vendor’s.")
		add(c.Tag != "", c.Key+": "+c.Tag+".")
		add(c.MoneyTone != "", c.Key+" has received "+c.Money+".")
	}
	return strings.Join(parts, " ")
}
