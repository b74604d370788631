package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// addHost adds --host and the generic host's settings. The function that it
// returns gives the chosen profile, or nil.
func addHost(cmd *cobra.Command) func() (*merge.Profile, error) {
	flags := cmd.Flags()
	id := flags.String("host", "", "name tools as a real host does, by `ID`: "+strings.Join(merge.IDs(), ", "))
	complete(cmd, "host", merge.IDs)
	for _, s := range merge.SettingList {
		flags.String("host-"+s.Name, merge.DefaultSettings().Get(s.Name), "for the generic host: "+s.Usage)
		complete(cmd, "host-"+s.Name, func() []string { return s.Choices })
	}

	return func() (profile *merge.Profile, err error) {
		if flags.Changed("host") {
			if profile, err = merge.Find(*id); err != nil {
				return nil, fmt.Errorf("--host: %w", err)
			}
		}
		settings := merge.DefaultSettings()
		for _, s := range merge.SettingList {
			flag := flags.Lookup("host-" + s.Name)
			if !flag.Changed {
				continue
			}
			if profile != nil && profile.ID != merge.GenericID {
				return nil, fmt.Errorf("--%s describes the generic host, and the rules of %s are fixed; drop one of the two flags", flag.Name, profile.ID)
			}
			if err := settings.Set(s.Name, flag.Value.String()); err != nil {
				return nil, fmt.Errorf("--%s: %w", flag.Name, err)
			}
			profile = merge.Generic(settings)
		}
		return profile, nil
	}
}
