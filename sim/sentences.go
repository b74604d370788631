package sim

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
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
			return say(s, " and "+text.Number(len(items)-i)+" more")
		}
		s = append(s, Phrase{Text: text.Separator(i, len(items))}, phrase(item))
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
	return several(s.tools, func(o *offer) Phrase { return name(o.Name) })
}

func tellList(server string, s *server) Sentence {
	if s.down {
		return say("The ", key(server), " server is down, so it does not answer ", name(StepList.Method()), ".")
	}
	return say("The host sends ", name(StepList.Method()), " to the ", key(server), " server, which offers ", tellTools(s), ".")
}

func tellPin(n int) Sentence {
	return say("The host pins the " + text.Count(n, "tool") + " on offer: it stores a hash of each definition, and so approves it as it stands today.")
}

func tellRegister(server string, entries []*Entry) Sentence {
	names := several(entries, func(e *Entry) Phrase { return name(e.Name) })
	return say("The host registers ", names, " for ", key(server), ", since ", text.Pick(len(entries), "that name is", "those names are"), " free.")
}

func tellDecision(e *Entry, reported bool) (StepKind, Sentence) {
	tool := say(name(e.Tool), " from ", key(e.Server))
	switch {
	case e.Status == Blocked:
		return StepBlock, say("The host blocks ", tool, ", because that pair of server and tool is not on the allowlist.")
	case e.Status == Held && e.Pin != nil && e.Pin.Tool == e.Tool:
		return StepHold, say("The host holds ", tool, " for review, because its definition no longer matches the pinned hash.")
	case e.Status == Held:
		return StepHold, say("The host holds ", tool, " for review, because nothing was pinned under that name at install.")
	case e.Rival == nil && (e.Status.Seen() || e.ReplacedBy != nil):
		return StepRegister, say("The host registers ", tool, ", for all that is known: "+e.Reason+".")
	case e.Rival == nil:
		return StepDrop, say("The model does not get ", tool, ": "+e.Reason+".")
	}
	taken := say("The name ", name(e.Name), " already leads to ", key(e.Rival.Server))
	notice := " and tells no one."
	if reported {
		notice = " and reports the collision."
	}
	switch {
	case e.Rival.ReplacedBy == e:
		return StepOverwrite, say(taken, ", but the host overwrites it with the later tool from ", key(e.Server), notice)
	case e.Status.Seen():
		return StepKeep, say(taken, ", and the host lists the one from ", key(e.Server), " too, so the model sees that name again.")
	}
	return StepDrop, say(taken, ", so the host drops the later tool from ", key(e.Server), notice)
}

func tellReady(m *Merge, hidden int) Sentence {
	seen, offered := 0, 0
	for _, e := range m.Entries {
		if e.Status.Seen() {
			seen++
		}
		if !e.Withdrawn {
			offered++
		}
	}
	rest := "nothing is hidden from it"
	if hidden > 0 {
		rest = text.Number(hidden) + " of the " + text.Count(offered, "tool") + " on offer " + text.Pick(hidden, "is", "are") + " hidden from it"
	}
	return say("The table is ready: the model sees " + text.Count(seen, "name") + ", and " + rest + ".")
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
		s = say(s, text.Separator(i, len(took)), key(sc.Servers[c.server]), tellChange(c))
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

func (r *recorder) tellRemerge() Sentence {
	down := slices.DeleteFunc(slices.Clone(r.event.servers), func(i int) bool { return !r.host.servers[i].down })
	switch {
	case len(down) == len(r.event.servers) && len(down) > 0:
		keys := several(down, func(i int) Phrase { return key(r.Scenario.Servers[i]) })
		return say("The host merges again without ", keys, ". Each server has a connection of its own, so any other carries on.")
	case !r.host.rules.refresh.movesLast:
		return say("The host empties its table to merge again, in the same order as before.")
	}
	return say("The host empties its table to merge again, and what has just changed now loads last: ", several(r.loadOrder(), key), ".")
}

func tellRename(e *Entry, old string, bystander bool) Sentence {
	s := say("The tool ", name(old), " from ", key(e.Server), " is now called ", name(e.Name))
	if bystander {
		s = say(s, ", though that server changed nothing")
	}
	return say(s, ". Any prompt, setting or approval that uses the old name is broken.")
}

func tellFailure(why string, already bool) Sentence {
	if already {
		return say("The host has given up already, so the model still has no tools.")
	}
	return say("The host gives up, and the model gets no tools at all: " + why + ".")
}

func tellStale(outdated []*Entry, refused bool) Sentence {
	s := say("This host never lists again, so its table stays as it was")
	if refused {
		s = say("The new list would clash, so the host refuses it and keeps the old one")
	}
	var stale, unlisted []string
	for _, e := range outdated {
		if e.Status == Stale {
			stale = append(stale, e.Name)
		} else {
			unlisted = append(unlisted, e.Tool)
		}
	}
	if len(stale) > 0 {
		s = say(s, "; it still has ", several(stale, name), ", no longer on offer")
	}
	if len(unlisted) > 0 {
		s = say(s, "; it lacks the new ", several(unlisted, name))
	}
	return say(s, ".")
}
