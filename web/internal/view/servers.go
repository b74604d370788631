package view

import (
	"cmp"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A ServersPage is the page "Your servers".
type ServersPage struct {
	State link.State
	Scan
	// Version changes with the Scan, and Pastes when pasted text has been taken.
	Version, Pastes int
	Options         scan.Options
	Settings        merge.Settings
	Refused         Refused
	// Long means that the running scan takes long enough to need a progress bar.
	Running, Long bool
	Progress      Progress
}

// Progress is how far a scan has got.
type Progress struct {
	Doing   string
	Percent int
}

// Refused is a value that a control could not take.
type Refused struct{ Name, Value, Why string }

// A FileRef is one of the user's files.
type FileRef struct{ ID, Name string }

// A Scan is a scan's result, cut to what the page shows. It comes from the worker as JSON.
type Scan struct {
	Summary scan.Summary
	Verdict string
	// Collides means that there is something to simulate.
	Collides bool
	Rows     []ServerRow
	Baseline FileRef
	// Script has the lines that save the missing catalogs.
	Script []string
	// Details is [ScanDetails], as the worker rendered it.
	Details string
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
func NewScan(r *scan.Report, files []FileRef, baseline FileRef, details string) Scan {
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
	shown.Script, shown.LinesLeftOut = firstOf(scan.Script(r.Captures), mostServerRows)
	return shown
}

// firstOf bounds a list, and counts the rest.
func firstOf[T any](items []T, most int) (shown []T, leftOut int) {
	shown = items[:min(len(items), most)]
	return shown, len(items) - len(shown)
}

func (p ServersPage) status() string {
	if p.Running {
		return "Scanning…"
	}
	return when(len(p.Rows) > 0, p.Verdict)
}

func (s Scan) figures() []figure {
	n := s.Summary
	count := func(n int, noun string, tone Tone) figure {
		return figure{value: text.Number(n), label: text.Pick(n, noun, noun+"s"), tone: Tone(when(n > 0, string(tone)))}
	}
	return []figure{
		count(n.Errors, "error", Bad), count(n.Warnings, "warning", Warn), count(n.Notes, "note", ""),
		count(n.Servers, "server", ""), count(n.Tools, "tool", ""), {value: "~" + text.Number(n.Tokens), label: "tokens"},
	}
}

func (r ServerRow) keyControl() control {
	return control{name: itoa(r.Place) + " " + r.File, action: "servers-key", label: "Key of " + r.Key, value: r.Claimed}
}

func (p ServersPage) hostControl() control {
	c := control{name: "host", action: "servers-option", label: "Host", options: []option{{label: "None chosen"}},
		help: "With a host, a collision that it resolves is only a note."}
	if p.Options.Host != nil {
		c.value = p.Options.Host.ID
	}
	for _, profile := range merge.All() {
		c.options = append(c.options, option{value: profile.ID, label: profile.Title})
	}
	return c
}

// optionControls has the generic host's settings, if it is chosen, and then the thresholds.
func (p ServersPage) optionControls() []control {
	var controls []control
	if p.Options.Host != nil && p.Options.Host.ID == merge.GenericID {
		for _, s := range merge.SettingList {
			c := control{name: s.Name, action: "servers-option", label: s.Title, help: capitalised(s.Usage) + ".", value: p.Settings.Get(s.Name)}
			for _, choice := range s.Choices {
				c.options = append(c.options, option{value: choice, label: choice})
			}
			controls = append(controls, c)
		}
	}
	return append(controls, control{
		name: "similarity", action: "servers-option", label: "Similarity", value: strconv.FormatFloat(p.Options.Similarity, 'f', -1, 64),
		help: "The share of words in common, up to 1, at which two tools have nearly the same purpose.",
	}, control{
		name: "budget", action: "servers-option", label: "Token budget", value: itoa(p.Options.Budget),
		help: "The most ~tokens that all definitions may take together.",
	})
}

// typed gives a text control the value that was refused, if one was, and the reason.
func (p ServersPage) typed(c control) control {
	if p.Refused.Name == c.name {
		c.value, c.problem = p.Refused.Value, capitalised(p.Refused.Why)+". The scan still uses "+cmp.Or(c.value, "none")+"."
	}
	return c
}
