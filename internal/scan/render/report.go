package render

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Formats lists what a plan can be written as, and ReportFormats what a report can. The first is the default.
var (
	Formats       = []string{"text", "json", "markdown", "html"}
	ReportFormats = append(slices.Clip(Formats), "sarif")
)

// Report writes a report in one of the [ReportFormats].
func Report(r *scan.Report, format string) []byte {
	switch format {
	case "json":
		return r.JSON()
	case "sarif":
		return sarif(r)
	}
	return write(reportDocument(r, format), format)
}

// Plan writes a plan in one of the [Formats].
func Plan(p *scan.Plan, format string) []byte {
	if format == "json" {
		return p.JSON()
	}
	return write(planDocument(p), format)
}

func write(d *Document, format string) []byte {
	switch format {
	case "markdown":
		return d.Markdown()
	case "html":
		return d.HTML()
	}
	return d.Text()
}

// ToneOf is good if all was seen and nothing fails, and bad if an error does.
func ToneOf(r *scan.Report) Tone {
	switch {
	case r.Count(func(f *scan.Finding) bool { return f.Fails && f.Severity == scan.Error }) > 0:
		return Bad
	case r.Summary.Failing > 0, r.Gaps != nil, r.IdleGates != nil:
		return Warn
	}
	return Good
}

func reportDocument(r *scan.Report, format string) *Document {
	d := &Document{Title: "toolmerge scan", Scope: r.Summary.Scope(), Verdict: r.Verdict(), Tone: ToneOf(r), Notices: r.Notices}
	if r.Host != nil {
		d.Scope += ", under " + r.Host.Profile.ID
	}
	if r.HostIsShown {
		d.Scope += ", which your config shows"
	}
	for _, doubt := range r.Set.Doubts {
		d.Notices = append(slices.Clip(d.Notices), prose(doubt))
	}
	verbose := r.Options.Verbose
	for _, g := range r.Groups() {
		if verbose || !g.Quiet() {
			d.Sections = append(d.Sections, groupSection(g))
		}
	}
	showsFilter := func(f *scan.Finding) bool {
		return (verbose || !f.Quiet()) && f.Fix != nil && f.Fix.Kind == scan.Filter
	}
	if all := r.AllFilters; all != nil && r.Count(showsFilter) > 0 {
		item := Item{Text: all.Sentence, Code: all.Lines()}
		d.Sections = append(d.Sections, Section{Title: "All the filters in one change", Items: []Item{item}})
	}
	if len(r.Set.Captures) > 0 {
		d.Sections = append(d.Sections, Section{Title: "Save the missing catalogs", Script: r.Set.Script,
			Lead: "The first command shows what it will start, and asks. The second scans what was saved."})
	}
	if left := r.NotShown(); left != "" && !verbose {
		d.Footer = left + " Use --verbose to see all."
	}
	// Against a baseline, leave out the sections that its reader has seen already, but for the remarks on servers.
	if r.Options.Baseline != nil && !verbose {
		if remarks := remarks(r); remarks != nil {
			d.Sections = append(d.Sections, Section{Title: "Servers", Items: remarks})
		}
		return d
	}
	d.Sections = append(d.Sections, serverSection(r))
	if r.Host != nil && r.Summary.Tools > 0 {
		d.Sections = append(d.Sections, hostSection(r.Host, format != "text" || verbose))
	}
	d.Sections = append(d.Sections, caveatSection(r.Caveats)...)
	return d
}

func groupSection(g scan.Group) Section {
	s := Section{Label: g.Code + " " + string(g.Severity), Title: g.Title, Advice: g.Advice + " (Lesson " + g.Lesson + ")"}
	s.Tone = map[scan.Severity]Tone{scan.Error: Bad, scan.Warning: Warn}[g.Severity]
	if label := g.Label(); label != "" {
		s.Title += " (" + label + ")"
	}
	s.Closing = g.SharedFix()
	for _, f := range g.Findings {
		item := Item{Text: f.Message, Details: slices.Clip(f.Details)}
		if len(f.Tools) > scan.MostListed && f.Severity != scan.Note {
			item.Details = append(item.Details, say("In full: {}.", text.Several(f.Tools, len(f.Tools), scan.Phrase)))
		}
		if f.Suppressed {
			item.Details = append(item.Details, say("Reason: {}", f.Reason))
		}
		if f.Fix != nil && s.Closing == "" {
			item.Details, item.Code = append(item.Details, f.Fix.Sentence), f.Fix.Lines()
		}
		s.Items = append(s.Items, item)
	}
	return s
}

