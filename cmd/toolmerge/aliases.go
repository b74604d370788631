package main

import (
	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/scan"
)

func newAliases() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "aliases [KEY=]FILE...",
		Short: "Plan new names for the tools that collide",
		Long: `Plan a name of the form server__tool for each tool whose name collides with
another server's. It reads the same files as scan. The plan is advice, and
changes none of them.

With --host, what the host keeps apart by itself is left alone, and each alias
is chosen to survive the host's own naming.`,
		Example: `  toolmerge aliases fixtures/examples/servers/*.json
  toolmerge aliases fixtures/examples/servers/*.json --format json --out aliases.json`,
		Args: catalogFiles,
	}
	cmd.Flags().SortFlags = false
	addProject(cmd)
	out := addReportFlags(cmd)
	host := addHost(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		profile, err := host()
		if err != nil {
			return err
		}
		set, err := readCatalogs(cmd, args)
		if err != nil {
			return err
		}
		if err := unchecked(set, true); err != nil {
			return err
		}
		return out.write(scan.PlanAliases(set, profile).Write, args)
	}
	return cmd
}
