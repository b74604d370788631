package sim

import (
	"github.com/toolmerge/toolmerge/internal/text"
)

func say(format string, values ...any) Sentence { return text.Say(format, values...) }

func key(server string) text.Phrase { return text.Phrase{Text: server, IsServer: true} }

func name(name string) text.Phrase { return text.Phrase{Text: name, IsName: true} }

// several lists five items, or four and a count of the rest, so that a sentence stays readable.
func several[T any](items []T, phrase func(T) text.Phrase) Sentence {
	const most = 5
	shown := min(len(items), most)
	list := make(Sentence, 0, 2*shown)
	for i, item := range items[:shown] {
		if i > 0 {
			list = append(list, text.Phrase{Text: text.Separator(i, shown)})
		}
		list = append(list, phrase(item))
	}
	if len(items) > most {
		list[len(list)-1] = text.Phrase{Text: text.Number(len(items)-(most-1)) + " more"}
	}
	return list
}

func tellStart(order []string) Sentence {
	if len(order) == 1 {
		return say("The host starts with an empty table. It connects one server, {}.", key(order[0]))
	}
	return say("The host starts with an empty table. It connects its servers in this order: {}.", several(order, key))
}

func tellTools(s *server) Sentence {
	if len(s.tools) == 0 {
		return say("no tools")
	}
	return several(s.tools, func(o *offer) text.Phrase { return name(o.Name) })
}

func tellList(server string, s *server) Sentence {
	if s.down {
		return say("The {} server is down, so it does not answer {}.", key(server), name(StepList.Method()))
	}
	return say("The host sends {} to the {} server, which offers {}.", name(StepList.Method()), key(server), tellTools(s))
}

func tellPin(n int) Sentence {
	return say("The host pins {}: it stores a hash of each definition. This approves every tool as it is now.", text.Count(n, "tool"))
}

func tellRegister(server string, entries []*Entry) Sentence {
	names := several(entries, func(e *Entry) text.Phrase { return name(e.Name) })
	return say("The host registers {} for {}. {} free.", names, key(server), text.Pick(len(entries), "That name is", "Those names are"))
}

func tellDecision(e *Entry, reported bool) (StepKind, Sentence) {
	tool := say("{} from {}", name(e.Tool), key(e.Server))
	switch {
	case e.BlockedByOperator:
		return StepBlock, say("The host blocks {}, because the operator said so.", tool)
	case e.Status == Blocked:
		return StepBlock, say("The host blocks {}, because it is not on the allowlist.", tool)
	case e.Status == Held && e.Pin != nil && e.Pin.Tool == e.Tool:
		return StepHold, say("The host holds {} for review, because its definition no longer matches the pinned hash.", tool)
	case e.Status == Held:
		return StepHold, say("The host holds {} for review, because no tool of that name was pinned.", tool)
	case e.Rival == nil && e.sharedName != "":
		return StepRegister, say("The name {} would lead to more than one tool. The host reports that, and registers {} as {}.",
			name(e.sharedName), tool, name(e.Name))
	case e.Rival == nil && (e.Status.Seen() || e.ReplacedBy != nil):
		return StepRegister, say("The host probably registers {}, but this is not certain: {}.", tool, e.Reason)
	case e.Rival == nil:
		return StepDrop, say("The model does not get {}: {}.", tool, e.Reason)
	}
	taken := say("The name {} already leads to {}", name(e.Name), key(e.Rival.Server))
	notice := "and tells no one"
	if reported {
		notice = "and reports the collision"
	}
	switch {
	case e.Rival.ReplacedBy == e:
		return StepOverwrite, say("{}. The host overwrites it with the tool from {}, {}.", taken, key(e.Server), notice)
	case e.Status.Seen():
		return StepKeep, say("{}. The host also keeps the tool from {}, so the model sees that name again.", taken, key(e.Server))
	}
	return StepDrop, say("{}. The host drops the tool from {}, {}.", taken, key(e.Server), notice)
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
	rest := say("No tool is hidden from it")
	if hidden > 0 {
		rest = say("{} of the servers’ {} {} hidden from it", hidden, text.Count(offered, "tool"), text.Pick(hidden, "is", "are"))
	}
	return say("The table is ready. The model sees {}. {}.", text.Count(seen, "name"), rest)
}

func tellFailure(why string, already bool) Sentence {
	if already {
		return say("The host has given up already, so the model still has no tools.")
	}
	return say("The host gives up, because {}. The model gets no tools at all.", why)
}
