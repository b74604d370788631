package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/probe"
	"github.com/toolmerge/toolmerge/internal/probe/launch"
	"github.com/toolmerge/toolmerge/internal/text"
)

const probeHelp = `Test where a real host, gateway or agent sends calls when names collide. probe
starts small MCP servers, plays the model from a script on loopback, and records
the server at which each call arrives. No real model or tool is called.

--host starts your own copy of a host, with an empty home and folder and none of
your variables, keys or config.

--gateway and --agent start COMMAND afresh for each set of servers, in your folder
and environment. probe cannot keep it off the network. The variable
TOOLMERGE_SERVERS names a JSON file of the servers, and {servers} in an argument
becomes that path. An agent also gets OPENAI_BASE_URL, ANTHROPIC_BASE_URL and
GOOGLE_GEMINI_BASE_URL, with dummy keys in place of yours.

Exit status: 1 if a call reached the wrong tool, or under --strict if any result
is not "right". 2 if the host does not work even on plain servers, or hangs.`

type probeFlags struct {
	host, program  string
	gateway, agent bool
	checks         []string
	inputs         *serverInputs
	strict         bool
	format         *choice
	out            string
	timeout        time.Duration
}

func newProbe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "probe (--host ID | --gateway -- COMMAND... | --agent -- COMMAND...)",
		Short: "Test a real host, gateway or agent with servers whose names collide",
		Long:  probeHelp,
		Example: `  toolmerge probe --host gemini-cli
  toolmerge probe --host ai-sdk --program my-app --scenario bookstore --out report.json
  toolmerge probe --strict --gateway -- ./gateway --config {servers}`,
	}
	f, flags := &probeFlags{}, cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.host, "host", "", "start a host, by `ID`: "+strings.Join(launch.IDs(), ", "))
	flags.StringVar(&f.program, "program", "", "the `PATH` of the host's program, or of the folder where a library is installed")
	flags.BoolVar(&f.gateway, "gateway", false, "COMMAND is an MCP server on stdio that merges others")
	flags.BoolVar(&f.agent, "agent", false, "COMMAND talks to a model and to MCP servers")
	flags.StringArrayVar(&f.checks, "check", nil, "play only this check, by `ID`; repeatable: "+strings.Join(checks.IDs(), ", "))
	f.inputs = addServerInputs(cmd)
	cmd.Flag("scenario").DefValue = ""
	cmd.Flag("scenario").Usage = "play a built-in scenario or a file in place of the checks, as `ID|FILE`"
	flags.BoolVar(&f.strict, "strict", false, `fail on any result but "right"`)
	f.format = addFormat(cmd, "text", "json")
	flags.StringVar(&f.out, "out", "", "write the report to `FILE`; as JSON if its name ends in .json, unless --format is given")
	flags.DurationVar(&f.timeout, "timeout", time.Minute, "wait this much `TIME` for each answer")
	complete(cmd, "host", launch.IDs)
	complete(cmd, "check", checks.IDs)
	cmd.RunE = f.run
	return cmd
}

func (f *probeFlags) run(cmd *cobra.Command, command []string) error {
	if err := f.validate(command); err != nil {
		return err
	}
	list, err := f.chosenChecks(cmd)
	if err != nil {
		return err
	}
	if err := f.output(cmd).check(f.out); err != nil && f.out != "-" {
		return cannotWrite(f.out, err)
	}
	report, err := f.play(cmd, command, list)
	if err != nil {
		return err
	}
	report.Toolmerge = cmd.Root().Version
	if err := f.write(cmd, report); err != nil {
		return err
	}
	if report.Result().Fails(f.strict) {
		return checkFailed
	}
	return nil
}

func (f *probeFlags) validate(command []string) error {
	chosen := slices.DeleteFunc([]bool{f.host != "", f.gateway, f.agent}, func(given bool) bool { return !given })
	switch {
	case len(chosen) != 1:
		return errors.New("probe takes one of --host ID, --gateway -- COMMAND and --agent -- COMMAND; see toolmerge probe --help")
	case f.host != "" && len(command) > 0:
		return errors.New("--host takes no command; name the host's program with --program")
	case f.host == "" && len(command) == 0:
		return errors.New("give the command after --, as in toolmerge probe --gateway -- node gateway.js")
	case f.host == "" && f.program != "":
		return errors.New("--program goes with --host; give your own command after --")
	case f.timeout <= 0:
		return errors.New("--timeout must be more than 0, as in 60s")
	}
	return nil
}

