package defence

import (
	"slices"

	"github.com/toolmerge/toolmerge/sim"
)

// MaxRuns is the largest sweep that starts without being asked for by size.
const MaxRuns = 1_000_000

// NotProbabilities goes with every summary of a sweep.
const NotProbabilities = "These are counts over inputs, not probabilities: each combination counts once, however likely or unlikely it is in real life."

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

// A Summary tallies a sweep's runs as they come, in constant memory.
type Summary struct {
	Tallies  []Tally
	defaults sim.Inputs
}

// NewSummary starts an empty summary.
func NewSummary(sc *sim.Scenario) *Summary { return &Summary{defaults: sc.Defaults()} }

// Add counts run number i.
func (s *Summary) Add(i int, in sim.Inputs, m sim.Metrics) {
	at := slices.IndexFunc(s.Tallies, func(t Tally) bool { return t.Defence == Of(in) })
	if at < 0 {
		at, s.Tallies = len(s.Tallies), append(s.Tallies, Tally{Defence: Of(in)})
	}
	t := &s.Tallies[at]
	t.Runs++
	t.WithWrong += min(m.WrongCalls, 1)
	t.WithFailed += min(m.FailedCalls, 1)
	if harm := compareHarm(m, t.worst); t.Runs == 1 || harm > 0 || harm == 0 && s.distance(in) < t.distance {
		t.Worst, t.worst, t.distance = i, m, s.distance(in)
	}
}

// distance counts the inputs, other than the defence, that differ from the defaults.
func (s *Summary) distance(in sim.Inputs) int {
	n := differing(in.Switches, s.defaults.Switches) + differing(in.Events, s.defaults.Events)
	if !slices.Equal(in.Order, s.defaults.Order) {
		n++
	}
	if in.Label != s.defaults.Label {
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
