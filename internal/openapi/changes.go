package openapi

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Changes are what a deploy does to the tools that agents knew.
type Changes struct {
	Added, Removed, Renamed, Unexposed []Change
	// Moved tools keep their names, and call another method or path.
	Moved []Change
}

// A Change is one line of a report.
type Change struct {
	// From is a renamed tool's old name.
	From, Name, Key string
	// Why is a few words, or nothing.
	Why string
}

// A Group is the changes of one kind.
type Group struct {
	Kind    string
	Changes []Change
}

// Groups lists the kinds that have a change, in the order of a report.
func (c Changes) Groups() []Group {
	all := []Group{{"renamed", c.Renamed}, {"removed", c.Removed}, {"added", c.Added}, {"moved", c.Moved}, {"unexposed", c.Unexposed}}
	return slices.DeleteFunc(all, func(g Group) bool { return len(g.Changes) == 0 })
}

// Changes compares the plan with the earlier deployment. A first deploy has none.
func (p *Plan) Changes() (c Changes) {
	if p.Earlier == nil {
		return c
	}
	for _, t := range p.Tools {
		change := Change{Name: t.Name, Key: t.Key}
		if t.Was == nil {
			change.Why = "new in the spec"
		} else if t.Was.Key != t.Key {
			change.Why = "was " + t.Was.Key
		}
		switch {
		case t.Added():
			c.Added = append(c.Added, change)
		case t.Renamed():
			change.From = t.Was.Name
			c.Renamed = append(c.Renamed, change)
		case !t.Exposed && t.wasExposed():
			c.Removed = append(c.Removed, Change{Name: t.Was.Name, Key: t.Key, Why: "no longer selected"})
		case !t.Exposed:
			c.Unexposed = append(c.Unexposed, change)
		case t.Was.Key != t.Key:
			c.Moved = append(c.Moved, change)
		}
	}
	for _, r := range p.Gone {
		change := Change{Name: r.Name, Key: r.Key, Why: "no longer in the spec"}
		if p.isUnread(r) {
			change.Why = "its $ref was not followed"
		}
		if r.Selected {
			c.Removed = append(c.Removed, change)
		}
	}
	return c
}

// Summary counts the tools and the changes, in one or two sentences.
func (p *Plan) Summary() string {
	content := text.Count(p.Exposed(), "tool") + " from " + text.Count(len(p.Tools), "operation") + "."
	if p.Earlier == nil {
		return content
	}
	c := p.Changes()
	return content + fmt.Sprintf(" Since the last deploy: %s added, %s removed, %s renamed, %s left unexposed.",
		text.Number(len(c.Added)), text.Number(len(c.Removed)), text.Number(len(c.Renamed)), text.Number(len(c.Unexposed)))
}

// IsAnotherAPI reports whether the spec has operations, and none of the last deploy's.
func (p *Plan) IsAnotherAPI() bool {
	return len(p.Tools) > 0 && len(p.Gone) > 0 && len(p.Gone) == len(p.Earlier.Records)
}

// Exposed counts the tools of the catalog.
func (p *Plan) Exposed() (n int) {
	for _, t := range p.Tools {
		if t.Exposed {
			n++
		}
	}
	return n
}

// Notes are sentences on what was not read, and on exposed tools that are not what their author may expect.
// Each names at most so many tools, and counts the rest.
func (p *Plan) Notes(most int) []string {
	notes := slices.Clone(p.Spec.Notes)
	if len(p.Spec.unread) > 0 {
		notes = append(notes, "Operations behind a $ref that was not followed are missing, so the catalog is incomplete.")
	} else if len(p.Tools) == 0 {
		notes = append(notes, "The document has no operations under paths.")
	}
	if p.Earlier != nil && p.Earlier.LacksNaming && p.Naming == ByPath {
		notes = append(notes, "The state file is older than the naming setting, so it stays on method-path until you choose another.")
	}
	if p.IsAnotherAPI() {
		notes = append(notes, "This spec has no operation of the last deploy. Is it another API?")
	}
	return append(notes, p.toolNotes(most)...)
}

func (p *Plan) toolNotes(most int) (notes []string) {
	var derived, long, cut, contested, odd []string
	rivals := map[string][]string{}
	for _, t := range p.Tools {
		wanted := t.wanted(p.Naming)
		rivals[wanted] = append(rivals[wanted], t.Key)
		if !t.Exposed {
			continue
		}
		if t.Derived() && p.Naming == ByID {
			derived = append(derived, t.Key)
		}
		for _, name := range t.oddArguments {
			odd = append(odd, fmt.Sprintf("%q of %s", text.Clip(name, 80), t.Name))
		}
		if t.Cut {
			cut = append(cut, t.Name)
		}
		if len(wanted) > maxName {
			long = append(long, t.Name)
		} else if t.Name != wanted {
			contested = append(contested, wanted)
		}
	}
	say := func(what string, items []string) {
		if len(items) > 0 {
			notes = append(notes, what+": "+someOf(items, most)+".")
		}
	}
	say("No usable operationId, so the name is derived from the method and path", derived)
	say("Over 64 characters, so the name is cut and ends in a hash", long)
	slices.Sort(contested)
	for _, name := range slices.Compact(contested) {
		if len(rivals[name]) > 1 {
			say("Duplicate name "+name+", so a hash tells these apart", rivals[name])
		} else {
			say("Another operation has had the name "+name+", so this one ends in a hash", rivals[name])
		}
	}
	say("Over 32 KB or 30 levels with its $refs expanded, so the input schema is cut", cut)
	say("Some hosts and model providers refuse a tool with an argument name like these (a scan says which)", odd)
	return notes
}

// someOf shortens each item too, since a path may have any length.
func someOf(items []string, most int) string {
	clipped := slices.Clone(items)
	for i, item := range items[:min(len(items), most)] {
		clipped[i] = text.Clip(item, 200)
	}
	return text.ListFirst(clipped, most)
}
