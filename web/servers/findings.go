package servers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A group is the findings of one kind, as the page shows them.
type group struct {
	scan.Group
	id string
	// sharedFix is said once, if no finding of the group has a change to copy.
	sharedFix string
	// tools are those that can be switched off.
	tools []sim.Ref
}

func (p page) groups() (urgent, quiet []group) {
	seen := map[string]int{}
	for _, g := range p.report.Groups() {
		seen[g.Code]++
		shown := group{Group: g, id: g.Code + "-" + strconv.Itoa(seen[g.Code]), sharedFix: g.SharedFix(), tools: p.switchable(g)}
		if g.Quiet() {
			quiet = append(quiet, shown)
		} else {
			urgent = append(urgent, shown)
		}
	}
	return urgent, quiet
}

func findingsTitle(urgent []group) string {
	switch {
	case len(urgent) == 0:
		return "Nothing needs action"
	case !urgent[0].Fails: // those that fail come first
		return "Good to know"
	}
	return "What needs action"
}

// hasEditsForAll reports whether each finding has its own fix, which says more than the advice.
func (g group) hasEditsForAll() bool {
	return !slices.ContainsFunc(g.Findings, func(f scan.Finding) bool { return f.Fix == nil || f.Fix.Edits == nil })
}

// allFilters is nil unless a finding that is not folded away has a filter as its fix.
func (p page) allFilters() *scan.Fix {
	if p.report.Count(func(f *scan.Finding) bool { return !f.Quiet() && f.Fix != nil && f.Fix.Kind == scan.Filter }) == 0 {
		return nil
	}
	return p.report.AllFilters
}

// editName tells apart the edits of one fix, of which a server may have several.
func editName(f *scan.Fix, i int) string {
	return "the fix for " + shortName(f.Edits[i].Server) + ui.When(len(f.Edits) > 1, ", part "+strconv.Itoa(i+1))
}

// editPlace says where one of several edits goes.
func editPlace(e scan.Edit) string {
	if e.Before == "" {
		return "A new file, " + shortName(e.File)
	}
	return shortName(e.File) + ", line " + strconv.Itoa(e.Line)
}

// safeLines is text.SafeLine for code that has line breaks.
func safeLines(code string) string {
	var lines []string
	for line := range strings.Lines(code) {
		lines = append(lines, text.SafeLine(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  ")))
	}
	return strings.Join(lines, "\n")
}

// switchable leaves out a tool that only the baseline has.
func (p page) switchable(g scan.Group) (tools []sim.Ref) {
	shown, _ := ui.FirstOf(g.Findings, mostFindings)
	for _, f := range shown {
		for _, tool := range f.Tools[:min(len(f.Tools), mostSwitches)] {
			tool.Server = p.sources.keyInFiles(tool.Server)
			if len(tools) < mostSwitches && len(tool.Tool) <= longestName && !slices.Contains(tools, tool) && p.offers(tool) {
				tools = append(tools, tool)
			}
		}
	}
	return tools
}

func (g group) tone() ui.Tone {
	if g.Quiet() {
		return ""
	}
	return map[scan.Severity]ui.Tone{scan.Error: ui.Bad, scan.Warning: ui.Warn}[g.Severity]
}

// quietCount labels the fold of the findings that need no action.
func (p page) quietCount() string {
	return strings.TrimSuffix(strings.TrimPrefix(p.report.NotShown(), "Not shown: "), ".")
}

// A palette gives the servers of a report their colours. They go by the files, so that a server keeps its colour when it moves.
type palette map[string]string

func newPalette(r *scan.Report) palette {
	p, inFiles := palette{}, slices.Clone(r.Servers)
	slices.SortStableFunc(inFiles, func(a, b *catalog.Server) int { return cmp.Or(a.File-b.File, a.Place-b.Place) })
	for i, s := range inFiles {
		p[s.Key] = strconv.Itoa(i % ui.Colours)
	}
	return p
}

func (p palette) spans(sentence text.Sentence) []ui.Span {
	spans := make([]ui.Span, len(sentence))
	for i, phrase := range sentence {
		spans[i] = ui.Span{Text: text.SafeLine(phrase.Text), Code: phrase.IsName}
		if phrase.IsServer {
			spans[i].Colour = p[phrase.Text]
		}
	}
	return spans
}

func shortName(name string) string { return text.SafeLine(text.Clip(name, longestName)) }

// controlsForFlags rewords the sentences that send a reader of the command's report to a flag or a command.
var controlsForFlags = strings.NewReplacer(
	"give the project's folder with --project", "choose the project",
	" On the command line, use --host.", "",
	"; toolmerge openapi, or the OpenAPI page, makes a catalog of it", ". Add it under the OpenAPI tab, and press “Scan these tools”",
)

func forPage(sentence string) string { return text.SafeLine(controlsForFlags.Replace(sentence)) }
