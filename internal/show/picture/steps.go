package picture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

func (p *Picture) showDecision(e *sim.Entry) {
	r := p.mark(e, "", "")
	switch {
	case r == nil:
	case r.Lost:
		r.Tone = Warn
		if e.Rival != nil {
			p.join(p.mark(e.Rival, "stays", ""), e.Rival.Server, Inbound, "keeps the name", "")
		}
		p.join(r, e.Server, Cut, "tool "+r.Tag, Warn)
		if e.Status == sim.Held {
			p.Evidence = Held(e)
		}
	case e.Status == sim.Stale:
		r.Tone = Warn
		p.join(r, e.Server, Cut, "no longer offers it", Warn)
	case e.Rival != nil && e.Rival.ReplacedBy != e:
		p.join(p.mark(e.Rival, "stays", ""), e.Rival.Server, Inbound, "has the name", "")
		p.join(p.mark(e, "same name", Warn), e.Server, Inbound, "has it too", Warn)
	case e.Rival != nil:
		p.join(p.mark(e.Rival, "", Warn), e.Rival.Server, Cut, "loses the name", "")
		p.join(p.mark(e, "replaces it", Warn), e.Server, Inbound, "takes the name", Warn).Travels = true
	default:
		r.Tag = "new"
		p.join(r, e.Server, Inbound, "registers", "")
	}
}

func (p *Picture) showCall(c *sim.Call) {
	p.Call, p.Request = "Call "+strconv.Itoa(c.N), text.Clip(cmp.Or(c.Says, c.Meant.Tool), 70)
	p.Reply, p.Replied, p.Steering = text.Clip(c.Reply, 120), c.Reached != nil, steering(c)
	if c.Stale != nil {
		p.Called, p.Model, p.Reply = p.mark(c.Stale, "", Warn), "Asks for a name.", "Error: the server does not have that tool now."
		p.join(p.Called, c.Stale.Server, Cut, "no such tool", Warn)
		return
	}
	if c.Outcome == sim.Failed {
		p.Model, p.Reply = "Finds no tool to call.", "The call is not made."
		p.showMeant(c, Warn)
		return
	}
	kind, tone := Correct, Good
	if c.Outcome == sim.Wrong {
		kind, tone = Wrong, Bad
		p.showMeant(c, "")
	}
	p.Called, p.Model = p.mark(c.Reached, "", tone), choosing(c)
	if c.Rule == sim.Steered {
		p.Called.Tag = "steered"
	}
	w := p.join(p.Called, c.Reached.Server, kind, string(c.Outcome), tone)
	w.Travels = true
	if !c.Amount.IsZero() {
		w.Amount = c.Amount.In(p.run.Scenario.Currency)
	}
}

// choosing says how the model came to the tool that it called.
func choosing(c *sim.Call) string {
	if c.Rule != sim.ByDescription {
		return "Asks for a name."
	}
	words := c.Scores[0].Words
	if len(words) == 0 {
		return "Matches no word, and picks the first tool."
	}
	return text.Pick(len(words), "Matches the word “", "Matches the words “") + text.Clip(strings.Join(words, "”, “"), 40) + "”."
}

// showMeant draws the way that a call should have gone.
func (p *Picture) showMeant(c *sim.Call, tone Tone) {
	tag := "meant"
	if Listing(p.run, p.step, c.Meant.Server).Down {
		tag = "meant, but down"
	}
	r := p.mark(&sim.Entry{Ref: c.Meant}, "", "")
	if r != nil && r.Tag == "" {
		r.Tag = "meant"
	}
	p.join(r, c.Meant.Server, Meant, tag, tone)
}

// showSession draws the whole run on the last table, with a wire for each call that was wrong or failed.
// It shows no single call's request, since the table may have changed since that call.
func (p *Picture) showSession() {
	const mostNumbers = 4
	p.Model = "Made " + text.Count(len(p.run.Calls), "call") + ", and saw " + text.Count(p.run.Metrics.FailedCalls, "error") + "."
	var worst *sim.Call
	var reached []*sim.Entry
	byTool, byServer, meant := map[sim.Ref][]string{}, map[string]int{}, map[sim.Ref]bool{}
	for i := range p.run.Calls {
		c := &p.run.Calls[i]
		if c.Outcome != sim.Correct && !meant[c.Meant] && len(meant) < mostRows {
			meant[c.Meant] = true
			p.showMeant(c, "")
		}
		if c.Outcome != sim.Wrong {
			continue
		}
		if worst == nil || c.Amount.Compare(worst.Amount) > 0 {
			worst = c
		}
		if byTool[c.Reached.Ref] == nil {
			reached = append(reached, c.Reached)
		}
		byTool[c.Reached.Ref] = append(byTool[c.Reached.Ref], strconv.Itoa(c.N))
		byServer[c.Reached.Server]++
	}
	if worst == nil {
		return
	}
	for _, e := range slices.Concat(reached[:min(len(reached), mostRows)], []*sim.Entry{worst.Reached}) {
		numbers := byTool[e.Ref]
		tag := text.Count(len(numbers), "call")
		if len(numbers) <= mostNumbers {
			tag = text.Pick(len(numbers), "call ", "calls ") + text.List(numbers)
		}
		p.join(p.mark(e, tag, Bad), e.Server, Wrong, text.Count(byServer[e.Server], "wrong call"), Bad)
	}
}
