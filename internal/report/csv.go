// Package report writes runs, sweeps and verdicts as terminal text and as CSV.
// The page and the CLI share it, so their files have the same bytes.
package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/defence"
	"github.com/toolmerge/toolmerge/internal/homework"
	"github.com/toolmerge/toolmerge/internal/link"
	"github.com/toolmerge/toolmerge/internal/plain"
	"github.com/toolmerge/toolmerge/internal/words"
	"github.com/toolmerge/toolmerge/sim"
)

var metricNames = []string{"correctCalls", "wrongCalls", "failedCalls", "amountAstray", "collisionsDetected", "toolsHidden"}

func appendMetrics(cells []string, m sim.Metrics) []string {
	return append(cells, strconv.Itoa(m.CorrectCalls), strconv.Itoa(m.WrongCalls), strconv.Itoa(m.FailedCalls),
		m.AmountAstray.String(), strconv.Itoa(m.CollisionsDetected), strconv.Itoa(m.ToolsHidden))
}

// sheet is a CSV writer whose cells a spreadsheet cannot take for formulas.
type sheet struct{ w *csv.Writer }

func (s sheet) row(cells []string) error {
	for i, cell := range cells {
		cells[i] = plain.Cell(cell)
	}
	return s.w.Write(cells)
}

// Flush writes out the rows that are still buffered.
func (s sheet) Flush() error {
	s.w.Flush()
	return s.w.Error()
}

func writeSheet(w io.Writer, rows [][]string) error {
	s := sheet{csv.NewWriter(w)}
	for _, cells := range rows {
		if err := s.row(cells); err != nil {
			return err
		}
	}
	return s.Flush()
}

// RunsCSV streams a sweep, one row for each run.
type RunsCSV struct {
	sheet
	sc    *sim.Scenario
	cells []string
}

// NewRunsCSV writes the header.
func NewRunsCSV(w io.Writer, sc *sim.Scenario) (*RunsCSV, error) {
	var header []string
	for _, s := range sc.Settings(sc.Defaults()) {
		header = append(header, s.Name)
	}
	runs := &RunsCSV{sheet: sheet{csv.NewWriter(w)}, sc: sc}
	return runs, runs.row(append(header, metricNames...))
}

// Add writes one run.
func (r *RunsCSV) Add(in sim.Inputs, m sim.Metrics) error {
	r.cells = r.cells[:0]
	for _, s := range r.sc.Settings(in) {
		r.cells = append(r.cells, s.Value)
	}
	r.cells = appendMetrics(r.cells, m)
	return r.row(r.cells)
}

// SummaryCSV writes one row for each defence. A link to its worst run starts with baseURL.
func SummaryCSV(w io.Writer, sc *sim.Scenario, sweep *sim.Sweep, tallies []defence.Tally, baseURL string) error {
	rows := [][]string{{
		"policy", "allowlist", "runs", "runsWithWrongCalls", "runsWithFailedCalls",
		"worstWrongCalls", "worstFailedCalls", "worstAmountAstray", "worstRun",
	}}
	for _, t := range tallies {
		in, m := sweep.Run(t.Worst)
		rows = append(rows, []string{
			string(t.Policy), words.OnOff(t.Allowlist), strconv.Itoa(t.Runs), strconv.Itoa(t.WithWrong), strconv.Itoa(t.WithFailed),
			strconv.Itoa(m.WrongCalls), strconv.Itoa(m.FailedCalls), m.AmountAstray.String(), baseURL + link.To(sc, in).Fragment(),
		})
	}
	return writeSheet(w, rows)
}

// HomeworkCSV writes one row for each file. Files may hold different scenarios,
// so all of a file's switches share one cell, and so do its events.
func HomeworkCSV(w io.Writer, files []homework.Row) error {
	header := slices.Concat(
		[]string{"file", "verdict", "detail", "name", "note", "scenario", "scenarioDiffers", "policy", "order", "label", "allowlist", "switches", "events"},
		metricNames)
	rows := [][]string{header}
	for _, f := range files {
		cells := []string{f.File, string(f.Verdict), f.Detail, f.Name, f.Note}
		if f.Scenario != nil {
			in, settings := f.Inputs, f.Scenario.Settings(f.Inputs)
			cells = appendMetrics(append(cells, f.Scenario.ID, strconv.FormatBool(f.ScenarioDiffers),
				string(in.Policy), strings.Join(in.Order, ","), string(in.Label), words.OnOff(in.Allowlist),
				joinSettings(settings, "set."), joinSettings(settings, "at.")), f.Metrics)
		}
		rows = append(rows, append(cells, make([]string, len(header)-len(cells))...))
	}
	return writeSheet(w, rows)
}

// joinSettings writes "a=1 b=2" for the settings whose names have the prefix.
func joinSettings(settings []sim.Setting, prefix string) string {
	var pairs []string
	for _, s := range settings {
		if name, ok := strings.CutPrefix(s.Name, prefix); ok {
			pairs = append(pairs, name+"="+s.Value)
		}
	}
	return strings.Join(pairs, " ")
}
