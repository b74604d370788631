package stage

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func (p *picture) showDecision(e *sim.Entry) {
	r := p.row(e)
	switch {
	case r.gone:
		r.tag, r.tone = string(e.Status), ui.Warn
		if e.Rival != nil {
			kept := p.row(e.Rival)
			kept.tag = cmp.Or(kept.tag, "stays")
			p.join(kept, e.Rival.Server, inbound, "keeps the name", "")
		}
		p.join(r, e.Server, cut, "tool "+r.tag, ui.Warn)
	case e.Status == sim.Stale:
		r.tone = ui.Warn
		p.join(r, e.Server, cut, "no longer offers it", ui.Warn)
	case e.Rival != nil && e.Rival.ReplacedBy != e:
		twin := p.row(e.Rival)
		twin.tag, r.tag, r.tone = "stays", "same name", ui.Warn
		p.join(twin, e.Rival.Server, inbound, "has the name", "")
		p.join(r, e.Server, inbound, "has it too", ui.Warn)
	case e.Rival != nil:
		lost := p.row(e.Rival)
		lost.tag, r.tag, r.tone = string(sim.Overwritten), "replaces it", ui.Warn
		p.join(lost, e.Rival.Server, cut, "loses the name", "")
		p.join(r, e.Server, inbound, "takes the name", ui.Warn)
	default:
		r.tag = "new"
		p.join(r, e.Server, inbound, "registers", "")
	}
}

func (p *picture) showCall(m Moment) {
	run, merge, c := m.Run, m.Merge(), m.Call()
	p.says = "Call " + strconv.Itoa(c.N) + ui.When(c.Says != "", ": “"+text.Clip(c.Says, 60)+"”")
	if c.Stale != nil {
		p.called = p.row(c.Stale)
		p.called.tag, p.called.tone = string(sim.Stale), ui.Warn
		p.join(p.called, c.Stale.Server, cut, "no such tool", ui.Warn)
		return
	}
	if c.Outcome == sim.Failed {
		p.says = "Call " + strconv.Itoa(c.N) + ": finds no tool to call."
		p.join(nil, c.Meant.Server, meant, "meant, not reached", ui.Warn)
		return
	}
	p.called = p.row(c.Reached)
	p.called.tag = ui.When(c.Rule == sim.Steered, "steered")
	amount := ui.When(!c.Amount.IsZero(), ": "+c.Amount.In(run.Scenario.Currency))
	if c.Outcome == sim.Correct {
		p.called.tone = ui.Good
		p.join(p.called, c.Reached.Server, arrived, "correct"+amount, ui.Good)
		return
	}
	p.called.tone = ui.Bad
	for _, r := range p.rows {
		if r.entry.Ref == c.Meant {
			r.tag = "meant"
		}
	}
	p.join(p.called, c.Meant.Server, meant, "meant"+ui.When(ListingOf(merge, c.Meant.Server).Down, ", but down"), "")
	p.join(p.called, c.Reached.Server, wrongServer, "wrong"+amount, ui.Bad)
}

// showSession draws every call that did not arrive, over the last table.
func (p *picture) showSession(run *sim.Result) {
	p.says = "Made " + text.Count(len(run.Calls), "call") + ", and saw " + text.Count(run.Metrics.FailedCalls, "error") + "."
	byRow, byServer := map[*pictureRow][]string{}, map[string]int{}
	for _, c := range run.Calls {
		switch c.Outcome {
		case sim.Failed:
			p.join(nil, c.Meant.Server, meant, "meant, not reached", ui.Warn)
		case sim.Wrong:
			r := p.row(c.Reached)
			if r != nil {
				byRow[r] = append(byRow[r], strconv.Itoa(c.N))
				// The name may have changed hands since.
				r.tone, r.tag = ui.Bad, ui.When(r.entry.Ref != c.Reached.Ref, "earlier, ")+text.Pick(len(byRow[r]), "call ", "calls ")+strings.Join(byRow[r], ", ")
			}
			byServer[c.Reached.Server]++
			tag := text.Count(byServer[c.Reached.Server], "wrong call")
			if byServer[c.Reached.Server] == run.Metrics.WrongCalls {
				tag = report.Harm(sim.Metrics{WrongCalls: run.Metrics.WrongCalls, AmountAstray: run.Metrics.AmountAstray}, run.Scenario.Currency)
			}
			p.join(r, c.Meant.Server, meant, "meant", "")
			p.join(r, c.Reached.Server, wrongServer, tag, ui.Bad)
		}
	}
}
