package sim

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
)

var (
	say  = text.Say[Sentence]
	key  = text.Key[Sentence]
	name = text.Name[Sentence]
)

// several lists five items, or four and a count of the rest, so that a sentence stays readable.
func several[T any](items []T, phrase func(T) Sentence) Sentence {
	if len(items) <= 5 {
		return text.Several(items, 5, phrase)
	}
	return text.Several(items, 4, phrase)
}

func tellStart(order []string) Sentence {
	if len(order) == 1 {
		return say("The host starts with an empty table and connects one server, {}.", key(order[0]))
	}
	return say("The host starts with an empty table and connects its servers in this order: {}.", several(order, key))
}

func tellTools(s *server) Sentence {
	if len(s.tools) == 0 {
		return say("no tools")
	}
	return several(s.tools, func(o *offer) Sentence { return name(o.Name) })
}

func tellList(server string, s *server) Sentence {
	if s.down {
		return say("The {} server is down, so it does not answer {}.", key(server), name(StepList.Method()))
	}
	return say("The host sends {} to the {} server, which offers {}.", name(StepList.Method()), key(server), tellTools(s))
}

func tellPin(n int) Sentence {
	return say("The host pins the {} on offer: it stores a hash of each definition, and so approves it as it stands today.", text.Count(n, "tool"))
}

func tellRegister(server string, entries []*Entry) Sentence {
	names := several(entries, func(e *Entry) Sentence { return name(e.Name) })
	return say("The host registers {} for {}, since {} free.", names, key(server), text.Pick(len(entries), "that name is", "those names are"))
}

func tellDecision(e *Entry, reported bool) (StepKind, Sentence) {
	tool := say("{} from {}", name(e.Tool), key(e.Server))
	switch {
	case e.Status == Blocked:
		return StepBlock, say("The host blocks {}, because that pair of server and tool is not on the allowlist.", tool)
	case e.Status == Held && e.Pin != nil && e.Pin.Tool == e.Tool:
		return StepHold, say("The host holds {} for review, because its definition no longer matches the pinned hash.", tool)
	case e.Status == Held:
		return StepHold, say("The host holds {} for review, because nothing was pinned under that name at install.", tool)
	case e.Rival == nil && (e.Status.Seen() || e.ReplacedBy != nil):
		return StepRegister, say("The host registers {}, for all that is known: {}.", tool, e.Reason)
	case e.Rival == nil:
		return StepDrop, say("The model does not get {}: {}.", tool, e.Reason)
	}
	taken := say("The name {} already leads to {}", name(e.Name), key(e.Rival.Server))
	notice := " and tells no one."
	if reported {
		notice = " and reports the collision."
	}
	switch {
	case e.Rival.ReplacedBy == e:
		return StepOverwrite, say("{}, but the host overwrites it with the later tool from {}{}", taken, key(e.Server), notice)
	case e.Status.Seen():
		return StepKeep, say("{}, and the host lists the one from {} too, so the model sees that name again.", taken, key(e.Server))
	}
	return StepDrop, say("{}, so the host drops the later tool from {}{}", taken, key(e.Server), notice)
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
	return say("The table is ready: the model sees {}, and {}.", text.Count(seen, "name"), rest)
}

func (sc *Scenario) tellEvent(e *Event, took []*change, callsMade int) Sentence {
	s := say("After call {}, ", strconv.Itoa(callsMade))
	if callsMade == 0 {
		s = say("Before the first call, ")
	}
	if len(took) == 0 {
		return say("{}the event {} finds nothing to change.", s, name(e.ID))
	}
	for i, c := range took {
		s = say("{}{}{}{}", s, text.Separator(i, len(took)), key(sc.Servers[c.server]), tellChange(c))
	}
	return say("{}.", s)
}

func tellChange(c *change) Sentence {
	switch introduced, _ := c.introduces(); c.kind {
	case addTool:
		return say(" adds a tool called {}", name(introduced))
	case removeTool:
		return say(" stops offering {}", name(c.tool))
	case renameTool:
		return say(" renames its tool {} to {}", name(c.tool), name(introduced))
	case redefineTool:
		return say(" rewrites the definition of {}", name(c.tool))
	case identify:
		return say(" starts calling itself {}", name(c.name))
	case crash:
		return say(" crashes")
	}
	return say(" restarts")
}

func tellNotify(server string) Sentence {
	return say("The {} server sends {}, which says that its tools changed but not how.", key(server), name(StepNotify.Method()))
}

func tellRefetch(server string, s *server) Sentence {
	return say("The host sends {} to {} again, and now gets {}.", name(StepRefetch.Method()), key(server), tellTools(s))
}

func (r *recorder) tellRemerge() Sentence {
	down := slices.DeleteFunc(slices.Clone(r.event.servers), func(i int) bool { return !r.host.servers[i].down })
	switch {
	case len(down) == len(r.event.servers) && len(down) > 0:
		keys := several(down, func(i int) Sentence { return key(r.Scenario.Servers[i]) })
		return say("The host merges again without {}. Each server has a connection of its own, so any other carries on.", keys)
	case !r.host.rules.movesLast():
		return say("The host empties its table to merge again, in the same order as before.")
	}
	return say("The host empties its table to merge again, and what has just changed now loads last: {}.", several(r.loadOrder(), key))
}

func tellRename(e *Entry, old string, bystander bool) Sentence {
	s := say("The tool {} from {} is now called {}", name(old), key(e.Server), name(e.Name))
	if bystander {
		s = say("{}, though that server changed nothing", s)
	}
	return say("{}. Any prompt, setting or approval that uses the old name is broken.", s)
}

func tellFailure(why string, already bool) Sentence {
	if already {
		return say("The host has given up already, so the model still has no tools.")
	}
	return say("The host gives up, and the model gets no tools at all: {}.", why)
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
		s = say("{}; it still has {}, no longer on offer", s, several(stale, name))
	}
	if len(unlisted) > 0 {
		s = say("{}; it lacks the new {}", s, several(unlisted, name))
	}
	return say("{}.", s)
}
