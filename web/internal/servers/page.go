package servers

import (
	"cmp"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A ServersPage is the page "Your servers".
type ServersPage struct {
	Scan
	// Pastes changes when pasted text has been taken.
	Pastes   int
	Options  scan.Options
	Settings merge.Settings
	Refused  Refused
}

// Refused is a value that a control could not take.
type Refused struct{ Name, Value, Why string }

// A FileRef is one of the user's files.
type FileRef struct{ ID, Name string }

// A Scan is a scan's result, cut to what the page shows.
type Scan struct {
	Summary scan.Summary
	Verdict string
	// Collides means that there is something to simulate.
	Collides bool
	Rows     []ServerRow
	Baseline FileRef
	// Script has the lines that save the missing catalogs.
	Script  []string
	Details *details
	// RowsLeftOut and LinesLeftOut count what did not fit.
	RowsLeftOut, LinesLeftOut int
}

// A ServerRow is a server, or else a file that has no server of its own in the list.
type ServerRow struct {
	Key, Claimed, File, Source string
	Place, Tools, Tokens       int
	State                      catalog.State
	Remarks                    []string
	// Removes marks the row that has its file's button.
	Removes bool
}

const mostServerRows = 100

// NewScan cuts a report down. files are those that the report's servers count.
func NewScan(r *scan.Report, files []FileRef, baseline FileRef, details *details) Scan {
	shown := Scan{Summary: r.Summary, Verdict: r.Verdict(), Baseline: baseline, Details: details}
	add := func(row ServerRow) {
		// A file of many servers must not hide the buttons of the files after it.
		if len(shown.Rows) < mostServerRows || row.Removes && len(shown.Rows) < 2*mostServerRows {
			shown.Rows = append(shown.Rows, row)
		} else {
			shown.RowsLeftOut++
		}
	}
	seen := make([]bool, len(files))
	for _, s := range r.Servers {
		row := ServerRow{
			Key: s.Key, Claimed: s.Claimed, File: files[s.File].ID, Source: s.Source, Place: s.Place,
			Tools: len(s.Tools), State: s.State, Remarks: s.Remarks, Removes: !seen[s.File],
		}
		for i := range s.Tools {
			row.Tokens += s.Tools[i].Tokens
		}
		seen[s.File] = true
		add(row)
	}
	for i, f := range files {
		if !seen[i] {
			add(ServerRow{File: f.ID, Source: f.Name, Removes: true})
		}
	}
	shown.Script, shown.LinesLeftOut = ui.FirstOf(r.Script, mostServerRows)
	return shown
}

func (s Scan) figures() []ui.Figure {
	n := s.Summary
	count := func(n int, noun string, tone ui.Tone) ui.Figure {
		return ui.Figure{Value: text.Number(n), Label: text.Pick(n, noun, noun+"s"), Tone: ui.Tone(ui.When(n > 0, string(tone)))}
	}
	return []ui.Figure{
		count(n.Errors, "error", ui.Bad), count(n.Warnings, "warning", ui.Warn), count(n.Notes, "note", ""),
		count(n.Servers, "server", ""), count(n.Tools, "tool", ""), {Value: "~" + text.Number(n.Tokens), Label: "tokens"},
	}
}

func (r ServerRow) keyControl() ui.Control {
	return ui.Control{Name: strconv.Itoa(r.Place) + " " + r.File, Action: "servers-key", Label: "Key of " + r.Key, Value: r.Claimed}
}

func (p ServersPage) hostControl() ui.Control {
	c := ui.Control{Name: "host", Action: "servers-option", Label: "Host", Options: []ui.Option{{Label: "None chosen"}},
		Help: "With a host, a collision that it resolves is only a note."}
	if p.Options.Host != nil {
		c.Value = p.Options.Host.ID
	}
	for _, profile := range merge.All() {
		c.Options = append(c.Options, ui.Option{Value: profile.ID, Label: profile.Title})
	}
	return c
}

// optionControls has the generic host's settings, if it is chosen, and then the thresholds.
func (p ServersPage) optionControls() []ui.Control {
	var controls []ui.Control
	if p.Options.Host != nil && p.Options.Host.ID == merge.GenericID {
		for _, s := range merge.SettingList {
			c := ui.Control{Name: s.Name, Action: "servers-option", Label: s.Title, Help: ui.Capitalised(s.Usage) + ".", Value: p.Settings.Get(s.Name)}
			for _, choice := range s.Choices {
				c.Options = append(c.Options, ui.Option{Value: choice, Label: choice})
			}
			controls = append(controls, c)
		}
	}
	return append(controls, ui.Control{
		Name: "similarity", Action: "servers-option", Label: "Similarity", Value: strconv.FormatFloat(p.Options.Similarity, 'f', -1, 64),
		Help: "The share of words in common, up to 1, at which two tools have nearly the same purpose.",
	}, ui.Control{
		Name: "budget", Action: "servers-option", Label: "Token budget", Value: strconv.Itoa(p.Options.Budget),
		Help: "The most ~tokens that all definitions may take together.",
	})
}

// typed gives a text control the value that was refused, if one was, and the reason.
func (p ServersPage) typed(c ui.Control) ui.Control {
	if p.Refused.Name == c.Name {
		c.Value, c.Problem = p.Refused.Value, ui.Capitalised(p.Refused.Why)+". The scan still uses "+cmp.Or(c.Value, "none")+"."
	}
	return c
}
