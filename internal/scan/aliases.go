package scan

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Plan is advice on what to rename. Nothing applies it.
type Plan struct {
	// Aliases is in load order.
	Aliases []Alias
	// Host is nil unless one was chosen.
	Host *merge.Profile
	// Caveats says what the plan assumes and leaves out.
	Caveats []string

	incomplete bool
	// left is what is still wrong under the host, after the plan.
	left string
}

// An Alias is a tool's new name.
type Alias struct {
	sim.Ref
	Alias string `json:"alias"`
	// Reason is "collision" for TC001, and else "near-collision".
	Reason string `json:"reason"`
	// HostName is what the model then gets from the chosen host.
	HostName string `json:"hostName,omitempty"`
}

// Verdict sums the plan up.
func (p *Plan) Verdict() string {
	verdict := "Rename " + text.Count(len(p.Aliases), "tool") + ". The plan is advice, and changes no file."
	switch {
	case p.left != "" && len(p.Aliases) == 0:
		verdict = "Under " + p.Host.ID + ", " + p.left + ". " +
			"This plan cannot fix that, because it only renames tools that share a name. A scan says what to do."
	case p.left != "":
		verdict += " Under " + p.Host.ID + ", after this plan, " + p.left + ". A scan says what to do."
	case len(p.Aliases) == 0:
		verdict = "No tool that was read needs an alias. That is no proof of safety: a scan checks much more."
	}
	if p.incomplete {
		return "Incomplete: not every tool was seen. " + verdict
	}
	return verdict
}

const (
	longestAlias = 64
	// Each attempt after the first has another hash and is shorter, until only a letter and the hash are left.
	lastAttempt = 9
)

// A renaming is the search for one tool's alias. The tools are its repeats on one server.
type renaming struct {
	Alias
	tools   []int
	attempt int
	// hopeless means that the host fails every alias, so the plainest will do.
	hopeless bool
}

// PlanAliases renames the tools whose names collide across servers. With a
// host, it leaves alone what the host keeps apart, and chooses aliases that
// survive the host's own naming.
func PlanAliases(set *catalog.Set, host *merge.Profile) *Plan {
	v := newInventory(withoutAppTools(set, host).Servers)
	plan := &Plan{Host: host, Aliases: []Alias{}, Caveats: append(v.hostCaveats(host), set.Warnings...), incomplete: set.Gaps() != nil}
	var renamings []*renaming
	alone, after := filter(v.namesakes(), v.spansServers), v.under(host)
	// A host that prefixes only shared names may stop keeping tools apart once others are renamed.
	for {
		var more []*renaming
		more, alone = v.renamings(alone, after)
		if len(more) == 0 {
			break
		}
		renamings = append(renamings, more...)
		slices.SortFunc(renamings, func(a, b *renaming) int { return a.tools[0] - b.tools[0] })
		for retry := true; retry; {
			v.chooseAliases(renamings)
			retry = host != nil && v.tryAliases(renamings, host)
		}
		after = v.under(host)
	}
	for _, r := range renamings {
		plan.Aliases = append(plan.Aliases, r.Alias)
	}
	if resolved := len(slices.Concat(alone...)); resolved > 0 {
		tools := text.Count(resolved, "colliding tool")
		plan.Caveats = append(plan.Caveats, host.ID+" keeps "+tools+" apart by itself, so the plan leaves those alone.")
	}
	if after != nil && !after.Harmless() {
		plan.left = after.Verdict()
		plan.Caveats = append(plan.Caveats, "Under "+host.ID+", after this plan, "+after.Verdict()+". A scan says what to do.")
	}
	for _, s := range set.Servers {
		if s.State != catalog.Complete {
			plan.Caveats = append(plan.Caveats, Text(say("The plan may miss tools of {}: {}.", Key(s.Key), s.Why)))
		}
	}
	return plan
}

// renamings takes groups of namesakes, and also returns those that the host keeps apart.
func (v *inventory) renamings(groups [][]int, host *Outcome) (renamings []*renaming, resolved [][]int) {
	for _, namesakes := range groups {
		if host.resolves(namesakes) {
			resolved = append(resolved, namesakes)
			continue
		}
		for _, spelling := range partition(namesakes, v.nameOf) {
			reason := "near-collision"
			if v.spansServers(spelling) {
				reason = "collision"
			}
			for _, tools := range partition(spelling, v.keyOf) {
				renamings = append(renamings, &renaming{Alias: Alias{Ref: v.ref(tools[0]), Reason: reason}, tools: tools})
			}
		}
	}
	return renamings, resolved
}

// chooseAliases keeps each alias unlike every other name, even without case and punctuation.
func (v *inventory) chooseAliases(renamings []*renaming) {
	renamed := make([]bool, len(v.tools))
	for _, r := range renamings {
		for _, t := range r.tools {
			renamed[t] = true
		}
	}
	taken := make(map[string]bool, len(v.tools))
	for _, t := range v.where(func(t int) bool { return !renamed[t] }) {
		taken[fold(v.nameOf(t))] = true
	}
	for _, r := range renamings {
		for taken[fold(r.candidate())] {
			r.attempt++
		}
		r.Alias.Alias = r.candidate()
		taken[fold(r.Alias.Alias)] = true
	}
}

// tryAliases offers the aliases to a host, and reports whether any has to be chosen again.
func (v *inventory) tryAliases(renamings []*renaming, host *merge.Profile) (retry bool) {
	for _, r := range renamings {
		offered := v.offers[v.tools[r.tools[0]].server].Tools
		for _, t := range r.tools {
			offered[v.tools[t].position] = r.Alias.Alias
		}
	}
	entries := host.Merge(v.offers).Entries
	for _, r := range renamings {
		e := entries[r.tools[0]]
		r.HostName = e.Name
		repeatsItself := e.Rival >= 0 && v.ref(e.Rival) == r.Ref
		fails := e.Cause == merge.TooLong || e.Cause == merge.SameName && !repeatsItself
		if fails && !r.hopeless {
			r.attempt, retry = r.attempt+1, true
			if r.attempt > lastAttempt {
				r.attempt, r.hopeless = 0, true
			}
		}
	}
	return retry
}

// candidate is server__tool if that fits and has not failed, and else its start with a hash.
func (r *renaming) candidate() string {
	alias := cmp.Or(strings.Trim(legal(r.Server), "_-"), "server") + "__" + cmp.Or(legal(r.Tool), "tool")
	if !text.IsASCIILetter(rune(alias[0])) {
		alias = "s" + alias
	}
	if r.attempt == 0 && len(alias) <= longestAlias {
		return alias
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%d", r.Server, r.Tool, r.attempt))
	suffix := "_" + hex.EncodeToString(sum[:3])
	room := max(longestAlias-len(suffix)-7*max(r.attempt-1, 0), 1)
	return alias[:min(len(alias), room)] + suffix
}

// legal puts one underscore for each run of characters that an alias cannot hold.
func legal(part string) string {
	return strings.Join(strings.FieldsFunc(part, func(r rune) bool { return !text.IsAlphanumeric(r) && r != '_' && r != '-' }), "_")
}
