package merge

var cline = &Profile{
	ID: "cline", Title: "Cline", Version: "cline 21cb8d25, 2026-08-22",
	Known:   Evidence{Names: Run, Lengths: Run, Duplicates: Read, Refresh: Read, Schemas: Read},
	Assumes: "This is the editor extension. Its code for names was run, in version 0.2.2 of its core.",
	Pattern: "KEY__TOOL", Separator: "__", Characters: clineCharacters, LongNames: "cut and hashed past 64",
	Duplicates: "the last wins",
	Refresh:    RelistsInPlace, Schemas: effects{DropsServer: {OutputBrokenRef, OutputInvalid}}.overSDK(),
	steps: []step{nameEach(clineName)}, duplicates: lastWins,
	Config: &Config{
		Host: "cline", Title: "Cline", Usual: "cline_mcp_settings.json",
		Files:     []File{{Path: "cline_mcp_settings.json"}},
		Tables:    []ServerTable{mcpServers},
		Switches:  []Rule{disabledTrue},
		Variables: []Variable{PrefixedVariable},
	},
}

var clineCLI = &Profile{
	ID: "cline-cli", Title: "Cline CLI", Version: "release 3.0.76", Known: recorded,
	Assumes: "The session runs in the command's own process, not in its daemon.",
	Pattern: "KEY__TOOL", Separator: "__", Characters: clineCharacters, LongNames: "cut and hashed past 64",
	Duplicates: "the last wins",
	Refresh:    NeverRelists, FirstPageOnly: true, Schemas: effects{DropsTool: {NoSchema}}.byFlaw(),
	HidesAppTools: true,
	steps:         []step{nameEach(clineName)}, duplicates: lastWins,
	Config: cline.Config,
}

const clineCharacters = "each run outside A-Za-z0-9_- becomes _, and the name gains a hash"

func clineName(key, tool string) string {
	raw := key + "__" + tool
	if len(raw) <= 64 && safe.covers(raw) {
		return raw
	}
	return head(safe.clean(raw, perRun), 55) + "_" + shortHash(8, raw)
}
