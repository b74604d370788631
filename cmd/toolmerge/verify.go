package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

func newVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify RUN.json...",
		Short: "Replay exported runs and check that they match",
		Long: `Replay each run file, and check that its metrics, calls and tools follow from
its own scenario and inputs. - is standard input.

Exit status: 2 if a file is truncated, foreign or newer; else 1 if one does not
match; else 0. A scenario that differs is reported, and is not a mismatch.`,
		Example: `  toolmerge verify run.json
  toolmerge verify homework/*.json --format csv > marks.csv`,
		Args: arguments(cobra.MinimumNArgs(1), "one or more run files"),
	}
	scenario := cmd.Flags().String("scenario", "", "the expected scenario, as `ID|FILE` (default: the built-in one of each file's id)")
	format := addFormat(cmd, "text", "csv")

	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		var expected *sim.Scenario
		expectedName := "the built-in one"
		if *scenario != "" {
			if expected, err = loadScenario(cmd, *scenario); err != nil {
				return err
			}
			expectedName = *scenario
		}
		rows := make([]marking.Row, len(paths))
		for i, path := range paths {
			rows[i] = checkFile(cmd, path, expected)
			if rows[i].Verdict == marking.Unreadable {
				complain(cmd.ErrOrStderr(), text.SafeLine(path+": "+rows[i].Detail))
			} else if format.value == "text" {
				if _, err := io.WriteString(cmd.OutOrStdout(), report.VerdictText(rows[i], expectedName)); err != nil {
					return err
				}
			}
		}
		if format.value == "csv" {
			if err := report.HomeworkCSV(cmd.OutOrStdout(), rows); err != nil {
				return err
			}
		}
		return worstStatus(rows)
	}
	return cmd
}

func checkFile(cmd *cobra.Command, path string, expected *sim.Scenario) marking.Row {
	data, err := readInput(cmd, path)
	if err != nil {
		return marking.Failed(path, err)
	}
	return marking.Check(path, data, expected)
}

func worstStatus(rows []marking.Row) (status error) {
	for _, row := range rows {
		switch row.Verdict {
		case marking.Unreadable:
			return badInput
		case marking.Mismatch:
			status = checkFailed
		}
	}
	return status
}
