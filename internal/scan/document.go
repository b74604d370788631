package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Formats lists what a report or a plan can be written as. The first is the default.
var Formats = []string{"text", "json", "markdown", "html"}

// Write gives the report in one of the [Formats].
func (r *Report) Write(format string) []byte {
	if format == "json" {
		return r.json()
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

func (r *Report) document(format string) *render.Document {
	d := &render.Document{Title: "toolmerge scan", Scope: r.Summary.Scope(), Verdict: r.Verdict(), Tone: render.Warn}
	switch {
	case r.Summary.Clean():
		d.Tone = render.Good
	case r.Summary.Errors > 0 && r.Summary.Failing > 0:
		d.Tone = render.Bad
	}
	for _, g := range r.Groups() {
		d.Sections = append(d.Sections, g.section())
	}
	if len(r.Captures) > 0 {
		d.Sections = append(d.Sections, render.Section{Title: "Save the missing catalogs", Script: r.Script,
			Lead: "The first command shows what it will start, and asks. The second scans what was saved."})
	}
	d.Sections = append(d.Sections, r.serverSection())
	if r.Host != nil {
		d.Scope += ", under " + r.Host.Profile.ID
		d.Sections = append(d.Sections, r.Host.section(format != "text"))
	}
	d.Sections = append(d.Sections, caveatSection(r.Caveats)...)
	return d
}

func (g Group) section() render.Section {
	s := render.Section{Label: g.Code + " " + string(g.Severity), Title: g.Title, Advice: g.Advice + " (Lesson " + g.Lesson + ")"}
	s.Tone = map[Severity]render.Tone{Error: render.Bad, Warning: render.Warn}[g.Severity]
	if g.Known {
		s.Title += " (in the baseline)"
	}
	for _, f := range g.Findings {
		item := render.Item{Text: f.Message, Details: f.Details}
		if len(f.Tools) > mostListed && f.Severity != Note {
			item.Details = append(slices.Clip(item.Details), say("In full: {}.", text.Several(f.Tools, len(f.Tools), ref)))
		}
		s.Items = append(s.Items, item)
	}
	return s
}

func (r *Report) serverSection() render.Section {
	s := render.Section{Title: "Servers, in load order", Columns: []string{"Key", "File", "Tools", "~Tokens"}}
	for _, server := range r.Servers {
		count, cost := say("{}", len(server.Tools)), say("{}", tokens(server))
		if !server.Checked() {
			count, cost = prose("not checked"), prose("-")
		}
		s.Rows = append(s.Rows, []sim.Sentence{key(server.Key), prose(server.Source), count, cost})
		for _, remark := range server.Remarks {
			s.Items = append(s.Items, render.Item{Text: say("{}: {}", key(server.Key), remark)})
		}
	}
	return s
}

// section lists what befalls tools. A terminal is spared those that are fine.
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
	s.Columns = []string{"Name", "Server", "Tool", "Fate"}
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
