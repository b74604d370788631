package grid

import (
	"slices"

	"github.com/toolmerge/toolmerge/sim"
)

// MaxRuns is the largest sweep that starts without being asked for by size.
const MaxRuns = 1_000_000

// NotProbabilities goes with every summary of a sweep.
const NotProbabilities = "These are counts over inputs, not probabilities: " +
	"each combination counts once, however likely or unlikely it is in real life."

// NoRepeats says why a summary's [Lines] do not add up to all the runs.
const NoRepeats = "The allowlist policy has one row, because the allowlist switch changes nothing under it."

// A Tally sums up one defence's runs in a sweep.
type Tally struct {
	Defence
	Runs       int
	WithWrong  int // runs with a wrong call
	WithFailed int // runs with a failed call
	// Worst is the sweep's number for the most harmful run; among equals, the one nearest the defaults.
	Worst int

	worst    sim.Metrics
	distance int
}

// A Line is a tally as people read it, with its worst run.
type Line struct {
	Tally
	// Name is that of the defence in force.
	Name    string
	Inputs  sim.Inputs
	Metrics sim.Metrics
}

// Lines gives one line for each defence. A policy with its own allowlist plays the same with the switch on, so it gets only one.
func Lines(sweep *sim.Sweep, tallies []Tally) (lines []Line) {
	for _, t := range tallies {
		in, m := sweep.Run(t.Worst)
		name := DefenceName(in)
		if !slices.ContainsFunc(lines, func(l Line) bool { return l.Name == name }) {
			lines = append(lines, Line{t, name, in, m})
		}
	}
	return lines
}

// A Summary tallies a sweep's runs as they come, in constant memory.
type Summary struct {
	Tallies  []Tally
	defaults sim.Inputs
}

// NewSummary starts an empty summary.
func NewSummary(sc *sim.Scenario) *Summary { return &Summary{defaults: sc.Defaults()} }

// Add counts run number i.
func (s *Summary) Add(i int, in sim.Inputs, m sim.Metrics) {
	t := s.tally(Of(in))
	one := Tally{Runs: 1, WithWrong: min(m.WrongCalls, 1), WithFailed: min(m.FailedCalls, 1), Worst: i, worst: m}
	if t.Runs == 0 || compareHarm(m, t.worst) >= 0 {
		one.distance = s.distance(in)
	}
	t.take(&one)
}

// Join adds the summary of some later runs.
func (s *Summary) Join(later *Summary) {
	for i, t := range later.Tallies {
		s.tally(t.Defence).take(&later.Tallies[i])
	}
}

func (s *Summary) tally(d Defence) *Tally {
	// A sweep plays one defence after another, so the search starts from the last.
	for i := len(s.Tallies) - 1; i >= 0; i-- {
		if s.Tallies[i].Defence == d {
			return &s.Tallies[i]
		}
	}
	s.Tallies = append(s.Tallies, Tally{Defence: d})
	return &s.Tallies[len(s.Tallies)-1]
}

func (t *Tally) take(later *Tally) {
	harm := compareHarm(later.worst, t.worst)
	if t.Runs == 0 || harm > 0 || harm == 0 && later.distance < t.distance {
		t.Worst, t.worst, t.distance = later.Worst, later.worst, later.distance
	}
	t.Runs += later.Runs
	t.WithWrong += later.WithWrong
	t.WithFailed += later.WithFailed
}

// distance counts the inputs, other than the defence, that differ from the defaults.
func (s *Summary) distance(in sim.Inputs) int {
	n := differing(in.Switches, s.defaults.Switches) + differing(in.Events, s.defaults.Events)
	if !slices.Equal(in.Order, s.defaults.Order) {
		n++
	}
	if in.Host == "" && in.Label != s.defaults.Label {
		n++
	}
	return n
}

func differing[V comparable](a, b map[string]V) int {
	n := 0
	for key, value := range a {
		if b[key] != value {
			n++
		}
	}
	return n
}
