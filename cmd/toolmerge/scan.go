package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/text"
)

func newScan() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [KEY=]FILE...",
		Short: "Check real servers' tool lists for names that collide",
		Long: `Check saved tools/list replies, one for each server, for what goes wrong when a
host merges them. A file's name is its server's key, unless it is given as
KEY=FILE; - is standard input. No server is started.

Given a host config, such as mcp.json, scan takes the keys and the load order
from it, and prints the command that saves each missing catalog.

Exit status: 1 if --strict finds something, 2 if a server could not be checked.`,
		Example: `  toolmerge scan fixtures/examples/servers/*.json
  toolmerge scan fixtures/examples/servers/*.json --host gemini-cli --format html --out scan.html`,
		Args: catalogFiles,
	}
	options, flags := scan.DefaultOptions(), cmd.Flags()
	flags.SortFlags = false
	strict := flags.Bool("strict", false, "exit 1 on any error or warning that the baseline does not have")
	baseline := flags.String("baseline", "", "compare with an earlier scan, saved as JSON in `FILE`")
	ignore := flags.StringSlice("ignore", nil, "drop the findings with this `CODE`; repeatable")
	complete(cmd, "ignore", scan.Codes)
	flags.Float64Var(&options.Similarity, "similarity", options.Similarity, "the `SCORE`, up to 1, from which two tools have the same purpose")
	flags.IntVar(&options.Budget, "budget", options.Budget, "the most `TOKENS` that all definitions may take")
	addProject(cmd)
	out := addReportFlags(cmd)
	host := addHost(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := options.Validate(); err != nil {
			return fmt.Errorf("--%w", err)
		}
		if options.Host, err = host(); err != nil {
			return err
		}
		if options.Ignore, err = parseCodes(*ignore); err != nil {
			return err
		}
		if flags.Changed("baseline") {
			if options.Baseline, err = readBaseline(cmd, *baseline, args); err != nil {
				return err
			}
			if out.format.value == "json" && !*strict {
				allowReplacing(*baseline)
			}
		}
		set, err := readCatalogs(cmd, args)
		if err != nil {
			return err
		}
		if err := unchecked(set, true); err != nil && out.toFile() {
			return err
		}
		report, err := scan.Scan(set, options)
		if err != nil {
			return err
		}
		if err := out.write(report.Write, args); err != nil {
			return err
		}
		if err := unchecked(set, false); err != nil {
			return err
		}
		if n := report.Summary.Failing; *strict && n > 0 {
			complain(cmd.ErrOrStderr(), text.Count(n, "finding")+text.Pick(n, " fails", " fail")+" --strict")
			return checkFailed
		}
		return nil
	}
	return cmd
}

func parseCodes(typed []string) ([]string, error) {
	var codes []string
	for _, text := range typed {
		code, err := scan.ParseCode(text)
		if err != nil {
			return nil, fmt.Errorf("--ignore: %w", err)
		}
		codes = append(codes, code)
	}
	return codes, nil
}

func readBaseline(cmd *cobra.Command, path string, catalogs []string) (baseline *scan.Baseline, err error) {
	if path == "-" && slices.Contains(catalogs, "-") {
		return nil, errPipedTwice
	}
	data, err := readInput(cmd, path)
	if err == nil {
		baseline, err = scan.ReadBaseline(data)
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w (toolmerge scan --format json makes a baseline)", path, err)
	}
	return baseline, nil
}

// reportFlags say how and where a scan or a plan is written.
type reportFlags struct {
	cmd    *cobra.Command
	format *choice
	path   *string
}

func addReportFlags(cmd *cobra.Command) reportFlags {
	return reportFlags{cmd, addFormat(cmd, scan.Formats...), cmd.Flags().String("out", "", "replace `FILE` with the output, and print nothing")}
}

func (f reportFlags) toFile() bool { return *f.path != "" && *f.path != "-" }

// write refuses to replace one of the catalogs that were read.
func (f reportFlags) write(render func(format string) []byte, catalogs []string) error {
	if !f.toFile() {
		_, err := f.cmd.OutOrStdout().Write(render(f.format.value))
		return err
	}
	if target, err := os.Stat(*f.path); err == nil && target.Mode().IsRegular() {
		for _, arg := range catalogs {
			source, _ := parseSource(arg) // it has been read
			if info, err := os.Stat(source.Name); err == nil && os.SameFile(info, target) {
				return fmt.Errorf("--out %s is one of the catalogs; choose another file", *f.path)
			}
		}
	}
	return replaceFile(*f.path, render(f.format.value))
}
