package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

func newRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Replay a session and show where each call went",
		Long: `Replay a session and show where each call went. An input that is not given keeps
the scenario's default; the default policy is last-wins.
The format json writes a run file, and csv writes one row for each call.`,
		Example: `  toolmerge run --policy prefix --set steering=on
  toolmerge run --at rename=off --format json > run.json
  toolmerge run --policy prefix+pin --move '{"after": 6, "kind": "approve", "server": "helpdesk-tools", "tool": "refund_status"}'`,
		Args: flagsOnly,
	}
	inputs := addInputs(cmd)
	format := addFormat(cmd, "text", "json", "csv")
	withTrace := cmd.Flags().Bool("trace", false, "add every step to the text")
	student := cmd.Flags().String("student", "", "play the variant of the student with this `ID`, whose tools have other names")
	var sig sim.Signature
	cmd.Flags().StringVar(&sig.Name, "name", "", "put your `NAME` in the JSON")
	cmd.Flags().StringVar(&sig.Note, "note", "", "put a `NOTE` in the JSON")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		sc, settings, err := inputs.resolve()
		if err != nil {
			return err
		}
		if cmd.Flag("student").Changed && text.StudentID(*student) == "" {
			return errors.New("--student takes a student's id, which cannot be empty")
		}
		if sc, err = sc.Variant(*student); err != nil {
			return err
		}
		if sc.Student != "" && !sc.Varies() {
			complain(cmd.ErrOrStderr(), `warning: the scenario has no "alternatives", so every student's variant is the same`)
		}
		in, err := sc.Apply(sc.Defaults(), settings...)
		if err != nil {
			return err
		}
		r, err := sim.Run(sc, in)
		if err != nil {
			return err
		}
		for i := range r.Inputs.Moves {
			if why := task.Idle(r, i); why != "" {
				complain(cmd.ErrOrStderr(), "warning: move "+text.Number(i+1)+" changed nothing. "+text.SafeLine(why))
			}
		}
		out := cmd.OutOrStdout()
		switch format.value {
		case "json":
			_, err = out.Write(report.RunFile(r, sig, cmd.Root().Version))
		case "csv":
			_, err = io.WriteString(out, report.CallsCSV(r))
		default:
			_, err = io.WriteString(out, report.RunText(r, *withTrace))
		}
		return err
	}
	return cmd
}
