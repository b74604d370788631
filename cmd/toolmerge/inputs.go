package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/sim"
)

// inputFlags are the flags that choose a scenario and its inputs.
type inputFlags struct {
	cmd      *cobra.Command
	scenario string
	catalogs []string
	set, at  []string
	moves    []string
}

func addInputs(cmd *cobra.Command) *inputFlags {
	f := &inputFlags{cmd: cmd}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.scenario, "scenario", fixtures.Default,
		"a built-in scenario or a JSON or YAML file, as `ID|FILE`; - is standard input")
	flags.StringArrayVar(&f.catalogs, "catalog", nil,
		"use a saved tool list, as `FILE` or KEY=FILE, in place of a scenario; each tool that collides gets a call; repeatable")
	addProject(cmd)
	for _, input := range report.CommonControls {
		if input.Usage != "" {
			addInput(cmd, input)
		}
	}
	flags.StringArrayVar(&f.set, "set", nil, "turn one of the scenario's switches on or off, as `SWITCH=on|off`; repeatable")
	flags.StringArrayVar(&f.at, "at", nil, "put one of the scenario's events after call N, as `EVENT=N|off`; repeatable")
	flags.StringArrayVar(&f.moves, "move", nil, "make a server or the operator do something, as `JSON` with "+
		`"kind", "server" and "after" (a call's number; leave it out for a move at install); repeatable`)

	complete(cmd, "set", func() []string { return f.pairs("set.", "on", "off") })
	complete(cmd, "at", func() []string { return f.pairs("at.", "0", "off") })
	return f
}

// flagOf names an input's flag: host.limit is --host-limit.
func flagOf(input string) string { return strings.ReplaceAll(input, ".", "-") }

func addInput(cmd *cobra.Command, input report.Control) {
	name, choices := flagOf(input.Name), sim.Choices(input.Name)
	switch {
	case input.IsSwitch:
		cmd.Flags().Bool(name, false, input.Usage)
	case name != input.Name: // a host setting, whose usage lists its choices already
		cmd.Flags().String(name, input.Default, input.Usage)
	default:
		cmd.Flags().String(name, "", strings.TrimSuffix(input.Usage+": "+strings.Join(choices, ", "), ": "))
	}
	if choices != nil {
		complete(cmd, name, func() []string { return choices })
	}
}

// pairs lists NAME=VALUE for the chosen scenario's switches or events.
func (f *inputFlags) pairs(prefix string, values ...string) []string {
	if f.scenario == "-" {
		return nil
	}
	sc, err := loadScenario(f.cmd, f.scenario)
	if err != nil {
		return nil
	}
	var pairs []string
	for _, s := range sc.Settings(sc.Defaults()) {
		if id, ok := strings.CutPrefix(s.Name, prefix); ok {
			for _, value := range values {
				pairs = append(pairs, id+"="+value)
			}
		}
	}
	return pairs
}

func (f *inputFlags) load(host *merge.Profile) (*sim.Scenario, error) {
	if len(f.catalogs) == 0 {
		return loadScenario(f.cmd, f.scenario)
	}
	if f.cmd.Flag("scenario").Changed {
		return nil, errors.New("--catalog makes a scenario of its own; leave out either it or --scenario")
	}
	return loadCatalogScenario(f.cmd, f.catalogs, host)
}

// resolve loads the scenario, and checks against it the settings that were given.
func (f *inputFlags) resolve() (*sim.Scenario, []sim.Setting, error) {
	host, err := chosenHost(f.cmd, sim.Choices("host"))
	if err != nil {
		return nil, nil, err
	}
	sc, err := f.load(host)
	if err != nil {
		return nil, nil, err
	}
	var settings []sim.Setting
	for _, input := range report.CommonControls {
		if flag := f.cmd.Flag(flagOf(input.Name)); flag != nil && flag.Changed {
			settings = append(settings, sim.Setting{Name: input.Name, Value: flag.Value.String()})
		}
	}
	if host != nil { // a setting of the generic host chooses that host
		settings = append(settings, sim.Setting{Name: "host", Value: host.ID})
	}
	if settings, err = appendPairs(settings, "set", f.set, "on"); err != nil {
		return nil, nil, err
	}
	if settings, err = appendPairs(settings, "at", f.at, "2"); err != nil {
		return nil, nil, err
	}
	for i, move := range f.moves {
		if !json.Valid([]byte(move)) {
			const example = `'{"kind": "crash", "server": "KEY"}'`
			return nil, nil, fmt.Errorf("--move: move %d is not one JSON object; put it in single quotes, as in %s", i+1, example)
		}
	}
	settings = append(settings, sim.Setting{Name: "moves", Value: "[" + strings.Join(f.moves, ",") + "]"})
	for _, s := range settings {
		if _, err := sc.Apply(sim.Inputs{}, s); err != nil {
			flag, _, _ := strings.Cut(strings.TrimSuffix(s.Name, "s"), ".") // --move gives the input moves
			return nil, nil, fmt.Errorf("--%s: %w", flag, err)
		}
	}
	return sc, settings, nil
}

// appendPairs adds a flag's NAME=VALUE pairs. example is a value to suggest for a pair that has none.
func appendPairs(settings []sim.Setting, flag string, pairs []string, example string) ([]sim.Setting, error) {
	for _, pair := range pairs {
		id, value, hasValue := strings.Cut(pair, "=")
		if !hasValue {
			return nil, fmt.Errorf("--%s: %q has no value; give one, as in %q", flag, pair, pair+"="+example)
		}
		settings = append(settings, sim.Setting{Name: flag + "." + id, Value: value})
	}
	return settings, nil
}
