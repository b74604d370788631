package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Formats lists what a plan can be written as, and ReportFormats what a report can. The first is the default.
var (
	Formats       = []string{"text", "json", "markdown", "html"}
	ReportFormats = append(slices.Clip(Formats), "sarif")
)

// Write gives the report in one of the [ReportFormats].
func (r *Report) Write(format string) []byte {
	switch format {
	case "json":
		return r.json()
	case "sarif":
		return r.sarif()
	}
	return write(r.document(format), format)
}

// Write gives the plan in one of the [Formats].
func (p *Plan) Write(format string) []byte {
	if format == "json" {
		return p.json()
	}
	return write(p.document(), format)
}

func write(d *render.Document, format string) []byte {
	switch format {
	case "markdown":
		return d.Markdown()
	case "html":
		return d.HTML()
	}
	return d.Text()
}

// Tone is good if all was seen and nothing fails, and bad if an error does.
func (r *Report) Tone() render.Tone {
	switch {
	case r.Count(func(f *Finding) bool { return f.Fails && f.Severity == Error }) > 0:
		return render.Bad
	case r.Summary.Failing+r.Summary.Incomplete > 0, r.gap != "":
		return render.Warn
	}
	return render.Good
}

func (r *Report) document(format string) *render.Document {
	d := &render.Document{Title: "toolmerge scan", Scope: r.Summary.Scope(), Verdict: r.Verdict(), Tone: r.Tone(), Notices: r.Notices}
	if r.Host != nil {
		d.Scope += ", under " + r.Host.Profile.ID
	}
	verbose := r.options.Verbose
	for _, g := range r.Groups() {
		if verbose || !g.Quiet() {
			d.Sections = append(d.Sections, g.section())
		}
	}
	if all := r.AllFilters; all != nil && (verbose || r.Count(func(f *Finding) bool { return !f.Quiet() && f.Fix != nil && f.Fix.Kind == Filter }) > 0) {
		d.Sections = append(d.Sections, render.Section{Title: "All the filters in one change", Items: []render.Item{{Text: all.Sentence, Code: all.Lines()}}})
	}
	if len(r.Captures) > 0 {
		d.Sections = append(d.Sections, render.Section{Title: "Save the missing catalogs", Script: r.Script,
			Lead: "The first command shows what it will start, and asks. The second scans what was saved."})
	}
	if left := r.NotShown(); left != "" && !verbose {
		d.Footer = left + " Use --verbose to see all."
	}
	// Whoever saved a baseline has read the rest, and it has not changed.
	if r.options.Baseline != nil && !verbose {
		if remarks := r.remarks(); remarks != nil {
			d.Sections = append(d.Sections, render.Section{Title: "Servers", Items: remarks})
		}
		return d
	}
	d.Sections = append(d.Sections, r.serverSection())
	if r.Host != nil {
		d.Sections = append(d.Sections, r.Host.section(format != "text" || verbose))
	}
	d.Sections = append(d.Sections, caveatSection(r.Caveats)...)
	return d
}

func (g Group) section() render.Section {
	s := render.Section{Label: g.Code + " " + string(g.Severity), Title: g.Title, Advice: g.Advice + " (Lesson " + g.Lesson + ")"}
	s.Tone = map[Severity]render.Tone{Error: render.Bad, Warning: render.Warn}[g.Severity]
	if label := g.Label(); label != "" {
		s.Title += " (" + label + ")"
	}
	// What is said of every finding is said once.
	first := g.Findings[0].Fix
	isShared := first != nil && first.Edits == nil && !slices.ContainsFunc(g.Findings, func(f Finding) bool { return f.Fix == nil || f.Fix.Kind != first.Kind })
	if isShared {
		s.Closing = first.Sentence.String()
	}
	for _, f := range g.Findings {
		item := render.Item{Text: f.Message, Details: slices.Clip(f.Details)}
		if len(f.Tools) > mostListed && f.Severity != Note {
			item.Details = append(item.Details, say("In full: {}.", text.Several(f.Tools, len(f.Tools), ref)))
		}
		if f.Suppressed {
			item.Details = append(item.Details, say("Reason: {}", f.Reason))
		}
		if f.Fix != nil && !isShared {
			item.Details, item.Code = append(item.Details, f.Fix.Sentence), f.Fix.Lines()
		}
		s.Items = append(s.Items, item)
	}
	return s
}

func (r *Report) serverSection() render.Section {
	s := render.Section{Title: "Servers, in load order", Columns: []string{"Key", "File", "Tools", "~Tokens"}, Items: r.remarks()}
	for _, server := range r.Servers {
		count, cost := say("{}", len(server.Tools)), say("{}", tokens(server))
		if !server.Checked() {
			count, cost = prose("not checked"), prose("-")
		}
		s.Rows = append(s.Rows, []sim.Sentence{key(server.Key), prose(server.Source), count, cost})
	}
	return s
}

func (r *Report) remarks() (items []render.Item) {
	for _, server := range r.Servers {
		for _, remark := range slices.Compact(slices.Clone(server.Remarks)) {
			if !slices.Contains(r.general, remark) {
				items = append(items, render.Item{Text: say("{}: {}", key(server.Key), remark)})
			}
		}
	}
	for _, remark := range slices.Compact(slices.Clone(r.general)) {
		items = append(items, render.Item{Text: prose(remark)})
	}
	return items
}

// section lists what happens to each tool, or only to those that are not fine.
func (o *Outcome) section(withAll bool) render.Section {
	s := render.Section{Title: "What the model gets", Lead: "Under " + o.rule() + ", " + o.Verdict() + "."}
	for t, e := range o.Entries {
		if o.LoadFails && e.Cause == merge.Bystander || e.Cause == "" && (!withAll || o.LoadFails) {
			continue
		}
		fate := string(e.Status)
		if e.Uncertain {
			fate = "uncertain"
		}
		s.Rows = append(s.Rows, []sim.Sentence{name(e.Name), key(o.keyOf(t)), name(o.nameOf(t)), prose(strings.TrimSuffix(fate+": "+e.Reason, ": "))})
	}
	s.Columns = []string{"Name", "Server", "Tool", "Result"}
	return s
}

func caveatSection(caveats []string) []render.Section {
	if len(caveats) == 0 {
		return nil
	}
	return []render.Section{{Title: "Keep in mind", Items: convert(caveats, func(text string) render.Item { return render.Item{Text: prose(text)} })}}
}

func (p *Plan) document() *render.Document {
	d := &render.Document{Title: "toolmerge aliases", Scope: text.Number(len(p.Aliases)) + text.Pick(len(p.Aliases), " alias", " aliases"), Verdict: p.Verdict()}
	s := render.Section{Title: "Aliases", Columns: []string{"Server", "Tool", "Alias", "Reason"}}
	if p.Host != nil {
		d.Scope += ", under " + p.Host.ID
		s.Columns = append(s.Columns, "The model gets")
	}
	for _, a := range p.Aliases {
		row := []sim.Sentence{key(a.Server), name(a.Tool), name(a.Alias), prose(a.Reason), name(a.HostName)}
		s.Rows = append(s.Rows, row[:len(s.Columns)])
	}
	if len(s.Rows) > 0 {
		d.Sections = append(d.Sections, s)
	}
	d.Sections = append(d.Sections, caveatSection(p.Caveats)...)
	return d
}
