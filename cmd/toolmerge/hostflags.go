package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
)

// addHost adds --host and the generic host's settings, for the commands that read configs.
func addHost(cmd *cobra.Command) {
	usage := "name tools as a real host does, by `ID`: " + strings.Join(merge.IDs(), ", ") + "; or none (default: the config's)"
	cmd.Flags().String("host", "", usage)
	complete(cmd, "host", hostsOrNone)
	for _, input := range report.CommonControls {
		if strings.HasPrefix(input.Name, "host.") {
			addInput(cmd, input)
		}
	}
}

func hostsOrNone() []string { return append(merge.IDs(), scan.NoHostID) }

// readHost puts what the flags of addHost say in a scan's options.
func readHost(cmd *cobra.Command, o *scan.Options) (err error) {
	o.NoHost = cmd.Flag("host").Value.String() == scan.NoHostID
	o.Host, err = chosenHost(cmd, hostsOrNone())
	return err
}

// chosenHost reads --host, which must be one of the ids, and the generic host's settings. It is nil if they choose no host.
func chosenHost(cmd *cobra.Command, ids []string) (profile *merge.Profile, err error) {
	host := cmd.Flag("host")
	id := host.Value.String()
	if host.Changed {
		if err := text.OneOf("host", id, ids); err != nil {
			return nil, fmt.Errorf("--host: %w", err)
		}
		profile, _ = merge.Find(id) // nil for "none"
	}
	settings := merge.DefaultSettings()
	for _, s := range merge.SettingList {
		flag := cmd.Flag("host-" + s.Name)
		if !flag.Changed {
			continue
		}
		if host.Changed && id != merge.GenericID {
			return nil, fmt.Errorf("--%s describes the generic host, and the rules of %s are fixed; drop one of the two flags", flag.Name, id)
		}
		if err := settings.Set(s.Name, flag.Value.String()); err != nil {
			return nil, fmt.Errorf("--%s: %w", flag.Name, err)
		}
		profile = merge.Generic(settings)
	}
	return profile, nil
}
