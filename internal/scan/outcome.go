package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// An Outcome is what one host would do with the servers.
type Outcome struct {
	Profile *merge.Profile
	merge.Table
	// Lost counts the tools that the model does not get, or cannot reach.
	Lost int
	// OverCap means that the model would get more tools than the host sends in one request.
	OverCap bool

	*inventory
	// collisions has the groups of tools that want one name, and collisionOf finds a tool's.
	collisions  [][]int
	collisionOf map[int]int
	// told keeps each collision's sentence, since one long collision can touch every finding.
	told []text.Sentence
}

// unreachable is a scan's status for a tool that is [merge.Entry.Shadowed]. To its user, that is as good as lost.
const unreachable merge.Status = "unreachable"

// Under is what another host would do with the same servers.
func (r *Report) Under(host *merge.Profile) *Outcome { return r.inventoryFor(host).under(host) }

func (v *inventory) under(host *merge.Profile) *Outcome {
	if host == nil {
		return nil
	}
	// The offers have only names, so add what a host's rules on schemas need.
	lists := v.offersInPages()
	if host.Schemas != nil {
		for _, f := range v.allFlaws() {
			t := v.tools[f.tool]
			lists[t.server].Faults = append(lists[t.server].Faults, merge.ToolFault{Tool: t.position, Fault: f.Fault})
		}
	}
	for i, s := range v.servers {
		lists[i].Rejected = v.fatalWithheld(host, s) != nil
	}
	o := v.outcome(host, host.Merge(lists))
	o.OverCap = host.MaxTools > 0 && len(o.Entries)-o.Lost > host.MaxTools
	return o
}

// offersInPages is a copy of the offers that says which tools came after a first page.
func (v *inventory) offersInPages() []merge.Server {
	lists := slices.Clone(v.offers)
	for i, s := range v.servers {
		lists[i].LaterPages = s.LaterPages()
	}
	return lists
}

func (v *inventory) outcome(host *merge.Profile, table merge.Table) *Outcome {
	o := &Outcome{Profile: host, Table: table, inventory: v, collisionOf: map[int]int{}}
	var colliding []int
	for t := range o.Entries {
		e := &o.Entries[t]
		if e.Shadowed && e.Status == merge.Visible {
			e.Status = unreachable
		}
		if e.Status != merge.Visible {
			o.Lost++
		}
		if e.Rival >= 0 {
			colliding = append(colliding, t, e.Rival)
		}
	}
	slices.Sort(colliding)
	o.collisions = partition(slices.Compact(colliding), func(t int) string {
		if rival := o.Entries[t].Rival; rival >= 0 {
			t = rival
		}
		return strings.TrimSpace(o.givenName(t)) // one host trims names to compare them
	})
	o.told = make([]text.Sentence, len(o.collisions))
	for i, collision := range o.collisions {
		for _, t := range collision {
			o.collisionOf[t] = i
		}
	}
	return o
}

// Ref names the tool behind Entries[i].
func (o *Outcome) Ref(i int) sim.Ref { return o.ref(i) }

// Contenders lists the tools of which any may get the name of Entries[i]. If that is certain, it is only i.
func (o *Outcome) Contenders(i int) []int {
	if at, collides := o.collisionOf[i]; collides && o.Entries[i].Uncertain && o.Entries[o.collisions[at][0]].Uncertain {
		return o.collisions[at]
	}
	return []int{i}
}

// Shared counts the names that more than one tool wants.
func (o *Outcome) Shared() int { return len(o.collisions) }

// Harmless reports whether the model gets every tool, each under a name of its own.
func (o *Outcome) Harmless() bool {
	return !o.OverCap && !o.hasEntry(func(e *merge.Entry) bool { return e.Cause != "" })
}

func (o *Outcome) hasEntry(test func(*merge.Entry) bool) bool {
	for i := range o.Entries {
		if test(&o.Entries[i]) {
			return true
		}
	}
	return false
}

// Verdict sums the outcome up, in words that can follow a colon.
func (o *Outcome) Verdict() string {
	switch {
	case o.LoadFails:
		return "the load fails, because " + text.Clip(o.Why, 3*longestQuote)
	case len(o.Entries) == 0:
		return "there is no tool to check"
	case o.Harmless():
		return "every tool gets a name of its own"
	}
	var parts []string
	if n := o.Shared(); n > 0 {
		parts = append(parts, text.Count(n, "name")+text.Pick(n, " collides", " collide"))
	}
	switch {
	case o.hasEntry(func(e *merge.Entry) bool { return e.Raced }):
		parts = append(parts, text.Count(o.Lost, "tool")+text.Pick(o.Lost, " is lost", " are lost"), "timing picks the winner")
	case o.hasEntry(func(e *merge.Entry) bool { return e.Uncertain }):
		parts = append(parts, "which tools stay is not known")
	case o.Lost > 0:
		parts = append(parts, text.Count(o.Lost, "tool")+text.Pick(o.Lost, " is lost", " are lost"))
	case len(parts) > 0:
		parts = append(parts, "the duplicates are sent to the model")
	case o.hasEntry(func(e *merge.Entry) bool { return e.Rival == merge.BuiltIn }):
		parts = append(parts, "a tool has the name of one of the host's own")
	}
	if o.hasEntry(func(e *merge.Entry) bool { return e.Cause == merge.BadSchema }) {
		parts = append(parts, "a schema is refused")
	}
	if o.OverCap {
		parts = append(parts, text.Count(len(o.Entries)-o.Lost, "tool")+" pass the cap of "+text.Number(o.Profile.MaxTools)+" for one request")
	}
	return text.List(parts)
}

