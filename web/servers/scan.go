package servers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/scan/fix"
	"github.com/toolmerge/toolmerge/internal/tool"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// A result is a scan, and what it was made of.
type result struct {
	// base is what the files give, and set has the changes that are tried. A server has the same index in both.
	base, set *catalog.Set
	byKey     map[string]*catalog.Server // of base
	// fileIDs has the files' IDs, indexed by [catalog.Server.File].
	fileIDs []string

	report                *scan.Report
	plan                  *scan.Plan
	palette               palette
	collides, hasBaseline bool
	// hosts is worked out when it is first shown.
	hosts []hostRow
}

// atChecks is the share of the work that reading the files takes.
const atChecks = 0.6

// rescan scans sources that have been scanned before, so it cannot fail.
func (v *scanView) rescan() { loop.Check(v.scan()) }

// scan fails only if the files together have too many servers.
func (v *scanView) scan() (err error) {
	v.result = nil // two large results need not be alive at once
	v.openAll()
	options, _, _ := v.options()
	r := new(result)
	var files []*catalog.File
	for _, f := range v.sources.Files {
		switch o := v.opened[f.ID]; {
		case o.baseline != nil:
			options.Baseline, options.BaselinePath, r.hasBaseline = o.baseline, f.baseName(), true
		case o.settings != nil:
			options.SettingsPath = f.baseName()
		default:
			o.giveKeys(v.keysFor(f))
			v.opened[f.ID], files, r.fileIDs = o, append(files, o.catalogs), append(r.fileIDs, f.ID)
		}
	}
	if files == nil {
		return nil
	}
	options.Progress = func(share float64) { v.core.Progress("Checking the tools", atChecks+share*(1-atChecks)) }
	options.Progress(0)
	if r.base, err = catalog.Join(files, config.Choice{Project: v.typed("project"), Host: options.Host}); err != nil {
		return err
	}
	if unread := v.sources.Unread; len(unread) > 0 {
		r.base.Doubts = append(r.base.Doubts, names(unread)+" could not be read.")
	}
	putInOrder(r.base.Servers, v.sources.Order)
	r.byKey = make(map[string]*catalog.Server, len(r.base.Servers))
	for _, s := range r.base.Servers {
		r.byKey[s.Key] = s
	}
	r.set = v.sources.try(r)
	r.report = loop.Must(scan.Scan(r.set, options))
	fix.Add(r.report)
	host := r.report.Options.Host
	r.plan, r.palette, r.collides = scan.PlanAliases(r.set, host), newPalette(r.report), scan.Collides(r.set, host)
	v.result = r
	return nil
}

// openAll lets go of the files that have gone. After Undo, and in a new engine, it reads files again.
func (v *scanView) openAll() {
	all, needed := v.sources.all(), map[string]bool{}
	for i, f := range all {
		loop.Must(v.open(f, 0, float64(i)/float64(len(all))))
		needed[f.ID] = true
	}
	maps.DeleteFunc(v.opened, func(id string, _ openedFile) bool { return !needed[id] })
}

// keysFor gives the keys that the user typed, over one that the settings give as KEY=FILE.
func (v *scanView) keysFor(f source) map[int]string {
	keys := map[int]string{}
	for _, arg := range v.settingsFile().Files {
		if key, path, keyed := strings.Cut(arg, "="); keyed && config.BaseName(path) == f.baseName() && v.opened[f.ID].kind == catalogKind {
			keys[0] = key
		}
	}
	maps.Copy(keys, f.Keys)
	return keys
}

// putInOrder leaves the servers that the order does not name at the end.
func putInOrder(servers []*catalog.Server, order []string) {
	rank := make(map[string]int, len(order))
	for i, key := range order {
		rank[key] = i - len(order)
	}
	slices.SortStableFunc(servers, func(a, b *catalog.Server) int { return cmp.Compare(rank[a.Key], rank[b.Key]) })
}

func keysOf(set *catalog.Set) []string {
	keys := make([]string, len(set.Servers))
	for i, s := range set.Servers {
		keys[i] = s.Key
	}
	return keys
}

// server finds one by the key that the files give it, or is nil.
func (r *result) server(key string) *catalog.Server { return r.byKey[key] }

// offers reports whether the files have the tool.
func (r *result) offers(ref sim.Ref) bool {
	s := r.server(ref.Server)
	return s != nil && slices.ContainsFunc(s.Tools, func(t tool.Tool) bool { return t.Name == ref.Tool })
}
