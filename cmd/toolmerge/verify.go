package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/internal/text"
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
		var marker marking.Marker
		if marker.ScenarioName = *scenario; *scenario != "" {
			if marker.Scenario, err = loadScenario(cmd, *scenario); err != nil {
				return err
			}
		}
		out := cmd.OutOrStdout()
		if format.value == "csv" {
			if err := report.WriteSheet(out, [][]string{marking.Header(false)}); err != nil {
				return err
			}
		}
		var status error
		// Each row holds a whole scenario, so it is written and let go.
		for _, path := range paths {
			m := marker.Mark(checkFile(cmd, path))
			if m.Verdict == marking.Unreadable {
				complain(cmd.ErrOrStderr(), text.SafeLine(path+": "+m.Detail))
				status = badInput
			} else if m.Verdict == marking.Mismatch && status == nil {
				status = checkFailed
			}
			if format.value == "csv" {
				err = report.WriteSheet(out, [][]string{m.Cells(false)})
			} else if m.Verdict != marking.Unreadable {
				_, err = io.WriteString(out, m.Text())
			}
			if err != nil {
				return err
			}
		}
		return status
	}
	return cmd
}

func checkFile(cmd *cobra.Command, path string) marking.Row {
	data, err := readInput(cmd, path)
	if err != nil {
		return marking.Failed(path, err)
	}
	return marking.Check(path, data)
}
