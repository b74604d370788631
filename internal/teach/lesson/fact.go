package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Fact reads one fact off a run: about all of it, as in wrongCalls; about a call, as in
// call3.server; or about a tool or a server at the end, as in status(refunds/issue_refund).
// Lessons and the teaching guide quote the engine through it. docs/formats.md lists the facts.
func Fact(r *sim.Result, name string) (Span, error) {
	if field, subject, ok := strings.Cut(name, "("); ok {
		return toolFact(picture.LastMerge(r), field, strings.TrimSuffix(subject, ")"))
	}
	if call, field, ok := strings.Cut(name, "."); ok {
		n, err := strconv.Atoi(strings.TrimPrefix(call, "call"))
		if err != nil || n < 1 || n > len(r.Calls) {
			return Span{}, fmt.Errorf("the fact %q names no call of this run (valid: call1 to call%d)", text.Clip(name, 80), len(r.Calls))
		}
		fact, err := find("fact about a call", field, callFacts)
		if err != nil {
			return Span{}, err
		}
		return fact(r, &r.Calls[n-1]), nil
	}
	fact, err := find("fact", name, runFacts)
	if err != nil {
		return Span{}, err
	}
	return fact(r), nil
}

func find[F any](kind, name string, facts map[string]F) (F, error) {
	fact, ok := facts[name]
	if !ok {
		return fact, text.Unknown(kind, name, slices.Sorted(maps.Keys(facts)))
	}
	return fact, nil
}

var runFacts = map[string]func(*sim.Result) Span{
	"correctCalls":       func(r *sim.Result) Span { return number(r.Metrics.CorrectCalls) },
	"wrongCalls":         func(r *sim.Result) Span { return number(r.Metrics.WrongCalls) },
	"failedCalls":        func(r *sim.Result) Span { return number(r.Metrics.FailedCalls) },
	"amountAstray":       func(r *sim.Result) Span { return prose(r.Metrics.AmountAstray.In(r.Scenario.Currency)) },
	"collisionsDetected": func(r *sim.Result) Span { return number(r.Metrics.CollisionsDetected) },
	"toolsHidden":        func(r *sim.Result) Span { return number(r.Metrics.ToolsHidden) },
	"toolsVisible":       func(r *sim.Result) Span { return number(len(seen(picture.LastMerge(r)))) },
	"tokens":             func(r *sim.Result) Span { return number(picture.LastMerge(r).Tokens) },
	"sessionTokens":      func(r *sim.Result) Span { return number(r.SessionTokens) },
	"calls":              func(r *sim.Result) Span { return number(len(r.Calls)) },
	"threats":            func(r *sim.Result) Span { return number(len(r.Scenario.Threats)) },
	"wrongList":          func(r *sim.Result) Span { return callsThatAre(sim.Wrong, r) },
	"failedList":         func(r *sim.Result) Span { return callsThatAre(sim.Failed, r) },
	"discouragedNames":   func(r *sim.Result) Span { return namesThatBreak(r, true) },
	"refusedNames":       func(r *sim.Result) Span { return namesThatBreak(r, false) },
	"blame":              blame,
	"survivors":          survivors,
}

func prose(text string) Span { return Span{Text: text} }

func code(text string) Span { return Span{Kind: Code, Text: text} }

func number(n int) Span { return prose(text.Number(n)) }

// codeList names some things, or says "none".
func codeList(names []string, separator string) Span {
	if len(names) == 0 {
		return prose("none")
	}
	return code(strings.Join(names, separator))
}

func seen(m *sim.Merge) []*sim.Entry {
	return slices.DeleteFunc(slices.Clone(m.Entries), func(e *sim.Entry) bool { return !e.Status.Seen() })
}

func callsThatAre(outcome sim.Outcome, r *sim.Result) Span {
	var numbers []string
	for _, c := range r.Calls {
		if c.Outcome == outcome {
			numbers = append(numbers, strconv.Itoa(c.N))
		}
	}
	if len(numbers) == 0 {
		return prose("no call")
	}
	return prose(text.Pick(len(numbers), "call ", "calls ") + text.List(numbers))
}

// namesThatBreak lists the names that break MCP's advice, or else a model provider's rule.
func namesThatBreak(r *sim.Result, advice bool) Span {
	var names []string
	for _, e := range seen(picture.LastMerge(r)) {
		if slices.ContainsFunc(merge.CheckName(e.Name), func(b merge.Breach) bool { return b.Rule.Advice == advice }) {
			names = append(names, e.Name)
		}
	}
	return codeList(names, ", ")
}

// blame says whose doing the wrong calls are. One is the model's if the tool that it
// was meant for was there to be picked, under a name of its own, and else the host's.
func blame(r *sim.Result) Span {
	var host, model bool
	for i := range r.Calls {
		if c := &r.Calls[i]; c.Outcome == sim.Wrong {
			couldPick := slices.ContainsFunc(picture.MergeAtCall(r, c.N).Entries, func(e *sim.Entry) bool {
				return e.Ref == c.Meant && e.Status.Seen() && e.Name != c.Reached.Name
			})
			host, model = host || !couldPick, model || couldPick
		}
	}
	switch {
	case host && model:
		return prose("both")
	case host:
		return prose("host")
	case model:
		return prose("model")
	}
	return prose("nobody")
}

// survivors lists the defences that no threat of the scenario beats.
func survivors(r *sim.Result) Span {
	var names []string
	for _, d := range grid.All() {
		// A scenario's threats were checked when it was read, so they can all be played.
		if trials, err := d.AgainstThreats(r.Scenario); err == nil && !slices.ContainsFunc(trials, grid.Trial.Lost) {
			names = append(names, d.String())
		}
	}
	return codeList(names, "; ")
}
