package view

import (
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/sim"
)

var policyOptions = []option{
	{string(sim.LastWins), "Last one wins", "A later tool takes the name, silently."},
	{string(sim.FirstWins), "First one wins", "A later tool is dropped, silently."},
	{string(sim.Reject), "Drop and report", "A later tool is dropped and logged."},
	{string(sim.Prefix), "Prefix each name", "Names become label__tool."},
	{string(sim.PrefixPin), "Prefix and pin", "New or changed tools are held."},
	{string(sim.Allowlist), "Approved only", "Prefixed; unlisted tools are blocked."},
}

var furtherPolicyOptions = []option{
	{string(sim.KeepBoth), "Keep both", "The model sees the name twice."},
	{string(sim.Alias), "Prefix on a clash", "Only shared names get a prefix."},
}

var labelOptions = []option{
	{value: string(sim.ConfigKey), label: "The config key"},
	{value: string(sim.ServerInfo), label: "The server’s own name"},
}

var modelOptions = []option{
	{value: string(sim.ModelNames), label: "By name"},
	{value: string(sim.ModelDescriptions), label: "By description"},
}

// plainOptions shows each value of an input as it is written.
func plainOptions(input string) []option {
	var options []option
	for _, value := range sim.Choices(input) {
		options = append(options, option{value: value, label: value})
	}
	return options
}

var realHostOptions = func() []option {
	options := plainOptions("host")
	options[0].label = "None: use the policy"
	for i, p := range merge.All() {
		options[i+1].label = p.Title
	}
	return options
}()

// aboutRealHost says how far a host's profile can be trusted.
func aboutRealHost(id string) string {
	p, err := merge.Find(id)
	if err != nil {
		return "Follows one host’s own rules for names, duplicates and refreshing."
	}
	return "Names are " + p.Pattern + "; on a duplicate, " + p.Duplicates + ". Read from: " + p.Version + ". Assumed: " + p.Assumes
}
