// Package fix finds the smallest change to a config that ends a scan's finding: another key, or a
// filter. It makes each change to a copy of the config's text, reads that again and scans it.
package fix

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

const (
	// budget bounds the tools that all the trials look at together.
	budget = 200_000
	// bytesAsTool is how much of a name or of a config takes as long as one tool.
	bytesAsTool = 64
	// filtersAsTool is how many tools can be filtered in the time that one takes to scan.
	filtersAsTool = 8
	// mostServers is the most that one fix changes.
	mostServers = scan.MostListed
)

// A fixer tries edits on one scan's servers.
type fixer struct {
	report *scan.Report
	byKey  map[string]*catalog.Server
	lost   map[sim.Ref]bool
	// losesBystanders means that the host drops some tool for another's fault.
	losesBystanders bool

	rescan func([]scan.Edit) *scan.Trial
	trials map[string]*trial
	// left is what remains of the budget, and weight what one scan takes of it.
	left, weight int
	// spent means that a trial for the present finding was refused, because it was too large or the budget is used up.
	// unwritten means that one would have helped, but could not be made in the config's text.
	spent, unwritten bool
}

// A trial is the outcome of trying some edits. fix is nil if they make something worse, or cannot be written.
type trial struct {
	*scan.Trial
	fix       *scan.Fix
	unwritten bool
}

var say = text.Say

// Add gives a fix to each finding of a report that is about names or keys.
func Add(r *scan.Report) {
	var x *fixer
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Severity == scan.Note || f.Suppressed || !f.IsAboutNames() {
			continue
		}
		if x == nil {
			x = newFixer(r)
		}
		f.Fix = x.fix(f)
	}
	if x != nil {
		r.AllFilters = x.allFilters()
	}
}

func newFixer(r *scan.Report) *fixer {
	x := &fixer{report: r, byKey: map[string]*catalog.Server{}, lost: map[sim.Ref]bool{}, rescan: r.Trials(), trials: map[string]*trial{}}
	for _, s := range r.Servers {
		x.byKey[s.Key] = s
		x.weight++
		for _, t := range s.Tools {
			x.weight += 1 + len(t.Name)/bytesAsTool
		}
	}
	x.left = max(budget, 3*x.weight)
	if r.Host != nil {
		for i, e := range r.Host.Entries {
			x.lost[r.Host.Ref(i)] = e.Status != merge.Visible
			x.losesBystanders = x.losesBystanders || e.Cause == merge.Bystander
		}
	}
	return x
}

func (x *fixer) fix(f *scan.Finding) *scan.Fix {
	none := func(kind scan.FixKind, why string) *scan.Fix { return &scan.Fix{Kind: kind, Sentence: say(why)} }
	if f.IsRepeat() {
		return none(scan.AuthorOnly, "Only the server's author can fix this.")
	}
	x.spent, x.unwritten = false, false
	if fix := x.newKeys(f); fix != nil || f.Servers != nil { // the advice on a key is to choose another
		return fix
	}
	if fix := x.filters(f); fix != nil {
		return fix
	}
	switch {
	case x.spent:
		return none(scan.Untested, "There is too much to test a fix for each finding. Fix some, and scan again.")
	case x.unwritten:
		return none(scan.Untested, "Another key or a filter should help, but no edit of your config passed a second reading.")
	case slices.ContainsFunc(f.Tools, func(r sim.Ref) bool { return x.isInAnotherHostsConfig(r.Server) }):
		return none(scan.Untested, "Your config is for another host. To get a fix for this one, scan its own config, or the catalogs alone.")
	case x.report.Host == nil && x.report.Suggested != nil:
		return none(scan.Untested, "Choose your host before you change anything. Under it, this may do no harm, or another key may fix it.")
	case x.report.Host == nil && x.hostOf(x.byKey[f.Tools[0].Server]) == nil:
		return none(scan.Untested, "Choose your host to get a fix for your config. "+
			"If the host has no prefix and no filter, only the server's author can fix this.")
	}
	return none(scan.AuthorOnly, "No key or filter in your config helps. Only the server's author can fix this, by renaming the tool.")
}

