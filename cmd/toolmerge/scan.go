package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/fix"
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/text"
)

func newScan() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [KEY=]FILE...",
		Short: "Check real servers' tool lists for names that collide",
		Long: `Check what goes wrong when a host merges your servers' tools. Give one saved
tools/list reply for each server. A file's name is its server's key, unless you
give it as KEY=FILE; - is standard input. No server is started.

Add your host's config, such as .mcp.json, and scan takes the host, the keys,
the load order and the filters from it. It then writes fixes for that config,
and prints the command that saves each missing catalog.

Exit status: 1 if --strict or --fail-on finds something, 2 if anything could
not be checked, or if a code of --fail-on cannot fail.`,
		Example: `  toolmerge scan fixtures/examples/servers/*.json
  toolmerge scan fixtures/examples/servers/*.json --host gemini-cli --format html --out scan.html`,
		Args: catalogFilesOrSettings,
	}
	f, flags := &scanFlags{cmd: cmd, options: scan.DefaultOptions()}, cmd.Flags()
	flags.SortFlags = false
	addSettings(cmd)
	flags.BoolVar(&f.strict, "strict", false, "exit 1 on any error or warning that the baseline does not have")
	flags.StringSliceVar(&f.failOn, "fail-on", nil, "exit 1 on a new finding with this `CODE`, even a note; repeatable")
	flags.StringVar(&f.baseline, "baseline", "", "compare with an earlier scan, saved as JSON in `FILE`")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "drop the findings with this `CODE`; repeatable")
	complete(cmd, "fail-on", scan.Codes)
	complete(cmd, "ignore", scan.Codes)
	flags.Float64Var(&f.options.Similarity, "similarity", f.options.Similarity,
		"report two tools as alike at this `SCORE` or above; the highest is 1")
	flags.IntVar(&f.options.Budget, "budget", f.options.Budget, "the most `TOKENS` that all definitions may take")
	flags.BoolVar(&f.options.Verbose, "verbose", false, "also list the findings that are known, suppressed or need no action")
	f.out = addReportFlags(cmd, render.ReportFormats)
	addHost(cmd)
	addProject(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return f.run(args) }
	return cmd
}

type scanFlags struct {
	cmd            *cobra.Command
	options        scan.Options
	strict         bool
	baseline       string
	ignore, failOn []string
	out            reportFlags
}

func (f *scanFlags) run(args []string) (err error) {
	gateWasTyped := f.strict || f.failOn != nil
	if args, f.options.Suppressions, err = applySettings(f.cmd, args, *f.out.path); err != nil {
		return err
	}
	updatesBaseline := f.out.toFile() && f.baseline != "" && sameFile(f.baseline, *f.out.path)
	if err := f.readOptions(args, updatesBaseline); err != nil {
		return err
	}
	set, err := readCatalogs(f.cmd, args, f.options.Host)
	if err != nil {
		return err
	}
	if err := incomplete(set, true); err != nil && f.out.toFile() {
		return err
	}
	report, err := scan.Scan(set, f.options)
	if err != nil {
		return err
	}
	savesBaseline := updatesBaseline && !gateWasTyped
	if report.IdleGates != nil && !savesBaseline {
		return errors.New("--fail-on: " + strings.Join(report.IdleGates, "\n"))
	}
	fix.Add(report)
	failing := report.Count(func(found *scan.Finding) bool {
		return found.Fails && (f.strict || slices.Contains(f.options.FailOn, found.Code))
	})
	switch {
	case savesBaseline: // the gate of a settings file does not stop a team from accepting a change
		failing = 0
	case updatesBaseline && failing > 0:
		f.sayWhatFails(report, failing)
		complain(f.cmd.ErrOrStderr(), "the baseline "+f.baseline+" was not replaced; to accept the findings, leave out --strict and --fail-on")
		return checkFailed
	}
	kind := scanText
	if f.out.format.value == "json" {
		kind = scanJSON
	}
	if err := f.out.write(kind, func(format string) []byte { return render.Report(report, format) }); err != nil {
		return err
	}
	if err := incomplete(set, false); err != nil {
		return err
	}
	if failing == 0 {
		return nil
	}
	f.sayWhatFails(report, failing)
	return checkFailed
}

func (f *scanFlags) sayWhatFails(report *scan.Report, n int) {
	gate := "--strict"
	if !f.strict {
		gate = "--fail-on"
	}
	lines := []string{text.Count(n, "finding") + text.Pick(n, " fails ", " fail ") + gate}
	for _, notice := range report.Notices {
		if f.out.toFile() || f.out.format.value != "text" { // otherwise the report has just printed them
			lines = append(lines, text.SafeLine(scan.Text(notice)))
		}
	}
	complain(f.cmd.ErrOrStderr(), strings.Join(lines, "\n"))
}

func (f *scanFlags) readOptions(catalogs []string, updatesBaseline bool) (err error) {
	o := &f.options
	o.BaselinePath, o.SettingsPath = f.baseline, f.cmd.Flag("settings").Value.String()
	if o.Ignore, err = parseCodes("--ignore", f.ignore); err != nil {
		return err
	}
	if o.FailOn, err = parseCodes("--fail-on", f.failOn); err != nil {
		return err
	}
	if err := o.Validate(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	if err := readHost(f.cmd, o); err != nil {
		return err
	}
	if f.out.toFile() && f.out.format.value != "json" {
		// A name that ends in .json is not enough, since a slip would then accept every change.
		if earlier, _ := readExisting(*f.out.path); updatesBaseline || filekind.Of(earlier) == filekind.Scan {
			return fmt.Errorf("--out %s is a baseline, which would be lost; choose another file, or add --format json to update it", *f.out.path)
		}
	}
	switch {
	case !f.cmd.Flag("baseline").Changed:
		return nil
	case f.baseline == "-" && slices.Contains(catalogs, "-"):
		return errPipedTwice
	case updatesBaseline && o.SettingsPath != "" && !exists(f.baseline):
		return nil // this is the first one
	}
	if o.Baseline, err = readBaseline(f.cmd, f.baseline); err != nil {
		return fmt.Errorf("--baseline %s: %w (toolmerge scan --format json makes a baseline)", f.baseline, cause(err))
	}
	return nil
}

func parseCodes(flag string, typed []string) ([]string, error) {
	var codes []string
	for _, text := range typed {
		code, err := scan.ParseCode(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		codes = append(codes, code)
	}
	return codes, nil
}

var errLargeReport = fmt.Errorf("it is over %s MB, which is more than a baseline may have", text.Number(scan.MaxBaselineBytes/1e6))

// readBaseline allows a larger file than readInput does, since a report is larger than its catalogs.
func readBaseline(cmd *cobra.Command, path string) (*scan.Baseline, error) {
	var data []byte
	info, err := os.Stat(path)
	switch {
	case err != nil || path == "-" || info.Size() <= maxInput:
		data, err = readInput(cmd, path)
	case info.Size() > scan.MaxBaselineBytes:
		err = errLargeReport
	default:
		data, err = readAtMost(cmd, path, int(info.Size()), scan.MaxBaselineBytes)
	}
	if err != nil {
		return nil, err
	}
	return scan.ReadBaseline(data)
}
