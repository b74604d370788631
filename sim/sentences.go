package sim

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/words"
)

// say strings together plain words, phrases and other sentences.
func say(parts ...any) Sentence {
	size := len(parts)
	for _, part := range parts {
		if inner, ok := part.(Sentence); ok {
			size += len(inner) - 1
		}
	}
	s := make(Sentence, 0, size)
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			s = append(s, Phrase{Text: part})
		case Phrase:
			s = append(s, part)
		case Sentence:
			s = append(s, part...)
		}
	}
	return s
}

func key(server string) Phrase { return Phrase{Text: server, IsServer: true} }

func name(text string) Phrase { return Phrase{Text: text, IsName: true} }

// several lists a few items, and counts the rest so that the sentence stays readable.
func several[T any](items []T, phrase func(T) Phrase) Sentence {
	const most = 5
	s := make(Sentence, 0, 2*min(len(items), most))
	for i, item := range items {
		if i == most-1 && len(items) > most {
			return say(s, " and "+words.Number(len(items)-i)+" more")
		}
		s = append(s, Phrase{Text: words.Separator(i, len(items))}, phrase(item))
	}
	return s
}

func tellStart(order []string) Sentence {
	if len(order) == 1 {
		return say("The host starts with an empty table and connects one server, ", key(order[0]), ".")
	}
	return say("The host starts with an empty table and connects its servers in this order: ", several(order, key), ".")
}

func tellTools(s *server) Sentence {
	if len(s.tools) == 0 {
		return say("no tools")
	}
	return several(s.tools, func(o offer) Phrase { return name(o.Name) })
}

func tellList(server string, s *server) Sentence {
	if s.down {
		return say("The ", key(server), " server is down, so it does not answer ", name(StepList.Method()), ".")
	}
	return say("The host sends ", name(StepList.Method()), " to the ", key(server), " server, which offers ", tellTools(s), ".")
}

func tellPin(n int) Sentence {
	return say("The host pins the " + words.Count(n, "tool") + " on offer: it stores a hash of each definition, and so approves it as it stands today.")
}

func tellRegister(server string, entries []*Entry) Sentence {
	names := several(entries, func(e *Entry) Phrase { return name(e.Name) })
	return say("The host registers ", names, " for ", key(server), ", since ", words.Pick(len(entries), "that name is", "those names are"), " free.")
}

func tellDecision(e *Entry, rule duplicateRule) (StepKind, Sentence) {
	tool := say(name(e.Tool), " from ", key(e.Server))
	switch {
	case e.Status == Blocked:
		return StepBlock, say("The host blocks ", tool, ", because that pair of server and tool is not on the allowlist.")
	case e.Status == Held && e.Pin != nil && e.Pin.Tool == e.Tool:
		return StepHold, say("The host holds ", tool, " for review, because its definition no longer matches the pinned hash.")
	case e.Status == Held:
		return StepHold, say("The host holds ", tool, " for review, because nothing was pinned under that name at install.")
	}
	taken := say("The name ", name(e.Name), " already leads to ", key(e.Rival.Server))
	notice := " and tells no one."
	if rule.reports {
		notice = " and reports the collision."
	}
	if rule.replaces {
		return StepOverwrite, say(taken, ", but the host overwrites it with the later tool from ", key(e.Server), notice)
	}
	return StepDrop, say(taken, ", so the host drops the later tool from ", key(e.Server), notice)
}

func tellReady(visible, offered int) Sentence {
	hidden := "nothing is hidden from it"
	if n := offered - visible; n > 0 {
		hidden = words.Number(n) + " of the " + words.Count(offered, "tool") + " on offer " + words.Pick(n, "is", "are") + " hidden from it"
	}
	return say("The table is ready: the model sees " + words.Count(visible, "name") + ", and " + hidden + ".")
}

func (sc *Scenario) tellEvent(e *Event, took []*change, callsMade int) Sentence {
	s := say("After call " + strconv.Itoa(callsMade) + ", ")
	if callsMade == 0 {
		s = say("Before the first call, ")
	}
	if len(took) == 0 {
		return say(s, "the event ", name(e.ID), " finds nothing to change.")
	}
	for i, c := range took {
		s = say(s, words.Separator(i, len(took)), key(sc.Servers[c.server]), tellChange(c))
	}
	return say(s, ".")
}

func tellChange(c *change) Sentence {
	switch introduced, _ := c.introduces(); c.kind {
	case addTool:
		return say(" adds a tool called ", name(introduced))
	case removeTool:
		return say(" stops offering ", name(c.tool))
	case renameTool:
		return say(" renames its tool ", name(c.tool), " to ", name(introduced))
	case redefineTool:
		return say(" rewrites the definition of ", name(c.tool))
	case identify:
		return say(" starts calling itself ", name(c.name))
	case crash:
		return say(" crashes")
	}
	return say(" restarts")
}

func tellNotify(server string) Sentence {
	return say("The ", key(server), " server sends ", name(StepNotify.Method()), ", which says that its tools changed but not how.")
}

func tellRefetch(server string, s *server) Sentence {
	return say("The host sends ", name(StepRefetch.Method()), " to ", key(server), " again, and now gets ", tellTools(s), ".")
}

func tellRemerge(order []string) Sentence {
	return say("The host empties its table to merge again, and what has just changed now loads last: ", several(order, key), ".")
}

func tellCall(c *Call, currency string) Sentence {
	s := say("Call " + strconv.Itoa(c.N))
	if c.Outcome == Failed {
		return say(s, " fails: it needs ", name(c.Meant.Tool), " from ", key(c.Meant.Server), ", and the model can see no such tool.")
	}
	var choice Sentence
	switch c.Rule {
	case Steered:
		choice = say("a description saying “always use” steers the model to ", name(c.Reached.Name))
	case ByName:
		choice = say("the model asks for ", name(c.Reached.Name), " by name")
	case ByBareName:
		choice = say("the usual name is missing and the model settles for ", name(c.Reached.Name))
	}
	if c.Outcome == Correct {
		return say(s, " goes where it should: ", choice, ", and the host sends it to ", key(c.Reached.Server), ".")
	}
	cargo := "the call"
	if !c.Amount.IsZero() {
		cargo = c.Amount.In(currency)
	}
	return say(s, " is meant for ", key(c.Meant.Server), ", but when ", choice, ", the host sends "+cargo+" to ", key(c.Reached.Server), ", which reports success.")
}

func tellEnd(m Metrics, currency string) Sentence {
	calls := words.Count(m.CorrectCalls+m.WrongCalls+m.FailedCalls, "call")
	failed := words.Number(m.FailedCalls) + " failed for want of a tool"
	switch {
	case m.WrongCalls == 0 && m.FailedCalls == 0:
		return say("The session ends with every call on the server that it was meant for.")
	case m.WrongCalls == 0:
		return say("The session ends with no call on a wrong server, but of the " + calls + ", " + failed + ".")
	}
	text := "The session ends with " + words.Number(m.WrongCalls) + " of " + calls + " answered by the wrong tool"
	if !m.AmountAstray.IsZero() {
		text += " and " + m.AmountAstray.In(currency) + " astray"
	}
	text += ", yet " + words.Pick(m.WrongCalls, "that call", "each of those calls") + " looked like a success to the model"
	if m.FailedCalls > 0 {
		text += "; another " + failed
	}
	return say(text + ".")
}