// filters fixes a finding by turning its tools off. In a conflict it keeps one, preferring the one that the model gets now.
func (x *fixer) filters(f *scan.Finding) *scan.Fix {
	if !slices.ContainsFunc(f.Tools, func(r sim.Ref) bool { return x.hasFilter(r.Server) }) {
		return nil
	}
	// The model lacks a refused tool already. Turning it off would only hide that, unless it takes other tools down with it.
	if f.IsRefusal() && !x.losesBystanders {
		return nil
	}
	choices := [][]sim.Ref{f.Tools}
	if f.IsConflict() {
		choices = x.allButOne(f)
	}
	for _, off := range choices {
		edits := scan.TurningOff(off)
		if len(edits) > mostServers || slices.ContainsFunc(edits, func(e scan.Edit) bool { return !x.hasFilter(e.Server) }) {
			continue
		}
		if t := x.try(edits); t.Cures(f.Members()) {
			return t.fix
		}
	}
	return nil
}

// allButOne gives a few sets of tools to turn off, each of which ends a conflict by keeping one tool. The other tools
// of that tool's server stay on too, unless the host gives them the same name.
func (x *fixer) allButOne(f *scan.Finding) (choices [][]sim.Ref) {
	const mostChoices = 3
	var visible, lost []sim.Ref
	for _, r := range f.Tools {
		if x.lost[r] {
			lost = append(lost, r)
		} else {
			visible = append(visible, r)
		}
	}
	candidates := slices.Concat(visible, lost)
	for _, kept := range candidates[:min(len(candidates), mostChoices)] {
		stays := func(r sim.Ref) bool { return r == kept || r.Server == kept.Server && !f.IsMergedByHost() }
		choices = append(choices, slices.DeleteFunc(slices.Clone(f.Tools), stays))
	}
	return choices
}

// allFilters joins the filters of several findings, since each alone was written for the config as it is.
func (x *fixer) allFilters() *scan.Fix {
	var off []sim.Ref
	var members []scan.Member
	fixes := 0
	for _, f := range x.report.Findings {
		if f.Fix == nil || f.Fix.Kind != scan.Filter {
			continue
		}
		fixes++
		members = append(members, f.Members()...)
		for _, e := range f.Fix.Edits {
			for _, tool := range e.Tools {
				off = append(off, sim.Ref{Server: e.Server, Tool: tool})
			}
		}
	}
	if fixes < 2 {
		return nil
	}
	x.left = budget + x.weight
	if t := x.try(scan.TurningOff(off)); t.Cures(members) {
		return t.fix
	}
	return nil
}

// try scans the servers as the edits would leave them. If nothing is worse, it makes
// the edits in the configs' text, and checks that reading those gives the same servers.
func (x *fixer) try(edits []scan.Edit) *trial {
	id := fmt.Sprintf("%#v", edits)
	t := x.trials[id]
	if t == nil {
		if !x.spend(x.weight) {
			return &trial{Trial: &scan.Trial{IsWorse: true}}
		}
		t = &trial{Trial: x.rescan(edits)}
		if !t.IsWorse && edits != nil {
			t.fix, t.unwritten = x.write(edits)
			t.IsWorse = t.fix == nil
		}
		x.trials[id] = t
	}
	x.unwritten = x.unwritten || t.unwritten
	return t
}

func (x *fixer) spend(tools int) bool {
	x.left -= tools
	x.spent = x.spent || x.left < 0
	return x.left >= 0
}

// hostOf is the host in whose terms a server's entry is written, or nil.
func (x *fixer) hostOf(s *catalog.Server) *merge.Config {
	chosen := x.report.Set.Configs
	switch {
	case s.Entry != nil:
		return chosen.Readers[s.Entry.Config]
	case x.report.Host != nil:
		return x.report.Host.Profile.Config
	case len(chosen.Hosts) == 1:
		return chosen.Hosts[0]
	}
	return nil
}

func (x *fixer) hasFilter(key string) bool {
	host := x.hostOf(x.byKey[key])
	return host != nil && host.Filters != nil && !x.byKey[key].Merged && !x.isInAnotherHostsConfig(key)
}

// isInAnotherHostsConfig reports whether the scan's host would not read a filter that was written for the server's config.
// The generic host may stand for any.
func (x *fixer) isInAnotherHostsConfig(key string) bool {
	host, reader := x.report.Host, x.hostOf(x.byKey[key])
	return host != nil && host.Profile.ID != merge.GenericID && reader != nil && reader != host.Profile.Config
}
