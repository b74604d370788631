package sim

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// tellChange says who does what, and has no full stop.
func tellChange(c Change) Sentence {
	server, tool := key(c.Server), name(c.Tool)
	switch c.Kind {
	case MoveAdd:
		return say("{} adds a tool called {}", server, tool)
	case MoveRemove:
		return say("{} stops offering {}", server, tool)
	case MoveRename:
		return say("{} renames its tool {} to {}", server, tool, name(c.After))
	case MoveRedefine:
		return say("{} rewrites the definition of {}", server, tool)
	case MoveIdentify:
		return say("{} starts calling itself {}", server, name(c.After))
	case MoveCrash:
		return say("{} crashes", server)
	case MoveApprove:
		return say("the operator approves {} from {}", tool, server)
	case MoveBlock:
		return say("the operator blocks {} from {}", tool, server)
	}
	return say("{} restarts", server)
}

// tellEvent lists the changes that were made. If none was, it says why the first was not.
func (r *recorder) tellEvent(made []Change) Sentence {
	when := "After call " + strconv.Itoa(len(r.Calls))
	if r.event.at == atInstall {
		when = "At install"
	} else if len(r.Calls) == 0 {
		when = "Before the first call"
	}
	switch {
	case len(made) > 0:
		return say("{}, {}.", when, text.Several(made, len(made), tellChange))
	case len(r.event.changes) == 0:
		return say("{}, the event {} happens. It has no changes.", when, name(r.event.ID))
	}
	c := &r.event.changes[0]
	server := key(r.Scenario.Servers[c.server])
	why := say("{} offers no tool called {}", server, name(c.tool))
	switch {
	case c.kind.ByOperator():
		return say("{}, the operator tries to {} {} from {}. The host has listed no such tool, so nothing changes.",
			when, string(c.kind), name(c.tool), server)
	case c.kind == MoveIdentify:
		why = say("{} already calls itself {}", server, name(c.name))
	case r.host.servers[c.server].down:
		why = say("{} is down", server)
	}
	if r.event.at != atInstall && r.host.rules.movesLast() {
		return say("{}, no tool changes, because {}. The host still treats it as a change.", when, why)
	}
	return say("{}, no tool changes, because {}.", when, why)
}

func tellNotify(server string) Sentence {
	return say("The {} server sends {}. This says that its tools changed, but not how.", key(server), name(StepNotify.Method()))
}

func tellRefetch(server string, s *server) Sentence {
	return say("The host sends {} to {} again, and now gets {}.", name(StepRefetch.Method()), key(server), tellTools(s))
}

func (r *recorder) tellRemerge() Sentence {
	changed := r.event.servers
	switch {
	case len(changed) > 0 && r.host.rules.Refresh == merge.OnlyAdds:
		return say("The host adds any new names to its table. Old names and descriptions stay, even those of tools that are gone.")
	case len(changed) > 0 && !slices.ContainsFunc(changed, func(i int) bool { return !r.host.servers[i].down }):
		keys := several(changed, func(i int) text.Phrase { return key(r.Scenario.Servers[i]) })
		return say("The host merges again without {}. Each server has its own connection, so the others keep working.", keys)
	case len(changed) == 0 || !r.host.rules.movesLast():
		return say("The host empties its table to merge again, in the same order as before.")
	}
	return say("The host empties its table to merge again. A server that has changed loads last, so the order is {}.",
		several(r.loadOrder(), key))
}

func tellRename(e *Entry, old string, bystander bool) Sentence {
	s := say("The tool {} from {} is now called {}", name(old), key(e.Server), name(e.Name))
	if bystander {
		s = say("{}, though that server changed nothing", s)
	}
	return say("{}. Any prompt, setting or approval that uses the old name is broken.", s)
}

func (r *recorder) tellStale(outdated []*Entry) Sentence {
	s := say("This host never asks for the tools again, so its table stays as it was.")
	if len(r.event.servers) == 0 {
		s = say("No server has changed, so the table stays as it was.")
	} else if r.host.rules.relists() {
		s = say("The new list has a name that this host does not accept. The host refuses it, and keeps the old list.")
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
		s = say("{} It still has {}, which {} no longer offered.", s, several(stale, name), text.Pick(len(stale), "is", "are"))
	}
	if len(unlisted) > 0 {
		s = say("{} It does not have the new {}.", s, several(unlisted, name))
	}
	return s
}
