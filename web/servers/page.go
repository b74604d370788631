package servers

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// The page draws at most so many of each, whatever was scanned.
const (
	mostFindings   = 20 // of one kind
	findingsInView = 4
	mostDetails    = 30 // of one finding
	detailsInView  = 4
	mostSwitches   = 24 // under one kind of finding
	mostServers    = 100
	mostFiles      = 200
	mostTools      = 300 // of one server
	mostAliases    = 100
	mostNames      = 100 // for one host
	namesInView    = 3
	mostLost       = 8
	longestName    = 160
)

const hostsFold, optionsFold = "hosts", "options"

// A page is what the view shows. Its result is nil until there is something to scan.
type page struct {
	*result
	sources  sources
	files    []chip
	options  scan.Options
	settings merge.Settings
	// host and project are as the user chose them, or empty.
	host, project string
	folds         ui.Opened
	refused       refusal
}

// A chip is something in force, with the button that takes it away.
type chip struct {
	text, note string
	// button is what the button is called. It sends the action, with the name and the value.
	button, action, name, value string
}

func (v *scanView) fileChips() (chips []chip) {
	for _, f := range v.sources.Files {
		name, kind := shortName(f.baseName()), v.opened[f.ID].kind
		chips = append(chips, chip{
			text: name, note: ui.When(kind != catalogKind, string(kind)),
			button: "Remove " + name, action: "servers-remove", value: f.ID,
		})
	}
	return chips
}

// trials are the changes that are only on this page.
func (p page) trials() (chips []chip) {
	for _, old := range slices.Sorted(maps.Keys(p.sources.NewKeys)) {
		chips = append(chips, chip{
			text:   shortName(old) + " has the key " + p.sources.NewKeys[old],
			button: "Go back to the key " + shortName(old), action: "servers-old-key", value: old,
		})
	}
	for _, tool := range p.sources.Off {
		chips = append(chips, chip{
			text:   toolOn(tool) + " is off",
			button: "Switch on " + toolOn(tool), action: "servers-switch", name: switchName(tool), value: "on",
		})
	}
	return chips
}

func (p page) ignored() (chips []chip) {
	for _, code := range p.options.Ignore {
		chips = append(chips, chip{text: code + " is ignored", button: "Check " + code + " again", action: "servers-ignore", value: code})
	}
	return chips
}

func (p page) tone() ui.Tone {
	return map[render.Tone]ui.Tone{render.Good: ui.Good, render.Warn: ui.Warn, render.Bad: ui.Bad}[render.ToneOf(p.report)]
}

// verdict splits the answer after its first sentence.
func (r *result) verdict() (first, rest string) {
	first, rest, _ = strings.Cut(r.report.Verdict()+" ", ". ")
	return first + ".", rest
}

// notices leaves out the one on the suggested host, for which the page has a button.
func (p page) notices() []text.Sentence {
	return slices.DeleteFunc(slices.Clone(p.report.Notices), func(s text.Sentence) bool {
		return p.report.Suggested != nil && strings.Contains(s.String(), "--host "+p.report.Suggested.ID)
	})
}

// leftOut says what the files have that was not checked.
func (p page) leftOut() []string { return slices.Concat(p.base.Warnings, p.base.Remarks) }

func (p page) hasPastedConfig() bool {
	return slices.ContainsFunc(p.base.Servers, func(s *catalog.Server) bool {
		return s.State == catalog.Missing && p.sources.Files[p.sources.index(p.fileIDs[s.File])].Pasted
	})
}

func (p page) question() string {
	old := p.sources.repeated()
	if len(old) == 1 && p.sources.Waiting[0].baseName() != old[0] {
		return "Is " + shortName(p.sources.Waiting[0].baseName()) + " a new version of " + shortName(old[0]) + "?"
	}
	return names(old) + text.Pick(len(old), " is here already. Is this its new version?", " are here already. Are these their new versions?")
}

// A serverRow is a server in the load order.
type serverRow struct {
	// Server is as the files give it, and shown as it was scanned.
	*catalog.Server
	shown *catalog.Server
	index int
	key   ui.Control
}

func (p page) rows() (rows []serverRow, leftOut int) {
	servers, leftOut := ui.FirstOf(p.base.Servers, mostServers)
	for i, s := range servers {
		name := strconv.Itoa(s.Place) + " " + p.fileIDs[s.File]
		key := ui.Control{Name: name, Action: "servers-key", Label: "Key of " + s.Key, Value: s.Claimed}
		if s.Place >= 0 { // or else it stands for a config with no server
			rows = append(rows, serverRow{s, p.set.Servers[i], i, p.asTyped(key)})
		}
	}
	return rows, leftOut
}

func (r serverRow) id() string { return r.key.ID() + "-server" }

func (r serverRow) count() string {
	count := text.Count(len(r.Tools), "tool")
	if len(r.shown.Tools) < len(r.Tools) {
		count = text.Number(len(r.shown.Tools)) + " of " + count
	}
	switch {
	case !r.Checked():
		return "not checked"
	case r.State != catalog.Complete:
		return count + ", " + string(r.State)
	}
	return count
}

func (r serverRow) origin() string {
	return "From " + shortName(r.Source) + ui.When(r.Checked(), ", ~"+text.Count(r.shown.Tokens(), "token")) + "."
}

// remarksOn leaves out those that are about all the files.
func (p page) remarksOn(r serverRow) []string {
	general := p.leftOut()
	own := slices.DeleteFunc(slices.Clone(r.Remarks), func(remark string) bool { return slices.Contains(general, remark) })
	if r.Key != r.Claimed {
		own = append(own, "Another server has the key "+r.Claimed+", so this one is "+r.Key+".")
	}
	return own
}

// ordersAgainstConfig reports whether the user has moved servers that a config puts in order.
func (p page) ordersAgainstConfig() bool {
	return p.sources.Order != nil && slices.ContainsFunc(p.base.Servers, func(s *catalog.Server) bool { return s.Entry != nil })
}
