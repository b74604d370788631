package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

const narrowIt = "fix some inputs with --order, --at, --set, --policy, --label or --allowlist"

func newSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Run every combination of inputs",
		Long: `Run every combination of policy, load order, label, allowlist, switches and
event positions, on all cores. An input that you give as a flag stays fixed.
To keep the allowlist off, give --allowlist=false. The model, style, host and
moves never vary. Under a real host no policy or label is played.

The text has one row for each defence, which is a policy with or without the
allowlist, and a link to its worst run: the one with most wrong calls, then most
money in them, then most failed calls, then nearest the defaults. csv and jsonl
have one line for each run. The counts are not probabilities.`,
		Example: `  toolmerge sweep
  toolmerge sweep --policy prefix+pin --allowlist --format csv > runs.csv`,
		Args: flagsOnly,
	}
	inputs := addInputs(cmd)
	format := addFormat(cmd, "text", "csv", "jsonl")
	maxRuns := cmd.Flags().Int("max-runs", grid.MaxRuns, "refuse a sweep of more than `N` runs")
	summary := cmd.Flags().Bool("summary", false, "with --format csv, write one row for each defence")
	base := addBaseURL(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		sc, fixed, err := inputs.resolve()
		if err != nil {
			return err
		}
		sweep, err := sim.NewSweep(sc, fixed...)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		switch {
		case sweep.Len() == math.MaxInt:
			return errors.New("this sweep has too many runs to count; " + narrowIt)
		case sweep.Len() > *maxRuns:
			return fmt.Errorf("this sweep has %s, more than --max-runs %d; %s, or raise the limit",
				text.Count(sweep.Len(), "run"), *maxRuns, narrowIt)
		case format.value == "text":
			_, err := io.WriteString(out, report.SummaryText(sc, sweep, tally(sc, sweep), base.String()))
			return err
		case format.value == "csv" && *summary:
			return report.SummaryCSV(out, sc, sweep, tally(sc, sweep), base.String())
		case format.value == "csv":
			return streamCSV(out, sc, sweep)
		case *summary:
			return errors.New("--summary goes with --format csv or text, not jsonl")
		default:
			return streamJSONL(out, sweep)
		}
	}
	return cmd
}

func tally(sc *sim.Scenario, sweep *sim.Sweep) []grid.Tally {
	whole := grid.NewSummary(sc)
	_ = inBatches(sweep.Len(), func(first, end int) *grid.Summary {
		part := grid.NewSummary(sc)
		for in, m := range sweep.Runs(first, end) {
			part.Add(first, in, m)
			first++
		}
		return part
	}, func(part *grid.Summary) error {
		whole.Join(part)
		return nil
	})
	return whole.Tallies
}

func stream(w io.Writer, sweep *sim.Sweep, lines func(first, end int) string) error {
	return inBatches(sweep.Len(), lines, func(text string) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func streamCSV(w io.Writer, sc *sim.Scenario, sweep *sim.Sweep) error {
	return stream(w, sweep, func(first, end int) string { return report.RunsCSV(sc, sweep.Runs(first, end), first == 0) })
}

func streamJSONL(w io.Writer, sweep *sim.Sweep) error {
	type line struct {
		Inputs  sim.Inputs  `json:"inputs"`
		Metrics sim.Metrics `json:"metrics"`
	}
	return stream(w, sweep, func(first, end int) string {
		var lines strings.Builder
		for in, m := range sweep.Runs(first, end) {
			lines.Write(jsondoc.Encode(line{in, m}))
			lines.WriteByte('\n')
		}
		return lines.String()
	})
}
