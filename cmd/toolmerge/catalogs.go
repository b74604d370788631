package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

var catalogFiles = arguments(cobra.MinimumNArgs(1), "one or more catalogs, each as FILE or KEY=FILE")

var errPipedTwice = errors.New("- is given twice, and standard input can be read only once")

func addProject(cmd *cobra.Command) {
	cmd.Flags().String("project", "", "add the servers that a config keeps for the project in the folder `PATH`")
}

// projectOf gives --project as an absolute path, as configs write it. The folder need not exist on this computer.
func projectOf(cmd *cobra.Command) string {
	project, _ := cmd.Flags().GetString("project")
	if project == "" || strings.HasPrefix(project, "/") || strings.Index(project, ":") == 1 {
		return project
	}
	project, _ = filepath.Abs(project)
	return project
}

func readCatalogs(cmd *cobra.Command, args []string, host *merge.Profile) (*catalog.Set, error) {
	sources, err := readSources(cmd, args)
	if err != nil {
		return nil, err
	}
	set, err := catalog.ReadFor(sources, catalog.MaxBytesCLI, config.Choice{Project: projectOf(cmd), Host: host})
	if err != nil {
		return nil, err
	}
	for _, warning := range set.Warnings {
		complain(cmd.ErrOrStderr(), "warning: "+text.SafeLine(warning))
	}
	return set, nil
}

// readSources reads arguments of the form FILE, KEY=FILE or -. It opens none until it knows that they fit.
func readSources(cmd *cobra.Command, args []string) ([]catalog.Source, error) {
	sources, sizes := make([]catalog.Source, len(args)), make([]int, len(args))
	total, piped := 0, false
	for i, arg := range args {
		source, err := parseSource(arg)
		if err != nil {
			return nil, err
		}
		if source.Name == "-" {
			if piped {
				return nil, errPipedTwice
			}
			piped = true
		} else if sizes[i], err = sizeOf(source.Name); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, err)
		}
		sources[i], total = source, total+sizes[i]
		if err := catalog.CheckSize(source.Name, total, catalog.MaxBytesCLI); err != nil {
			return nil, err
		}
	}
	for i := range sources {
		source := &sources[i]
		total -= sizes[i] // a pipe has no size until it is read
		data, err := readAtMost(cmd, source.Name, sizes[i], catalog.MaxBytesCLI-total+1)
		if source.Name == "-" {
			source.Name = "stdin"
		} else {
			source.Path = placeOf(source.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, cause(err))
		}
		source.Data, total = data, total+len(data)
		if err := catalog.CheckSize(source.Name, total, catalog.MaxBytesCLI); err != nil {
			return nil, err
		}
	}
	return withCompanions(cmd, sources), nil
}

// placeOf is a path as [catalog.Source] has it, by which a config's host and scope are known.
func placeOf(path string) string {
	path, _ = filepath.Abs(path)
	if home, err := os.UserHomeDir(); err == nil {
		if within, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(within) {
			path = filepath.Join("~", within)
		}
	}
	return filepath.ToSlash(path)
}

// withCompanions adds the files in which a config's host turns servers and tools off.
// One that cannot be read stays out, so that nothing counts as off which may be on.
func withCompanions(cmd *cobra.Command, sources []catalog.Source) []catalog.Source {
	for _, given := range slices.Clone(sources) {
		for _, name := range config.Companions(given.Path) {
			folder := filepath.Dir(given.Name)
			if inHome, ok := strings.CutPrefix(name, "~/"); ok {
				folder, _ = os.UserHomeDir() // with no home, there is no such file
				name = inHome
			}
			name = filepath.Join(folder, name)
			source := catalog.Source{Name: name, Path: placeOf(name)}
			isGiven := slices.ContainsFunc(sources, func(s catalog.Source) bool { return s.Path == source.Path })
			if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || isGiven {
				continue
			}
			source.Data, _ = readInput(cmd, name)
			switch file, err := catalog.Open(source, 0); {
			case err != nil:
				complain(cmd.ErrOrStderr(), text.SafeLine("warning: the rules in this file were not applied: "+err.Error()))
			case len(file.Configs()) == 1 && file.Tools() == 0:
				sources = append(sources, source)
			}
		}
	}
	return sources
}

// parseSource reads an argument as KEY=FILE only if no file has that whole name.
func parseSource(arg string) (catalog.Source, error) {
	key, path, keyed := strings.Cut(arg, "=")
	if !keyed || exists(arg) {
		return catalog.Source{Name: arg}, nil
	}
	if key == "" || path == "" {
		return catalog.Source{}, fmt.Errorf("%s: no file has this name, and KEY=FILE needs both its parts", arg)
	}
	return catalog.Source{Name: path, Key: key}, nil
}

func sizeOf(path string) (int, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return 0, cause(err)
	case info.IsDir():
		return 0, fmt.Errorf("it is a folder; name its files, as in %s/*", strings.TrimRight(path, `/\`))
	}
	return int(min(info.Size(), catalog.MaxBytesCLI+1)), nil
}

// incomplete returns an error if any server or tool may not have been seen. withRemedy adds why, and how to get them.
func incomplete(set *catalog.Set, withRemedy bool) error {
	const mostLines = 20
	gaps := set.Gaps()
	if gaps == nil {
		return nil
	}
	lines := []string{"the scan is incomplete"}
	if keys := uncheckedKeys(set); keys != nil {
		lines[0] = "no tools were checked for " + text.Clip(text.List(keys), 1000)
	}
	if !withRemedy {
		return errors.New(text.SafeLine(lines[0]) + "; the report says why, and what to do")
	}
	if len(gaps) > mostLines {
		gaps = append(gaps[:mostLines], "And "+text.Number(len(gaps)-mostLines)+" more.")
	}
	lines = slices.Concat(lines, gaps, set.Script)
	for i, line := range lines {
		lines[i] = text.SafeLine(line)
	}
	return errors.New(strings.Join(lines, "\n"))
}

func uncheckedKeys(set *catalog.Set) (keys []string) {
	for _, s := range set.Servers {
		if !s.Checked() {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

// loadCatalogScenario makes a scenario of the tools that collide, under a host if one is named.
func loadCatalogScenario(cmd *cobra.Command, paths []string, profile *merge.Profile) (*sim.Scenario, error) {
	set, err := readCatalogs(cmd, paths, profile)
	if err != nil {
		return nil, err
	}
	if uncheckedKeys(set) != nil {
		return nil, incomplete(set, true)
	}
	for _, s := range set.Servers {
		if s.State != catalog.Complete {
			complain(cmd.ErrOrStderr(), text.SafeLine(s.Key+": "+s.Why))
		}
	}
	data, err := scan.Scenario(set, profile)
	if err != nil {
		return nil, err
	}
	sc, err := sim.ParseScenario(data)
	if err == nil && scan.LeftOut(sc) != "" {
		complain(cmd.ErrOrStderr(), scan.LeftOut(sc))
	}
	return sc, err
}
