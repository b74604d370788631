package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// CostCaveat goes with every figure for a session's tokens.
const CostCaveat = "The session's figure assumes that the whole list is sent on every turn. " +
	"A host that loads tools only when needed pays less."

// RunText writes a run as tables, and its trace if asked.
func RunText(r *sim.Result, withTrace bool) string {
	p, m := newPage(), r.Metrics
	p.line(r.Scenario.Title)
	p.inputs(r)
	p.calls(r)
	if r.Inputs.Host != "" && slices.ContainsFunc(r.Calls, func(c sim.Call) bool { return c.Rule == sim.Steered }) {
		p.line("A steered call follows our toy model's rule. It is no fact about this host.")
	}
	p.scores(r)
	p.tools(r)
	p.cost(r)
	p.remarks(r)
	if withTrace {
		p.table("STEP", "WHAT HAPPENS")
		for _, s := range r.Steps {
			p.line(strconv.Itoa(s.N), s.Sentence.String())
		}
	}
	p.line()
	p.line("Calls", fmt.Sprintf("%d correct, %d wrong, %d failed", m.CorrectCalls, m.WrongCalls, m.FailedCalls))
	p.line("Amount in wrong calls", m.AmountAstray.In(r.Scenario.Currency))
	p.line("Collisions detected", strconv.Itoa(m.CollisionsDetected))
	p.line("Tools hidden", strconv.Itoa(m.ToolsHidden))
	return p.String()
}

func (p *page) table(headings ...string) {
	p.line()
	p.line(headings...)
}

func (p *page) inputs(r *sim.Result) {
	p.line()
	if r.Scenario.Student != "" {
		p.line("student", r.Scenario.Student)
	}
	for _, s := range Stated(r.Scenario, r.Inputs) {
		p.line(s.Name, s.Value)
	}
	if profile, err := merge.FindWith(r.Inputs.Host, r.Inputs.HostSettings); err == nil {
		p.line()
		if profile.Partial() {
			p.line(Guess(profile))
		} else {
			p.line("The host's own rules are in force (" + profile.Title + "). No policy, label or style applies.")
		}
		p.line(profile.Source())
		p.line("Assumed: " + profile.Assumes)
	}
}

func (p *page) calls(r *sim.Result) {
	p.table("CALL", "MEANT FOR", "WENT TO", "RULE", "AMOUNT", "OUTCOME")
	for _, c := range r.Calls {
		reached, amount := "-", "-"
		if c.Reached != nil {
			reached = c.Reached.Server + " " + c.Reached.Tool
		}
		if !c.Amount.IsZero() {
			amount = c.Amount.In(r.Scenario.Currency)
		}
		outcome := string(c.Outcome)
		if c.Outcome != sim.Correct {
			outcome = strings.ToUpper(outcome)
		}
		p.line(strconv.Itoa(c.N), c.Meant.Server+" "+c.Meant.Tool, reached, cmp.Or(string(c.Rule), "-"), amount, outcome)
	}
}

func (p *page) scores(r *sim.Result) {
	if r.Inputs.Model != sim.ModelDescriptions {
		return
	}
	p.table("CALL", "TOP SCORES: WORDS SHARED WITH THE REQUEST")
	for _, c := range r.Calls {
		var scores []string
		for _, s := range c.Scores {
			scores = append(scores, s.Entry.Name+" "+strconv.Itoa(len(s.Words)))
		}
		p.line(strconv.Itoa(c.N), cmp.Or(strings.Join(scores, ", "), "-"))
	}
}

func (p *page) tools(r *sim.Result) {
	p.table("NAME AT THE END", "SERVER", "STATUS", "SHA-256", "~TOKENS")
	for _, e := range picture.LastMerge(r).Entries {
		tokens := "-"
		if e.Status.Seen() {
			tokens = text.Number(e.Tokens)
		}
		p.line(e.Name, e.Server, string(e.Status), e.SHA256[:12], tokens)
	}
}

func (p *page) cost(r *sim.Result) {
	p.table("CONTEXT COST", "~TOKENS")
	for _, l := range picture.LastMerge(r).Servers {
		p.line(l.Key, text.Number(l.Tokens))
	}
	p.line("In all, at the end", text.Number(picture.LastMerge(r).Tokens))
	p.line("Over "+text.Count(len(r.Calls), "turn"), text.Number(r.SessionTokens))
	p.line(CostCaveat)
}

// remarks repeats the steps that the tables alone would leave unexplained.
func (p *page) remarks(r *sim.Result) {
	first := true
	for _, s := range r.Steps {
		switch s.Kind {
		case sim.StepWarn, sim.StepRename, sim.StepFail, sim.StepStale:
			if first {
				p.line()
			}
			first = false
			p.line("Step " + strconv.Itoa(s.N) + ": " + s.Sentence.String())
		}
	}
}

// Guess is the warning for a run under a host that is [merge.Profile.Partial].
func Guess(host *merge.Profile) string {
	return "This run is a guess, and no fact about " + host.Title + ". Only a scan can check its known limits."
}
