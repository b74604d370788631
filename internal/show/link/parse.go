package link

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Parse reads a fragment, with or without its #. It always gives a usable
// state: each value that makes no sense gets a notice, and its default.
// imported holds the scenarios that came from files, by [Key].
func Parse(fragment string, imported map[string]*sim.Scenario) (s State, notices []string) {
	s = Home()
	params := split(fragment)
	carried := slices.ContainsFunc(params, func(p sim.Setting) bool { return p.Name == dataParam })
	for phase := range phases {
		for _, p := range params {
			if phaseOf(p.Name) != phase {
				continue
			}
			// If the link carries its scenario, the page need not know it.
			if err := s.set(p, imported); err != nil && (p.Name != "scenario" || !carried) {
				notices = append(notices, fmt.Sprintf("The link's %s was not used: %v. %s",
					text.Clip(p.Name+"="+p.Value, 80), err, s.fallback(p.Name)))
			}
		}
	}
	return s, notices
}

// ReplacePartialHosts puts the generic host in place of one that is too little known to simulate, and says so.
// It is for a link that a reader opens. A stored lesson or task keeps its host, so that its answers hold.
func (s *State) ReplacePartialHosts() (notices []string) {
	for _, in := range []*sim.Inputs{&s.Inputs, s.Other} {
		if in == nil {
			continue
		}
		if host := merge.FindPartial(in.Host); host != nil {
			generic := host.InLab()
			in.Host, in.HostSettings = generic.ID, generic.Settings
			notices = append(notices, fmt.Sprintf("The link asks for %s, but too little is known to simulate it. "+
				"You see “%s” with similar settings, which says nothing about that product.", host.Config.Title, generic.Title))
		}
	}
	return slices.Compact(notices)
}

// NamesASetup reports whether a fragment says anything of a scenario or its inputs.
func NamesASetup(fragment string) bool {
	return slices.ContainsFunc(split(fragment), func(p sim.Setting) bool {
		return !slices.Contains([]string{"view", "lesson", "screen", "metrics"}, p.Name)
	})
}

// NamesAnInput reports whether a fragment sets any input of its scenario.
func NamesAnInput(fragment string, sc *sim.Scenario) bool {
	inputs := sc.Settings(sim.Inputs{})
	return slices.ContainsFunc(split(fragment), func(p sim.Setting) bool {
		return slices.ContainsFunc(inputs, func(input sim.Setting) bool { return input.Name == p.Name })
	})
}

// ToTask is the fragment that opens a task at its start.
func ToTask(id string) string { return "#task=" + escape(id) }

// A link's values are read in phases, since what each means depends on those before it.
const (
	scenarioPhase = iota
	dataPhase
	studentPhase
	inputsPhase
	otherRunPhase
	phases
)

func phaseOf(name string) int {
	switch {
	case name == "scenario", name == "view":
		return scenarioPhase
	case name == dataParam:
		return dataPhase
	case name == "student":
		return studentPhase
	case strings.HasPrefix(name, OtherPrefix):
		return otherRunPhase
	}
	return inputsPhase
}

func split(fragment string) []sim.Setting {
	var params []sim.Setting
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		if pair != "" {
			name, value, _ := strings.Cut(pair, "=")
			params = append(params, sim.Setting{Name: unescape(name), Value: unescape(value)})
		}
	}
	return params
}

// unescape leaves a broken escape as it is, for the notice to show.
func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

func (s *State) set(p sim.Setting, imported map[string]*sim.Scenario) (err error) {
	switch p.Name {
	case "scenario":
		return s.use(Scenario(p.Value, imported))
	case dataParam:
		if IsBuiltIn(s.Scenario) { // otherwise "scenario" has found it among the imported ones
			return s.use(unpackScenario(p.Value))
		}
	case "student":
		return s.use(s.Scenario.Variant(p.Value))
	case "view":
		if p.Value == "check" { // this view's name in links that earlier releases made
			p.Value = string(Marking)
		}
		if err := text.OneOf("view", View(p.Value), views); err != nil {
			return err
		}
		s.View = View(p.Value)
	case "host":
		if s.View != Hosts {
			return s.Set(p)
		}
		s.Card = p.Value
	case "lesson":
		s.Lesson = p.Value
	case "task":
		s.Task = p.Value
	case "screen":
		s.Screen, err = ordinal(p.Value)
	case "metrics":
		if p.Value != "on" && p.Value != "off" {
			return text.Unknown("value", p.Value, []string{"on", "off"})
		}
		s.HideMetrics = p.Value == "off"
	case "step":
		s.At = Position{}
		s.At.Step, err = ordinal(p.Value)
	case "call":
		s.At = Position{}
		s.At.Call, err = ordinal(p.Value)
	case "event":
		s.At = Position{Event: p.Value}
	case "moves", OtherPrefix + "moves":
		if p.Value, err = unpackMoves(p.Value); err == nil {
			return s.Set(p)
		}
	default:
		return s.Set(p)
	}
	return err
}

// Set changes one input of the run, or of the second run if its name starts with [OtherPrefix].
func (s *State) Set(setting sim.Setting) (err error) {
	name, isOther := strings.CutPrefix(setting.Name, OtherPrefix)
	if !isOther {
		s.Inputs, err = s.Scenario.Apply(s.Inputs, setting)
		return err
	}
	other := s.Inputs
	if s.Other != nil {
		other = *s.Other
	}
	other, err = s.Scenario.Apply(other, sim.Setting{Name: name, Value: setting.Value})
	s.Other = &other
	return err
}

func (s *State) use(sc *sim.Scenario, err error) error {
	if err == nil {
		s.Scenario, s.Inputs = sc, sc.Defaults()
	}
	return err
}

// Scenario finds the scenario that has a [Key], among the imported and the built-in ones.
func Scenario(key string, imported map[string]*sim.Scenario) (*sim.Scenario, error) {
	switch {
	case imported[key] != nil:
		return imported[key], nil
	case strings.HasPrefix(key, fileKeyPrefix):
		return nil, errors.New("this page does not have that scenario; open its file, or ask for a link made with Copy link")
	}
	return fixtures.Scenario(key)
}

func ordinal(value string) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 {
		return 0, errors.New("it takes a whole number from 1")
	}
	return n, nil
}

// fallback says what stands in for a value that was not used.
func (s *State) fallback(name string) string {
	inForce := append(s.Scenario.Settings(s.Inputs),
		sim.Setting{Name: "scenario", Value: Key(s.Scenario)}, sim.Setting{Name: "view", Value: string(s.View)},
		sim.Setting{Name: "screen", Value: "1"}, sim.Setting{Name: "metrics", Value: "on"})
	for _, setting := range inForce {
		if setting.Name == strings.TrimPrefix(name, OtherPrefix) && setting.Value != "" {
			return "Using the default, " + text.Clip(setting.Value, 200) + "."
		}
	}
	if name == dataParam {
		return s.fallback("scenario")
	}
	if name == "step" || name == "call" {
		return WholeRunShown
	}
	return "The rest of the link is used."
}
