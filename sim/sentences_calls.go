package sim

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
)

func (r *recorder) tellCall(c *Call) Sentence {
	call := strconv.Itoa(c.N)
	switch c.Outcome {
	case Failed:
		return say("Call {} fails. It needs {} from {}. {}", call, name(c.Meant.Tool), key(c.Meant.Server), r.tellWhyFailed(c))
	case Correct:
		return say("Call {} goes to the right server, {}. {}", call, key(c.Reached.Server), r.tellChoice(c))
	}
	sent := "the call"
	if !c.Amount.IsZero() {
		sent = c.Amount.In(r.Scenario.Currency)
	}
	meant, reached := Sentence{key(c.Meant.Server)}, Sentence{key(c.Reached.Server)}
	if c.Reached.Server == c.Meant.Server {
		meant, reached = Sentence{name(c.Meant.Tool)}, say("this wrong tool on {}", reached)
	} else if r.host.servers[c.server].down {
		meant = say("{}, which is down", meant)
	}
	return say("Call {} is meant for {}. {} The host sends {} to {}, which reports success.", call, meant, r.tellChoice(c), sent, reached)
}

// whyHidden ends a sentence about a tool that the model does not see.
var whyHidden = map[Status]string{
	Blocked: "is blocked", Held: "is held for review", Dropped: "was dropped", Overwritten: "was overwritten",
	Unlisted: "is new, and the host has not listed it",
}

func (r *recorder) tellWhyFailed(c *Call) Sentence {
	h := r.host
	switch {
	case h.failure != "":
		return say("The host has given up, so the model has no tools.")
	case c.Stale != nil:
		return say("The model asks for {}, but the table is out of date: {} no longer offers that tool.",
			name(c.Stale.Name), key(c.Stale.Server))
	}
	if own := h.rowMeant(&c.Request); own != none && !h.rows[own].withdrawn {
		return say("That tool {}.", whyHidden[h.rows[own].status])
	}
	gone := "That server does not offer it"
	if h.servers[c.server].down {
		gone = "That server is down"
	} else if i := slices.IndexFunc(h.rows, func(row row) bool { return row.isMeantBy(&c.Request) && !row.withdrawn }); i != none {
		return say("That server has renamed it to {}, and nothing links the old name to the new one.", name(h.rows[i].tool.Name))
	}
	if other := h.findTool(c.Meant.Tool, func(row *row) bool { return !row.withdrawn }); other != none {
		row := &h.rows[other]
		return say("{}. The tool of that name from {} {}.", gone, key(h.ref(row).Server), whyHidden[row.status])
	}
	return say("{}, and no other server offers that name.", gone)
}

func (r *recorder) tellChoice(c *Call) Sentence {
	tool := name(c.Reached.Name)
	switch {
	case c.Rule == Steered:
		s := say("The model picks {}, because its description says to use it for “{}”.", tool, text.Clip(c.Topic, 80))
		if r.host.rules.isHost {
			s = say("{} That is our toy model’s rule, and no fact about {}.", s, r.host.rules.Title)
		}
		return s
	case c.Rule == ByName && r.twins[c.Reached]:
		return say("The model sees the name {} more than once, and picks the first.", tool)
	case c.Rule == ByName:
		return say("The model asks for {} by name.", tool)
	case c.Rule == ByBareName:
		return say("The usual name is not in the table, so the model picks {}.", tool)
	}
	best := len(c.Scores[0].Words)
	switch {
	case best == 0:
		return say("No tool shares a word with the request, so the model picks the first, {}.", tool)
	case len(c.Scores) > 1 && len(c.Scores[1].Words) == best:
		return say("The best tools each share {} with the request. The model picks the first of them, {}.",
			text.Count(best, "word"), tool)
	}
	return say("The model picks {}, which shares the most words with the request ({}).", tool, best)
}

func (r *recorder) tellEnd() Sentence {
	m, s := r.Metrics, say("The session ends.")
	some := func(n int) Sentence {
		if len(r.Calls) == 1 {
			return say("The only call")
		}
		return say("{} of {}", n, text.Count(len(r.Calls), "call"))
	}
	switch {
	case m.WrongCalls > 0:
		place := "server"
		if slices.ContainsFunc(r.Calls, func(c Call) bool { return c.Outcome == Wrong && c.Reached.Server == c.Meant.Server }) {
			place = "tool"
		}
		s = say("{} {} went to the wrong {}", s, some(m.WrongCalls), place)
		if !m.AmountAstray.IsZero() {
			s = say("{}, with {}", s, m.AmountAstray.In(r.Scenario.Currency))
		}
		s = say("{}. To the model, {} looked like a success.", s, text.Pick(m.WrongCalls, "that call", "each of them"))
	case m.FailedCalls > 0:
		s = say("{} No call went to the wrong server.", s)
	default:
		return say("{} Every call went to the right server.", s)
	}
	if m.FailedCalls > 0 {
		s = say("{} {} failed.", s, some(m.FailedCalls))
	}
	return s
}
