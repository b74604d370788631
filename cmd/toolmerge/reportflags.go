package main

import (
	"fmt"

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
	return reportFlags{cmd, addFormat(cmd, formats...), cmd.Flags().String("out", "", "replace `FILE` with the output, and print nothing")}
}

func (f reportFlags) toFile() bool { return *f.path != "" && *f.path != "-" }

func (f reportFlags) write(kind output, content func(format string) []byte) error {
	data := content(f.format.value)
	switch {
	case f.format.value == "json" && len(data) > scan.MaxBaselineBytes:
		return fmt.Errorf("the report was not written: %w; scan fewer servers at once", errLargeReport)
	case f.toFile():
		return replaceFile(*f.path, data, kind)
	}
	_, err := f.cmd.OutOrStdout().Write(data)
	return err
}
