package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Finding is one check's verdict on a whole group of tools or servers.
type Finding struct {
	// Check has this finding's own severity and advice.
	Check
	Standing
	Message text.Sentence
	Details []text.Sentence
	Tools   []sim.Ref
	// Servers is set where the finding is about servers, not about some of their tools.
	Servers []string
	// Score and SharedWords are those of the best pair, in TC005.
	Score       float64
	SharedWords []string
	// Changes has the descriptions that changed, in TM009, if the baseline has the old ones.
	Changes []Change
	// Fix is nil until package fix gives the finding one.
	Fix *Fix
	// Rule is the one that matches nothing, in TM023.
	Rule *config.Mention
	// Reason is that of the suppression, if the finding is Suppressed.
	Reason string

	// hasGrown means that a total which was too large in the baseline has grown by more than a tenth.
	hasGrown bool
	// culprits are the Tools at fault, if the others are only named by them.
	culprits []sim.Ref
	// isUnread means that the tools are on pages which the host does not read, whatever their names.
	isUnread bool
}

// A Change is a description as the baseline has it, and as it is now.
type Change struct {
	sim.Ref
	Before string `json:"before"`
	After  string `json:"after"`
}

// A Standing says what a finding means for a gate, and for a reader.
type Standing struct {
	Fails bool
	// Harmless marks a note that needs no action.
	Harmless bool
	// Known means that the baseline has the finding already.
	Known      bool
	Suppressed bool
}

// Quiet reports whether a report for people only counts the finding, unless it is asked for all.
func (s Standing) Quiet() bool { return s.Known || s.Suppressed || s.Harmless && !s.Fails }

// Label says why a finding does not fail, in words that can follow its title. It may be empty.
func (s Standing) Label() string {
	switch {
	case s.Suppressed:
		return "suppressed"
	case s.Known:
		return "in the baseline"
	}
	return ""
}

// urgency is lowest for what a reader needs first.
func (s Standing) urgency() int {
	switch {
	case s.Fails:
		return 0
	case !s.Quiet():
		return 1
	case !s.Known && !s.Suppressed:
		return 2
	case s.Known:
		return 3
	}
	return 4
}

// A Member is a tool that a finding with some code covers, or a server, which has no Tool.
type Member struct {
	Code string
	sim.Ref
}

// Members is what identifies a finding from one scan to the next. Its wording is no part of that.
func (f *Finding) Members() []Member {
	if f.is(overBudget, overCap) || len(f.Tools)+len(f.Servers) == 0 { // any that they name are only examples
		return []Member{{Code: f.Code}}
	}
	members := f.asMembers(f.Tools)
	for _, server := range f.Servers {
		members = append(members, Member{f.Code, sim.Ref{Server: server}})
	}
	return members
}

func (f *Finding) asMembers(tools []sim.Ref) []Member {
	return convert(tools, func(r sim.Ref) Member { return Member{f.Code, r} })
}

// IsAboutNames reports whether the finding is about the names of tools or the keys of servers, which a config may change.
func (f *Finding) IsAboutNames() bool {
	return !f.isUnread && f.is(sameName, nearName, repeatedName, refusedName, mergedByHost, refusedByHost, builtInName,
		sameIdentity, innerSeparator, foreignKey)
}

// IsRepeat reports whether one server lists a name twice.
func (f *Finding) IsRepeat() bool { return f.is(repeatedName) }

// IsRefusal reports whether the host leaves the tools out for their names.
func (f *Finding) IsRefusal() bool { return f.is(refusedByHost) }

// IsMergedByHost reports whether the names differ until the host builds its own.
func (f *Finding) IsMergedByHost() bool { return f.is(mergedByHost) }

// IsConflict reports whether the finding is between its members, so that none of them is at fault alone.
func (f *Finding) IsConflict() bool {
	return f.is(sameName, nearName, otherSchema, otherReadOnly, samePurpose, sameIdentity, mergedByHost, sameCatalog)
}

func (f *Finding) is(checks ...Check) bool {
	return slices.ContainsFunc(checks, func(c Check) bool { return c.Code == f.Code })
}

// Involved lists the finding's tools, with those at fault first, and counts those.
func (f *Finding) Involved() (tools []sim.Ref, atFault int) {
	isCulprit := map[sim.Ref]bool{}
	for _, r := range f.culprits {
		isCulprit[r] = true
	}
	others := filter(f.Tools, func(r sim.Ref) bool { return !isCulprit[r] })
	return slices.Compact(slices.Concat(f.culprits, others)), len(f.atFault())
}

// Fingerprint stays the same when lines move, or the load order changes.
func (f *Finding) Fingerprint() string {
	members := convert(f.Members(), func(m Member) string { return fmt.Sprintf("%q", m) })
	slices.Sort(members)
	return jsondoc.Digest([]byte(strings.Join(members, "")))
}
