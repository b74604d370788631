// Package marking checks run files that people hand in, one row for each.
package marking

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
)

// A Verdict is the one-word result for a file.
type Verdict string

// The verdicts.
const (
	Match      Verdict = "match"
	Mismatch   Verdict = "mismatch"
	Unreadable Verdict = "unreadable"
)

// A Row is one checked file. It keeps no trace, so a whole class fits in memory.
type Row struct {
	File    string
	Verdict Verdict
	// Detail is the first difference, or why the file could not be read.
	Detail string
	sim.Signature
	// Scenario is nil for an unreadable file, and the fields below are then empty.
	Scenario *sim.Scenario
	// ScenarioDiffers is true if the file's scenario is not the expected one.
	ScenarioDiffers bool
	Inputs          sim.Inputs
	// Metrics are the replay's, whatever the file claims.
	Metrics sim.Metrics
}

// Check replays a run file. With no expected scenario, it expects the built-in one of the same id.
func Check(file string, data []byte, expected *sim.Scenario) Row {
	v, err := sim.Verify(data)
	if err != nil {
		return Failed(file, err)
	}
	r := v.Replay
	row := Row{
		File: file, Verdict: Match, Detail: v.Difference, Signature: v.Signature,
		Scenario: r.Scenario, ScenarioDiffers: !link.IsBuiltIn(r.Scenario), Inputs: r.Inputs, Metrics: r.Metrics,
	}
	if expected != nil {
		row.ScenarioDiffers = expected.SHA256 != r.Scenario.SHA256
	}
	if v.Difference != "" {
		row.Verdict = Mismatch
	}
	return row
}

// Failed is the row of a file that could not be read.
func Failed(file string, err error) Row {
	return Row{File: file, Verdict: Unreadable, Detail: err.Error()}
}

// FileName describes a run in a name that every file system takes.
func FileName(r *sim.Result, learner string) string {
	parts := []string{"toolmerge", r.Scenario.ID, string(r.Inputs.Policy)}
	for _, s := range link.BesidePolicy(r.Scenario, sim.Inputs{}, r.Inputs) {
		parts = append(parts, strings.TrimPrefix(strings.TrimPrefix(s.Name, "set."), "at.")+"-"+s.Value)
	}
	name := slug(strings.Join(parts, "_"), 140)
	if signed := slug(learner, 60); signed != "" {
		name += "_" + signed
	}
	return name + ".json"
}

// ScenarioFileName names a file for a scenario's text, which may be JSON or YAML.
func ScenarioFileName(sc *sim.Scenario, text string) string {
	name := cmp.Or(slug(sc.ID, 140), "scenario")
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return name + ".json"
	}
	return name + ".yaml"
}

// slug keeps letters, digits and underscores, joins the rest with hyphens, and stops at maxBytes.
func slug(s string, maxBytes int) string {
	kept := strings.Join(strings.FieldsFunc(s, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}), "-")
	return strings.ToValidUTF8(kept[:min(len(kept), maxBytes)], "")
}