func (o *Outcome) givenName(t int) string { return o.Entries[t].Name }

// keepsApart reports whether no two servers' tools in a group get names that
// are equal in some form. Without a host, nothing is kept apart.
func (o *Outcome) keepsApart(group []int, form func(string) string) bool {
	return o != nil && !slices.ContainsFunc(partition(group, func(t int) string { return form(o.givenName(t)) }), o.spansServers)
}

// resolves reports whether the host settles every collision among some namesakes.
func (o *Outcome) resolves(namesakes []int) bool {
	return o.keepsApart(namesakes, strings.TrimSpace) && (o.spelledAlike(namesakes) || o.keepsApart(namesakes, fold))
}

// usesKey reports whether the host builds a server's names from its key.
func (o *Outcome) usesKey(s *catalog.Server) bool {
	return !o.Profile.ReadsServerInfo || s.Info == catalog.ServerInfo{}
}

// Rule names the host and its way of naming.
func (o *Outcome) Rule() string {
	if o.Profile.Pattern == "TOOL" {
		return o.Profile.ID + " (no prefix)"
	}
	return o.Profile.ID + " (" + o.Profile.Pattern + ")"
}

// fates says what becomes of the names that a group's tools contend for.
func (o *Outcome) fates(group []int) []text.Sentence {
	if o == nil {
		return nil
	}
	var collisions []int
	for _, t := range group {
		if collision, ok := o.collisionOf[t]; ok {
			collisions = append(collisions, collision)
		}
	}
	slices.Sort(collisions)
	return details(slices.Compact(collisions), func(i int) text.Sentence {
		if o.told[i] == nil {
			collision := o.collisions[i]
			o.told[i] = say("Under {}, {} tools are named {}: {}.", o.Rule(), len(collision), Name(o.givenName(collision[0])), o.fate(collision))
		}
		return o.told[i]
	})
}

func (o *Outcome) fate(collision []int) text.Sentence {
	if o.LoadFails {
		return prose("the load fails, and every tool of every server is lost")
	}
	var winners, losers []int
	reason, uncertain := "", false
	for _, t := range collision {
		e := &o.Entries[t]
		if e.Status == merge.Visible {
			winners = append(winners, t)
		} else {
			losers = append(losers, t)
		}
		if e.Rival >= 0 && !uncertain {
			reason, uncertain = e.Reason, e.Uncertain
		}
	}
	switch {
	case uncertain || len(winners) == 0:
		return prose(reason)
	case len(winners) > 1:
		return say("{}, so every other tool is lost too. With any other provider, one of them gets every call", reason)
	}
	return say("every call runs {}, and {} {} unreachable, because {}",
		o.phrase(winners[0]), o.list(losers), text.Pick(len(losers), "is", "are"), reason)
}

// hostCaveats says what a host's profile rests on.
func (v *inventory) hostCaveats(host *merge.Profile) []string {
	if host == nil {
		return nil
	}
	ran := ""
	if host.WasRun() {
		ran = ", which was run"
	}
	caveats := []string{"Source of the rules for " + host.ID + ": " + host.Version + ran + ". " + host.Assumes}
	if unnamed := v.unnamedFor(host); len(unnamed) > 0 {
		caveats = append(caveats, Text(say("{} builds its prefixes from serverInfo, which is missing for {}. The key is used in its place.",
			host.ID, several(keysOf(unnamed), Key))))
	}
	return caveats
}

// KeyStandsIn reports whether the host reads a serverInfo that some catalog lacks.
func (o *Outcome) KeyStandsIn() bool { return len(o.unnamedFor(o.Profile)) > 0 }

func (v *inventory) unnamedFor(host *merge.Profile) []*catalog.Server {
	return filter(v.servers, func(s *catalog.Server) bool {
		return host.ReadsServerInfo && s.Info == catalog.ServerInfo{} && !s.Merged
	})
}

func keysOf(servers []*catalog.Server) []string {
	return convert(servers, func(s *catalog.Server) string { return s.Key })
}