func serverSection(r *scan.Report) Section {
	s := Section{Title: "Servers, in load order", Columns: []string{"Key", "File", "Tools", "~Tokens"}, Items: remarks(r)}
	for _, server := range r.Servers {
		count, cost := say("{}", len(server.Tools)), say("{}", server.Tokens())
		if !server.Checked() {
			count, cost = prose("not checked"), prose("-")
		}
		s.Rows = append(s.Rows, []text.Sentence{scan.Key(server.Key), prose(server.Source), count, cost})
	}
	return s
}

// remarks leaves out the doubts, which stand under the verdict.
func remarks(r *scan.Report) (items []Item) {
	general := slices.Compact(slices.Concat(r.Set.Remarks, r.Set.Warnings))
	for _, server := range r.Servers {
		for _, remark := range slices.Compact(slices.Clone(server.Remarks)) {
			if !slices.Contains(general, remark) {
				items = append(items, Item{Text: say("{}: {}", scan.Key(server.Key), remark)})
			}
		}
	}
	for _, remark := range general {
		if !slices.Contains(r.Set.Doubts, remark) {
			items = append(items, Item{Text: prose(remark)})
		}
	}
	return items
}

// hostSection lists what happens to each tool, or only to those that are not fine.
// Tools of which any may get a name share one row.
func hostSection(o *scan.Outcome, withAll bool) Section {
	s := Section{Title: "What the model gets", Lead: "Under " + o.Rule() + ", " + o.Verdict() + "."}
	s.Columns = []string{"Name", "Server", "Tool", "Result"}
	for t, e := range o.Entries {
		if o.LoadFails && e.Cause == merge.Bystander || e.Cause == "" && (!withAll || o.LoadFails) {
			continue
		}
		fate, holders := string(e.Status), o.Contenders(t)
		if e.Uncertain {
			fate = "uncertain"
		}
		if holders[0] != t {
			continue
		}
		server := either(holders, func(t int) text.Sentence { return scan.Key(o.Ref(t).Server) })
		tool := either(holders, func(t int) text.Sentence { return scan.Name(o.Ref(t).Tool) })
		s.Rows = append(s.Rows, []text.Sentence{scan.Name(e.Name), server, tool, prose(strings.TrimSuffix(fate+": "+e.Reason, ": "))})
	}
	return s
}

func either(tools []int, phrase func(int) text.Sentence) text.Sentence {
	s := phrase(tools[0])
	for i, t := range tools[1:] {
		if i+1 == scan.MostListed {
			return say("{} or {} more", s, len(tools)-scan.MostListed)
		}
		s = say("{} or {}", s, phrase(t))
	}
	return s
}

func caveatSection(caveats []string) []Section {
	if len(caveats) == 0 {
		return nil
	}
	s := Section{Title: "Keep in mind"}
	for _, caveat := range caveats {
		s.Items = append(s.Items, Item{Text: prose(caveat)})
	}
	return []Section{s}
}

func planDocument(p *scan.Plan) *Document {
	scope := text.Number(len(p.Aliases)) + text.Pick(len(p.Aliases), " alias", " aliases")
	d := &Document{Title: "toolmerge aliases", Scope: scope, Verdict: p.Verdict()}
	s := Section{Title: "Aliases", Columns: []string{"Server", "Tool", "Alias", "Reason"}}
	if p.Host != nil {
		d.Scope += ", under " + p.Host.ID
		s.Columns = append(s.Columns, "The model gets")
	}
	for _, a := range p.Aliases {
		row := []text.Sentence{scan.Key(a.Server), scan.Name(a.Tool), scan.Name(a.Alias), prose(a.Reason), scan.Name(a.HostName)}
		s.Rows = append(s.Rows, row[:len(s.Columns)])
	}
	if len(s.Rows) > 0 {
		d.Sections = append(d.Sections, s)
	}
	d.Sections = append(d.Sections, caveatSection(p.Caveats)...)
	return d
}

var say = text.Say

func prose(words string) text.Sentence { return say("{}", words) }
