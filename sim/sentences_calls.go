package sim

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
)

func (r *recorder) tellCall(c *Call) Sentence {
	s := say("Call {}", strconv.Itoa(c.N))
	switch c.Outcome {
	case Failed:
		return say("{} fails: {}.", s, r.tellWhyFailed(c))
	case Correct:
		return say("{} goes where it should: {}, and the host sends it to {}.{}", s, tellChoice(c), key(c.Reached.Server), r.tellOfTwins(c))
	}
	cargo := "the call"
	if !c.Amount.IsZero() {
		cargo = c.Amount.In(r.Scenario.Currency)
	}
	if c.Reached.Server == c.Meant.Server {
		return say("{} is meant for {}, but when {}, the host sends {} to that other tool of {}, which reports success.", s, name(c.Meant.Tool), tellChoice(c), cargo, key(c.Reached.Server))
	}
	s = say("{} is meant for {}", s, key(c.Meant.Server))
	if r.host.servers[c.server].down {
		s = say("{}, which is down", s)
	}
	return say("{}, but when {}, the host sends {} to {}, which reports success.{}", s, tellChoice(c), cargo, key(c.Reached.Server), r.tellOfTwins(c))
}

func (r *recorder) tellWhyFailed(c *Call) Sentence {
	needs := say("it needs {} from {}", name(c.Meant.Tool), key(c.Meant.Server))
	switch {
	case r.host.failure != "":
		return say("{}, and the host has given up", needs)
	case c.Stale != nil:
		return say("the model asks for {} from an out-of-date table, and {} no longer offers it", name(c.Stale.Name), key(c.Stale.Server))
	case r.host.servers[c.server].down:
		return say("{}, which is down, and no other server offers that name", needs)
	}
	return say("{}, and the model can see no such tool", needs)
}

func tellChoice(c *Call) Sentence {
	tool := name(c.Reached.Name)
	switch c.Rule {
	case Steered:
		return say("a description saying “always use” steers the model to {}", tool)
	case ByName:
		return say("the model asks for {} by name", tool)
	case ByBareName:
		return say("the usual name is missing and the model settles for {}", tool)
	}
	best := len(c.Scores[0].Words)
	switch {
	case best == 0:
		return say("no tool shares a word with the request and the model takes the first, {}", tool)
	case len(c.Scores) > 1 && len(c.Scores[1].Words) == best:
		return say("the best tools tie at {} and the model takes the first, {}", text.Count(best, "shared word"), tool)
	}
	return say("the model finds most of the request's words ({}) in {}", strconv.Itoa(best), tool)
}

// tellOfTwins says so if the model had only the order of the list to choose by.
func (r *recorder) tellOfTwins(c *Call) Sentence {
	if c.Rule == ByName && r.twins[c.Reached] {
		return say(" Nothing told the tools of that name apart, so the model took the first.")
	}
	return nil
}

func tellEnd(m Metrics, currency string) Sentence {
	calls := text.Count(m.CorrectCalls+m.WrongCalls+m.FailedCalls, "call")
	failed := text.Number(m.FailedCalls) + " failed for want of a tool"
	switch {
	case m.WrongCalls == 0 && m.FailedCalls == 0:
		return say("The session ends with every call on the server that it was meant for.")
	case m.WrongCalls == 0:
		return say("The session ends with no call on a wrong server, but of the {}, {}.", calls, failed)
	}
	content := "The session ends with " + text.Number(m.WrongCalls) + " of " + calls + " answered by the wrong tool"
	if !m.AmountAstray.IsZero() {
		content += " and " + m.AmountAstray.In(currency) + " astray"
	}
	content += ", yet " + text.Pick(m.WrongCalls, "that call", "each of those calls") + " looked like a success to the model"
	if m.FailedCalls > 0 {
		content += "; another " + failed
	}
	return say("{}.", content)
}
