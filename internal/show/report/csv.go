// Package report writes runs and sweeps as terminal text, CSV and files, and has the words for
// their inputs. The page and the CLI share it, so their files have the same bytes.
package report

import (
	"encoding/csv"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// MetricNames are the columns that [AppendMetrics] fills.
var MetricNames = []string{"correctCalls", "wrongCalls", "failedCalls", "amountAstray", "collisionsDetected", "toolsHidden"}

// AppendMetrics adds a run's metrics to a row.
func AppendMetrics(cells []string, m sim.Metrics) []string {
	return append(cells, strconv.Itoa(m.CorrectCalls), strconv.Itoa(m.WrongCalls), strconv.Itoa(m.FailedCalls),
		m.AmountAstray.String(), strconv.Itoa(m.CollisionsDetected), strconv.Itoa(m.ToolsHidden))
}

// WriteSheet writes CSV whose cells a spreadsheet cannot take for formulas.
func WriteSheet(w io.Writer, rows [][]string) error {
	for _, cells := range rows {
		for i := range cells {
			cells[i] = text.SafeCell(cells[i])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// AsPlayed is the inputs as a CSV states them: with nothing that a real host replaces, and the allowlist on if the policy has it.
func AsPlayed(in sim.Inputs) sim.Inputs {
	in = in.InForce()
	in.Allowlist = in.Allowlist || merge.FindPolicy(in.Policy).Allowlist
	return in
}

// RunsCSV writes some runs of a sweep, one row for each. The first of them come with the header.
func RunsCSV(sc *sim.Scenario, runs iter.Seq2[sim.Inputs, sim.Metrics], withHeader bool) string {
	var content strings.Builder
	// An input has few values, so each is made safe and quoted only once.
	written := map[string]string{}
	write := func(value string) {
		if written[value] == "" {
			written[value] = cell(value) + ","
		}
		content.WriteString(written[value])
	}
	var columns []Control // with the values of the first run
	var metrics []string
	for in, m := range runs {
		in = AsPlayed(in)
		if columns == nil {
			columns = Controls(sc, in)
			if withHeader {
				content.WriteString(runsHeader(columns))
			}
		}
		in.Moves = nil // they are slow to write, and never vary
		for i, s := range sc.Settings(in) {
			switch c := &columns[i]; {
			case !c.isStated():
			case c.Optional: // none varies in a sweep
				write(c.Value)
			case in.Host != "" && (c.Name == "policy" || c.Name == "label"):
				write("")
			default:
				write(s.Value)
			}
		}
		metrics = AppendMetrics(metrics[:0], m)
		content.WriteString(strings.Join(metrics, ",")) // numbers, and never negative
		content.WriteByte('\n')
	}
	return content.String()
}

func runsHeader(columns []Control) string {
	var names []string
	for _, c := range columns {
		if c.isStated() {
			names = append(names, cell(c.Name))
		}
	}
	return strings.Join(append(names, MetricNames...), ",") + "\n"
}

// cell is one value as a sheet writes it.
func cell(value string) string {
	var content strings.Builder
	_ = WriteSheet(&content, [][]string{{value}}) // a Builder never fails
	return strings.TrimSuffix(content.String(), "\n")
}

// SummaryCSV writes one row for each defence. A link to its worst run starts with baseURL.
func SummaryCSV(w io.Writer, sc *sim.Scenario, sweep *sim.Sweep, tallies []grid.Tally, baseURL string) error {
	header := []string{
		"policy", "allowlist", "runs", "runsWithWrongCalls", "runsWithFailedCalls",
		"worstWrongCalls", "worstFailedCalls", "worstAmountAstray", "worstRun",
	}
	var host []string
	if first, _ := sweep.Run(0); first.Host != "" {
		header, host = append(header, "host"), []string{first.Host}
	}
	rows := [][]string{header}
	for _, l := range grid.Lines(sweep, tallies) {
		in, worst := AsPlayed(l.Inputs), l.Metrics
		rows = append(rows, append([]string{
			string(in.Policy), text.OnOff(in.Allowlist), strconv.Itoa(l.Runs), strconv.Itoa(l.WithWrong), strconv.Itoa(l.WithFailed),
			strconv.Itoa(worst.WrongCalls), strconv.Itoa(worst.FailedCalls), worst.AmountAstray.String(),
			baseURL + link.To(sc, l.Inputs).Fragment(),
		}, host...))
	}
	return WriteSheet(w, rows)
}
