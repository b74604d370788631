package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
)

// catalogFilesOrSettings lets a settings file name the catalogs.
func catalogFilesOrSettings(cmd *cobra.Command, args []string) error {
	if cmd.Flag("settings").Changed {
		return nil
	}
	return catalogFiles(cmd, args)
}

func addSettings(cmd *cobra.Command) {
	cmd.Flags().String("settings", "", "take the files, host, options and suppressions from a settings `FILE`; flags and arguments win")
}

// applySettings gives the flags that were not typed their values from --settings. It returns the files to read.
func applySettings(cmd *cobra.Command, args []string, out string) (files []string, suppressions []scan.Suppression, err error) {
	flag := cmd.Flag("settings")
	if !flag.Changed {
		return args, nil, nil
	}
	path := flag.Value.String()
	if path == "-" && (slices.Contains(args, "-") || cmd.Flag("baseline") != nil && cmd.Flag("baseline").Value.String() == "-") {
		return nil, nil, errPipedTwice
	}
	data, err := readInput(cmd, path)
	if err != nil {
		return nil, nil, fmt.Errorf("--settings %s: %w", path, err)
	}
	s, err := scan.ReadSettings(data)
	if err != nil {
		return nil, nil, fmt.Errorf("--settings %s: %w", path, err)
	}
	dir := filepath.Dir(path)
	values := flagValues(s, dir)
	if host := cmd.Flag("host"); host.Changed && host.Value.String() != merge.GenericID {
		maps.DeleteFunc(values, func(name, _ string) bool { return strings.HasPrefix(name, "host-") })
	}
	for name, value := range values {
		if flag := cmd.Flag(name); flag != nil && !flag.Changed && value != "" {
			if err := cmd.Flags().Set(name, value); err != nil {
				return nil, nil, fmt.Errorf("--settings %s: %w", path, err)
			}
		}
	}
	if len(args) == 0 {
		if args, err = expand(s.Files, dir, path, values["baseline"], out); err != nil {
			return nil, nil, fmt.Errorf("--settings %s: %w", path, err)
		}
	}
	return args, s.Options.Suppressions, nil
}

func flagValues(s *scan.Settings, dir string) map[string]string {
	o := s.Options
	values := map[string]string{
		"baseline": within(dir, s.Baseline), "project": within(dir, s.Project),
		"strict": strconv.FormatBool(s.Strict), "verbose": strconv.FormatBool(o.Verbose),
		"similarity": fmt.Sprint(o.Similarity), "budget": strconv.Itoa(o.Budget),
		"ignore": strings.Join(o.Ignore, ","), "fail-on": strings.Join(o.FailOn, ","),
	}
	if o.NoHost {
		values["host"] = scan.NoHostID
	}
	for _, input := range scan.Inputs(o.Host) {
		values[flagOf(input.Name)] = input.Value
	}
	return values
}

func within(dir, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// expand finds the files of a settings file. A pattern passes over the scan's own files.
func expand(listed []string, dir string, own ...string) (files []string, err error) {
	for _, item := range listed {
		if key, path, keyed := strings.Cut(item, "="); keyed && !exists(within(dir, item)) {
			files = append(files, key+"="+within(dir, path))
			continue
		}
		if !strings.ContainsAny(item, "*?") {
			files = append(files, within(dir, item))
			continue
		}
		literalDir := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(dir)
		matches, _ := filepath.Glob(within(literalDir, item))
		matches = slices.DeleteFunc(matches, func(match string) bool {
			return slices.ContainsFunc(own, func(path string) bool { return sameFile(match, path) })
		})
		if len(matches) == 0 {
			return nil, fmt.Errorf("no file matches %s", within(dir, item))
		}
		files = append(files, matches...)
	}
	if files == nil {
		return nil, errors.New(`it has no "files"; list them there, or give them as arguments`)
	}
	return files, nil
}
