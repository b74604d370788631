package merge

import "strings"

var continueEditor = &Profile{
	ID: "continue", Title: "Continue", Version: "continue d0a3c0b6, 2026-06-18; 03d1f265 for pages and schemas",
	Known:   Evidence{Read, Read, Read, Read, Read, Read},
	Assumes: "This is the editor extension. Which of two equal names gets the call is not known.",
	Pattern: "KEY_TOOL", Separator: "_", Characters: "the key is lowered, and each run outside a-z0-9 in it becomes _",
	Duplicates: "both are sent, with a warning", Tells: true,
	Refresh: NeverRelists, FirstPageOnly: true, Schemas: effects{DropsServer: {OutputBrokenRef, OutputInvalid}}.overSDK(),
	steps: []step{nameEach(continueName)}, duplicates: bothStay,
	Config: &Config{
		Host: "continue", Title: "Continue", Usual: "~/.continue/config.yaml",
		Files:     []File{{Path: ".continue/config.yaml"}, {Path: ".continue/mcpServers/*", InProject: true}},
		Tables:    []ServerTable{{Keys: []string{"mcpServers"}, List: true}, mcpServers},
		Variables: []Variable{DoubledVariable},
	},
}

var continueCLI = &Profile{
	ID: "continue-cli", Title: "Continue CLI", Version: "release 1.5.47", Known: recorded,
	Assumes: "The provider takes a name twice. Some refuse the whole request. Its own tools vary a little with the model.",
	Pattern: "TOOL", Duplicates: "both are sent, and the first gets every call", BuiltIns: continueBuiltIns,
	Refresh: NeverRelists, FirstPageOnly: true,
	Schemas: effects{DropsServer: {OutputBrokenRef, OutputInvalid}, Repairs: {TopUnion, TopKeyword}}.overSDK(),
	steps:   []step{sendBesideBuiltIns(continueBuiltIns)}, duplicates: firstIsCalled,
	Config: continueEditor.Config,
}

var continueBuiltIns = []string{
	"AskQuestion", "Bash", "CheckBackgroundJob", "Checklist", "Edit", "Exit", "Fetch", "List", "Read", "Skills", "Write",
}

func continueName(key, tool string) string {
	prefix := strings.Trim(charset("").clean(strings.ToLower(key), perRun), "_")
	if strings.HasPrefix(tool, prefix) {
		return tool
	}
	return prefix + "_" + tool
}
