package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestReleasedFlagsKeepTheirTypesAndDefaults(t *testing.T) {
	var offered []string
	for _, cmd := range newRoot().Commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			offered = append(offered, fmt.Sprintf("%s --%s short=%q type=%s default=%q bare=%q",
				cmd.Name(), f.Name, f.Shorthand, f.Value.Type(), f.DefValue, f.NoOptDefVal))
		})
	}
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("testdata/released.flags")))) {
		if line = strings.TrimSpace(line); !slices.Contains(offered, line) {
			t.Errorf("released, and now gone or changed: %s", line)
		}
	}
}
