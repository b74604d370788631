// Package report writes runs, sweeps and verdicts as terminal text and as CSV.
// The page and the CLI share it, so their files have the same bytes.
package report

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

var metricNames = []string{"correctCalls", "wrongCalls", "failedCalls", "amountAstray", "collisionsDetected", "toolsHidden"}

func appendMetrics(cells []string, m sim.Metrics) []string {
	return append(cells, strconv.Itoa(m.CorrectCalls), strconv.Itoa(m.WrongCalls), strconv.Itoa(m.FailedCalls),
		m.AmountAstray.String(), strconv.Itoa(m.CollisionsDetected), strconv.Itoa(m.ToolsHidden))
}

// writeSheet writes CSV whose cells a spreadsheet cannot take for formulas.
func writeSheet(w io.Writer, rows [][]string) error {
	for _, cells := range rows {
		for i := range cells {
			cells[i] = text.SafeCell(cells[i])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// RunsCSV writes some runs of a sweep, one row for each. The first of them come with the header.
func RunsCSV(sc *sim.Scenario, runs iter.Seq2[sim.Inputs, sim.Metrics], withHeader bool) string {
	var content strings.Builder
	// An input has few values, so each is made safe and quoted only once.
	written := map[string]string{}
	var columns []sim.Input
	var cells, metrics []string
	for in, m := range runs {
		if columns == nil {
			columns = statedInputs(sc, in)
			cells = make([]string, len(columns))
		}
		if withHeader {
			for _, c := range columns {
				content.WriteString(cell(c.Name) + ",")
			}
			content.WriteString(strings.Join(metricNames, ",") + "\n")
			withHeader = false
		}
		for i := range columns {
			if cells[i] == "" || !columns[i].Optional { // no optional input varies in a sweep
				value := columns[i].Value(in)
				if cells[i] = written[value]; cells[i] == "" {
					cells[i] = cell(value) + ","
					written[value] = cells[i]
				}
			}
			content.WriteString(cells[i])
		}
		metrics = appendMetrics(metrics[:0], m)
		content.WriteString(strings.Join(metrics, ",")) // numbers, and never negative
		content.WriteByte('\n')
	}
	return content.String()
}

// cell is one value as a sheet writes it.
func cell(value string) string {
	var content strings.Builder
	_ = writeSheet(&content, [][]string{{value}}) // a Builder never fails
	return strings.TrimSuffix(content.String(), "\n")
}

// SummaryCSV writes one row for each defence. A link to its worst run starts with baseURL.
func SummaryCSV(w io.Writer, sc *sim.Scenario, sweep *sim.Sweep, tallies []grid.Tally, baseURL string) error {
	rows := [][]string{{
		"policy", "allowlist", "runs", "runsWithWrongCalls", "runsWithFailedCalls",
		"worstWrongCalls", "worstFailedCalls", "worstAmountAstray", "worstRun",
	}}
	for _, t := range tallies {
		in, m := sweep.Run(t.Worst)
		rows = append(rows, []string{
			string(t.Policy), text.OnOff(t.Allowlist), strconv.Itoa(t.Runs), strconv.Itoa(t.WithWrong), strconv.Itoa(t.WithFailed),
			strconv.Itoa(m.WrongCalls), strconv.Itoa(m.FailedCalls), m.AmountAstray.String(), baseURL + link.To(sc, in).Fragment(),
		})
	}
	return writeSheet(w, rows)
}

// HomeworkCSV writes one row for each file. Files may hold different scenarios,
// so all of a file's switches share one cell, and so do its events.
func HomeworkCSV(w io.Writer, files []marking.Row) error {
	header := slices.Concat(
		[]string{"file", "verdict", "detail", "name", "note", "scenario", "scenarioDiffers", "policy", "order", "label", "allowlist", "switches", "events"},
		metricNames, []string{"model", "style", "host"})
	rows := [][]string{header}
	for _, f := range files {
		cells := []string{f.File, string(f.Verdict), f.Detail, f.Name, f.Note}
		if f.Scenario != nil {
			in, settings := f.Inputs, f.Scenario.Settings(f.Inputs)
			cells = appendMetrics(append(cells, f.Scenario.ID, strconv.FormatBool(f.ScenarioDiffers),
				string(in.Policy), strings.Join(in.Order, ","), string(in.Label), text.OnOff(in.Allowlist),
				joinSettings(settings, "set."), joinSettings(settings, "at.")), f.Metrics)
			cells = append(cells, string(in.Model), string(in.Style), in.Host)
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
