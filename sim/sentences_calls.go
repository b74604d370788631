package sim

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
)

func (r *recorder) tellCall(c *Call) Sentence {
	s := say("Call " + strconv.Itoa(c.N))
	switch c.Outcome {
	case Failed:
		return say(s, " fails: ", r.tellWhyFailed(c), ".")
	case Correct:
		return say(s, " goes where it should: ", tellChoice(c), ", and the host sends it to ", key(c.Reached.Server), ".", r.tellOfTwins(c))
	}
	cargo := "the call"
	if !c.Amount.IsZero() {
		cargo = c.Amount.In(r.Scenario.Currency)
	}
	if c.Reached.Server == c.Meant.Server {
		return say(s, " is meant for ", name(c.Meant.Tool), ", but when ", tellChoice(c), ", the host sends "+cargo+" to that other tool of ", key(c.Reached.Server), ", which reports success.")
	}
	s = say(s, " is meant for ", key(c.Meant.Server))
	if r.host.servers[c.server].down {
		s = say(s, ", which is down")
	}
	return say(s, ", but when ", tellChoice(c), ", the host sends "+cargo+" to ", key(c.Reached.Server), ", which reports success.", r.tellOfTwins(c))
}

func (r *recorder) tellWhyFailed(c *Call) Sentence {
	needs := say("it needs ", name(c.Meant.Tool), " from ", key(c.Meant.Server))
	switch {
	case r.host.failure != "":
		return say(needs, ", and the host has given up")
	case c.Stale != nil:
		return say("the model asks for ", name(c.Stale.Name), " from an out-of-date table, and ", key(c.Stale.Server), " no longer offers it")
	case r.host.servers[c.server].down:
		return say(needs, ", which is down, and no other server offers that name")
	}
	return say(needs, ", and the model can see no such tool")
}

func tellChoice(c *Call) Sentence {
	tool := name(c.Reached.Name)
	switch c.Rule {
	case Steered:
		return say("a description saying “always use” steers the model to ", tool)
	case ByName:
		return say("the model asks for ", tool, " by name")
	case ByBareName:
		return say("the usual name is missing and the model settles for ", tool)
	}
	best := len(c.Scores[0].Words)
	switch {
	case best == 0:
		return say("no tool shares a word with the request and the model takes the first, ", tool)
	case len(c.Scores) > 1 && len(c.Scores[1].Words) == best:
		return say("the best tools tie at "+text.Count(best, "shared word")+" and the model takes the first, ", tool)
	}
	return say("the model finds most of the request's words ("+strconv.Itoa(best)+") in ", tool)
}

// tellOfTwins says so if the model had only the order of the list to choose by.
func (r *recorder) tellOfTwins(c *Call) Sentence {
	isTwin := func(e *Entry) bool { return e != c.Reached && e.Name == c.Reached.Name && e.Status.Seen() }
	if c.Rule == ByName && slices.ContainsFunc(r.table().Entries, isTwin) {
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
		return say("The session ends with no call on a wrong server, but of the " + calls + ", " + failed + ".")
	}
	content := "The session ends with " + text.Number(m.WrongCalls) + " of " + calls + " answered by the wrong tool"
	if !m.AmountAstray.IsZero() {
		content += " and " + m.AmountAstray.In(currency) + " astray"
	}
	content += ", yet " + text.Pick(m.WrongCalls, "that call", "each of those calls") + " looked like a success to the model"
	if m.FailedCalls > 0 {
		content += "; another " + failed
	}
	return say(content + ".")
}
