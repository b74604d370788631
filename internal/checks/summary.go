package checks

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"
)

// A Summary is one host's results, in as much detail as the page shows.
type Summary struct {
	// Host has only its ID if the host was not run. Its results are then simulated from its profile.
	Host Host `json:"host"`
	// Date is that of the host's [Recording], or "" if it has none.
	Date string `json:"date,omitempty"`
	// Session is for the default scenario. Checks has one outcome for each of [All], in that order.
	Session Outcome   `json:"session"`
	Checks  []Outcome `json:"checks"`
}

// An Outcome is a [Finding] in short. Its details are those of the finding's worst run.
type Outcome struct {
	Result Result `json:"result"`
	Varies bool   `json:"varies,omitempty"`
	Case   string `json:"case"`
	// Calls counts the run's calls, and Wrong those that reached another tool.
	Calls int `json:"calls,omitempty"`
	Wrong int `json:"wrong,omitempty"`
	// Name is the one by which the first wrong call was made.
	Name string `json:"name,omitempty"`
}

// WorstRun is the first run that has the finding's result.
func (f Finding) WorstRun() Run {
	i := slices.IndexFunc(f.Runs, func(run Run) bool { return run.Result == f.Result })
	return f.Runs[max(i, 0)]
}

// Outcome sums the finding up.
func (f Finding) Outcome() Outcome {
	run := f.WorstRun()
	wrong := run.wrongCalls()
	o := Outcome{Result: f.Result, Varies: f.Varies, Case: run.Case, Calls: len(run.Calls), Wrong: len(wrong)}
	if len(wrong) > 0 {
		o.Name = wrong[0].Name
	}
	return o
}

// WasRun reports whether the results were recorded.
func (s Summary) WasRun() bool { return s.Date != "" }

// summariesFile is written by make golden, and a test holds it equal to the recordings and the profiles.
// A browser would take over a second to work it out from those.
//
//go:embed summaries.json
var summariesFile []byte

var summaries = sync.OnceValue(func() (all []Summary) {
	if err := json.Unmarshal(summariesFile, &all); err != nil {
		panic(err) // a test reads it
	}
	return all
})

// Summaries has each host of which enough is known to play the checks. All callers share it.
func Summaries() []Summary { return summaries() }