func (f *probeFlags) chosenChecks(cmd *cobra.Command) ([]checks.Check, error) {
	if cmd.Flag("scenario").Changed {
		if len(f.checks) > 0 {
			return nil, errors.New("--scenario is played in place of the checks; leave out either it or --check")
		}
		sc, in, err := f.inputs.resolve()
		if err != nil {
			return nil, err
		}
		return []checks.Check{checks.OfScenario(sc, in)}, nil
	}
	if given := f.inputs.firstGiven(); given != "" {
		return nil, fmt.Errorf("--%s is an input of a scenario; add --scenario, as in --scenario bookstore", given)
	}
	for _, id := range f.checks {
		if _, err := checks.Find(id); err != nil {
			return nil, fmt.Errorf("--check: %w", err)
		}
	}
	leftOut := func(c checks.Check) bool { return len(f.checks) > 0 && !slices.Contains(f.checks, c.ID) }
	return slices.DeleteFunc(slices.Clone(checks.All), leftOut), nil
}

// play catches Ctrl-C, so that the target is stopped and its folder removed.
func (f *probeFlags) play(cmd *cobra.Command, command []string, list []checks.Check) (*checks.Report, error) {
	ctx, stop := signal.NotifyContext(cmd.Context(), stopSignals()...)
	defer stop()
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	target, err := f.target(ctx, cmd.ErrOrStderr(), command)
	if err != nil {
		return nil, err
	}
	p := &probe.Probe{Target: target, Relay: []string{self, relayCommand}, Timeout: f.timeout, Progress: progress(cmd.ErrOrStderr(), list)}
	report, err := p.Report(ctx, list)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted; everything that probe started has been stopped")
	}
	return report, err
}

func (f *probeFlags) target(ctx context.Context, stderr io.Writer, command []string) (probe.Target, error) {
	if f.host != "" {
		installation, err := launch.Find(ctx, f.host, f.program)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(stderr, "Starting %s %s with an empty home, and none of your variables or config.\n",
			installation.Title, text.SafeLine(installation.Version))
		return probe.Host(installation), nil
	}
	fmt.Fprintln(stderr, "Your command runs in your own folder and environment. probe cannot keep it off the network.")
	if f.gateway {
		return probe.Gateway(command), nil
	}
	return probe.Agent(command), nil
}

// progress writes a line for each run. The plain servers come first, and count as 0.
func progress(w io.Writer, list []checks.Check) func(checks.Check, string) {
	return func(check checks.Check, run string) {
		n := 1 + slices.Index(list, check)
		if !strings.HasPrefix(run, check.ID) {
			run = check.ID + ": " + run
		}
		fmt.Fprintf(w, "[%d/%d] %s\n", n, len(list), text.SafeLine(run))
	}
}

func (f *probeFlags) wantsJSON(cmd *cobra.Command) bool {
	return formatFor(cmd, f.format, f.out) == "json"
}

func (f *probeFlags) output(cmd *cobra.Command) output {
	if f.wantsJSON(cmd) {
		return probeJSON
	}
	return probeText
}

// write shows the text even when the report goes to a file, so that a failed build says why.
func (f *probeFlags) write(cmd *cobra.Command, report *checks.Report) error {
	data := []byte(report.Text())
	if f.wantsJSON(cmd) {
		data = report.JSON()
	}
	if f.out == "" || f.out == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	saveErr := replaceFile(f.out, data, f.output(cmd))
	_, err := io.WriteString(cmd.OutOrStdout(), report.Text())
	return errors.Join(saveErr, err)
}

const relayCommand = "probe-server"

// newRelay is the command that a probed host starts as each of its servers.
func newRelay() *cobra.Command {
	return &cobra.Command{
		Use:    relayCommand + " ADDRESS",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return probe.Relay(args[0], cmd.InOrStdin(), os.Stdout)
		},
	}
}
