package sim_test

import (
	"fmt"
	"log"

	"github.com/toolmerge/toolmerge/sim"
)

// Two servers offer the same name, and the policy decides which gets the call.
func Example() {
	scenario, err := sim.ParseScenario([]byte(`{
		"format": "toolmerge-scenario/1",
		"servers": [
			{"key": "docs", "tools": [{"name": "search"}]},
			{"key": "web", "tools": [{"name": "search"}]}
		],
		"calls": [{"server": "docs", "tool": "search"}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, policy := range []sim.Policy{sim.LastWins, sim.Prefix} {
		run, err := sim.Run(scenario, sim.Inputs{Policy: policy})
		if err != nil {
			log.Fatal(err)
		}
		call := run.Calls[0]
		fmt.Printf("%s: %s reached %s (%s)\n", policy, call.Reached.Name, call.Reached.Server, call.Outcome)
	}
	// Output:
	// last-wins: search reached web (wrong)
	// prefix: docs__search reached docs (correct)
}
