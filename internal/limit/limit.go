// Package limit bounds scenarios and run files, because a browser cannot recover from running out of memory.
package limit

import "errors"

// What a scenario may hold.
const (
	ScenarioBytes = 20_000_000
	Depth         = 100
	Servers       = 200
	Tools         = 10_000
	Calls         = 10_000
	Named         = 100 // of each: switches, events, threats, presets
	Changes       = 100 // in one switch or event
	Moves         = 100 // in one set of inputs
	MovesBytes    = 1_000_000
)

// RunBytes is the largest file that the page opens. web/assets/js/files.js has the same figure.
const RunBytes = 100_000_000

// ErrScenarioBytes refuses a scenario past [ScenarioBytes].
var ErrScenarioBytes = errors.New("a scenario may have 20 MB at most; leave out some tools, or shorten their definitions")
