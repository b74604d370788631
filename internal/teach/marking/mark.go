package marking

import (
	"github.com/toolmerge/toolmerge/sim"
)

// EqualCaution goes with every report of equal submissions.
const EqualCaution = "Equal inputs do not prove copying. An easy task has few answers, so students often find the same one."

// A Mark is a row, held against a [Reference].
type Mark struct {
	Row
	Standing Standing
	// SameAs is the first file with the same inputs, if that is an earlier one.
	SameAs string
}

// A Reference is what files are marked against.
type Reference struct {
	// Scenario is the expected one, which people know as ScenarioName. Nil expects a built-in one.
	Scenario     *sim.Scenario
	ScenarioName string
}

// A Marker marks files in turn. It keeps only a hash and a name of each.
type Marker struct {
	Reference
	firstWith map[string]string
}

// Mark marks the next file.
func (k *Marker) Mark(row Row) Mark {
	m := Mark{Row: row}
	if row.Scenario != nil {
		m.Standing = StandingOf(row.Scenario, k.Scenario, k.ScenarioName)
	}
	return m
}
