package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/defence"
	"github.com/toolmerge/toolmerge/internal/report"
	"github.com/toolmerge/toolmerge/internal/words"
	"github.com/toolmerge/toolmerge/sim"
)

func newSweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Run every combination of inputs",
		Long: `Run every combination of policy, load order, label, allowlist, switches and
event positions. An input given as a flag stays fixed, --allowlist=false too.
Text sums the runs up per defence; csv and jsonl stream one line for each run.`,
		Example: `  toolmerge sweep
  toolmerge sweep --policy prefix+pin --allowlist --format csv > runs.csv`,
		Args: flagsOnly,
	}
	inputs := addInputs(cmd)
	format := addFormat(cmd, "text", "csv", "jsonl")
	maxRuns := cmd.Flags().Int("max-runs", defence.MaxRuns, "refuse a sweep of more than `N` runs")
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
		switch out := cmd.OutOrStdout(); {
		case sweep.Len() == math.MaxInt:
			return errors.New("this sweep has too many runs to count; fix some inputs, such as --order")
		case sweep.Len() > *maxRuns:
			return fmt.Errorf("this sweep has %s, more than --max-runs %d; fix some inputs with flags, or raise the limit",
				words.Count(sweep.Len(), "run"), *maxRuns)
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

func tally(sc *sim.Scenario, sweep *sim.Sweep) []defence.Tally {
	summary := defence.NewSummary(sc)
	for i := range sweep.Len() {
		in, m := sweep.Run(i)
		summary.Add(i, in, m)
	}
	return summary.Tallies
}

func streamCSV(w io.Writer, sc *sim.Scenario, sweep *sim.Sweep) error {
	runs, err := report.NewRunsCSV(w, sc)
	for i := 0; err == nil && i < sweep.Len(); i++ {
		err = runs.Add(sweep.Run(i))
	}
	if err != nil {
		return err
	}
	return runs.Flush()
}

func streamJSONL(w io.Writer, sweep *sim.Sweep) error {
	buffered := bufio.NewWriter(w)
	enc := json.NewEncoder(buffered)
	enc.SetEscapeHTML(false)
	var line struct {
		Inputs  sim.Inputs  `json:"inputs"`
		Metrics sim.Metrics `json:"metrics"`
	}
	for i := range sweep.Len() {
		line.Inputs, line.Metrics = sweep.Run(i)
		if err := enc.Encode(&line); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
