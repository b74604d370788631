package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/scan"
)

// reportFlags say how and where a scan or a plan is written.
type reportFlags struct {
	cmd    *cobra.Command
	format *choice
	path   *string
}

func addReportFlags(cmd *cobra.Command, formats []string) reportFlags {
	const usage = "replace `FILE` with the output, and print nothing; as JSON if its name ends in .json, unless --format is given"
	return reportFlags{cmd, addFormat(cmd, formats...), cmd.Flags().String("out", "", usage)}
}

// formatFor is the value of --format. If that is not given, a path that ends in .json asks for JSON.
func formatFor(cmd *cobra.Command, format *choice, path string) string {
	if !cmd.Flag("format").Changed && strings.HasSuffix(strings.ToLower(path), ".json") {
		return "json"
	}
	return format.value
}

func (f reportFlags) toFile() bool { return *f.path != "" && *f.path != "-" }

func (f reportFlags) write(kind output, content func(format string) []byte) error {
	format := formatFor(f.cmd, f.format, *f.path)
	data := content(format)
	switch {
	case format == "json" && len(data) > scan.MaxBaselineBytes:
		return fmt.Errorf("the report was not written: %w; scan fewer servers at once", errLargeReport)
	case f.toFile():
		return replaceFile(*f.path, data, kind)
	}
	_, err := f.cmd.OutOrStdout().Write(data)
	return err
}
