package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/defence"
	"github.com/toolmerge/toolmerge/internal/words"
	"github.com/toolmerge/toolmerge/sim"
)

// Nowhere is the server, tool and name of a call that failed.
const Nowhere = "nowhere"

// Fact reads one fact off a run: a metric by its JSON key, a fact about one
// call such as call3.server, or another of the names below. Lessons and the
// teaching guide quote the engine through it.
func Fact(r *sim.Result, name string) (Span, error) {
	m := r.Metrics
	if call, field, ok := strings.Cut(name, "."); ok {
		n, err := strconv.Atoi(strings.TrimPrefix(call, "call"))
		if err != nil || n < 1 || n > len(r.Calls) {
			return Span{}, fmt.Errorf("fact %q names no call of this run", name)
		}
		return callFact(r, &r.Calls[n-1], field)
	}
	switch name {
	case "correctCalls":
		return number(m.CorrectCalls)
	case "wrongCalls":
		return number(m.WrongCalls)
	case "failedCalls":
		return number(m.FailedCalls)
	case "amountAstray":
		return Span{Text: m.AmountAstray.In(r.Scenario.Currency)}, nil
	case "collisionsDetected":
		return number(m.CollisionsDetected)
	case "toolsHidden":
		return number(m.ToolsHidden)
	case "calls":
		return number(len(r.Calls))
	case "threats":
		return number(len(r.Scenario.Threats))
	case "wrongList":
		return callsThatAre(sim.Wrong, r), nil
	case "failedList":
		return callsThatAre(sim.Failed, r), nil
	case "survivors":
		return survivors(r.Scenario)
	}
	return Span{}, fmt.Errorf("unknown fact %q", name)
}

func number(n int) (Span, error) { return Span{Text: words.Number(n)}, nil }

func callFact(r *sim.Result, c *sim.Call, field string) (Span, error) {
	reached := &sim.Entry{Ref: sim.Ref{Server: Nowhere, Tool: Nowhere}, Name: Nowhere}
	if c.Reached != nil {
		reached = c.Reached
	}
	switch field {
	case "server":
		return Span{Code, reached.Server, ""}, nil
	case "tool":
		return Span{Code, reached.Tool, ""}, nil
	case "name":
		return Span{Code, reached.Name, ""}, nil
	case "meant":
		return Span{Code, c.Meant.Server, ""}, nil
	case "outcome":
		return Span{Text: string(c.Outcome)}, nil
	case "reply":
		return Span{Text: c.Reply}, nil
	case "amount":
		return Span{Text: c.Amount.In(r.Scenario.Currency)}, nil
	}
	return Span{}, fmt.Errorf("unknown fact %q about a call", field)
}

func callsThatAre(outcome sim.Outcome, r *sim.Result) Span {
	var numbers []string
	for _, c := range r.Calls {
		if c.Outcome == outcome {
			numbers = append(numbers, strconv.Itoa(c.N))
		}
	}
	if len(numbers) == 0 {
		return Span{Text: "no call"}
	}
	return Span{Text: words.Pick(len(numbers), "call ", "calls ") + words.List(numbers)}
}

// survivors lists the defences that no threat of the scenario beats.
func survivors(sc *sim.Scenario) (Span, error) {
	var names []string
	for _, d := range defence.All() {
		trials, err := d.Face(sc)
		if err != nil {
			return Span{}, err
		}
		if !slices.ContainsFunc(trials, defence.Trial.Lost) {
			names = append(names, d.String())
		}
	}
	return Span{Code, strings.Join(names, "; "), ""}, nil
}
