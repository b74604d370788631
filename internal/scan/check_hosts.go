package scan

import (
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

func (s *scan) checkHost() {
	o := s.host
	if o == nil {
		return
	}
	for _, collision := range o.collisions {
		if !s.spelledAlike(collision) {
			s.add(mergedByHost, collision, "{} get one name.", s.list(collision)).Details = o.fates(collision)
		}
	}
	reason := func(t int) text.Sentence { return say("{}: {}.", Name(o.givenName(t)), o.Entries[t].Reason) }
	for _, builtIn := range s.together(builtInName, s.where(func(t int) bool { return o.Entries[t].Rival == merge.BuiltIn })) {
		verb := text.Pick(len(builtIn), "collides", "collide")
		f := s.add(builtInName, builtIn, "Under {}, {} {} with a built-in tool.", o.Rule(), s.list(builtIn), verb)
		f.Details = details(builtIn, reason)
		if o.LoadFails {
			f.Message = say("{} The load fails.", f.Message)
		}
	}
	unread := s.where(func(t int) bool { return o.Entries[t].Cause == merge.Unread })
	refused := s.where(func(t int) bool { return isRefusal(o.Entries[t].Cause) && o.Entries[t].Cause != merge.Unread })
	for _, group := range append(s.byServer(refusedByHost, refused), s.byServer(refusedByHost, unread)...) {
		f := s.add(refusedByHost, group, "Under {}, the model does not get {}.", o.Rule(), s.list(group))
		f.Details = details(group, reason)
		if o.Entries[group[0]].Cause == merge.Unread {
			f.Advice = "Ask the server's author to list all its tools in one page, or use a host that reads every page."
			f.isUnread = true
		}
		if o.Entries[group[0]].Cause == merge.BadKey {
			f.Details = []text.Sentence{say("{}: {}.", Key(s.keyOf(group[0])), o.Entries[group[0]].Reason)}
		}
	}
}

func isRefusal(c merge.Cause) bool {
	return c == merge.TooLong || c == merge.BadKey || c == merge.BadName || c == merge.EmptyName || c == merge.Unread
}

// checkAllHosts stands in for checkHost when the host is not known.
func (s *scan) checkAllHosts() {
	if s.Host != nil || s.ignores(mergedSomewhere) {
		return
	}
	var ids []string
	var verdicts []text.Sentence
	affected := map[sim.Ref]bool{}
	withoutApps := s.inventory
	if set := hideAppTools(s.set); set != s.set {
		withoutApps = newInventory(set.Servers)
	}
	profiles := merge.All()
	var merger merge.Merger
	for i, profile := range profiles {
		s.Progress(atAllHosts + (1-atAllHosts)*float64(i)/float64(len(profiles)))
		v := s.inventory
		if profile.HidesAppTools {
			v = withoutApps
		}
		merger.Merge(profile, v.offersInPages())
		o := v.outcome(profile, merger.Table)
		if o.Harmless() {
			continue
		}
		ids, verdicts = append(ids, profile.ID), append(verdicts, say("{}: {}.", o.Rule(), o.Verdict()))
		for t := range o.Entries {
			if e := &o.Entries[t]; e.Cause != "" && e.Cause != merge.Bystander {
				affected[v.ref(t)] = true
				if e.Rival >= 0 {
					affected[v.ref(e.Rival)] = true
				}
			}
		}
	}
	if len(ids) > 0 {
		tools := s.where(func(t int) bool { return affected[s.ref(t)] })
		s.add(mergedSomewhere, tools, "Under {}, names would merge or tools be lost. That affects {}, on {}.",
			text.List(ids), text.Count(len(tools), "tool"), several(s.keys(tools), Key)).Details = verdicts
	}
}
