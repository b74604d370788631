package merge

import (
	"cmp"
	"sort"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

var vscode = &Profile{
	ID: "vscode", Title: "VS Code", Version: "vscode 661626d0, built 2026-12-01",
	Known:   Evidence{Names: Read, Lengths: Read, Duplicates: Read, Refresh: Read, Schemas: Read},
	Assumes: "Servers answer in load order. Its code for prefixes was run. Its other rules come from reading its source.",
	Pattern: "mcp_SLUG_TOOL", Separator: "_", Characters: replacesUnsafe, LongNames: "cut to 64",
	Duplicates: "equal slugs are numbered", Repeats: "one stays",
	ReadsServerInfo: true, Refresh: RelistsInPlace, MaxTools: 128,
	Schemas: effects{
		FailsRequest: {NoItems, Invalid, BadArguments, BadRequired, BareArgument},
		Repairs:      {TopUnion, ItemList, UnknownRequired},
	}.byFlaw(),
	HidesAppTools: true,
	steps:         []step{nameAsVSCode, onRepeat(firstWins), settleWithinVSCodeServer, onCollision(finalName, settleAcrossVSCodeServers)},
	Config: &Config{
		Host: "vscode", Title: "VS Code", Usual: ".vscode/mcp.json",
		Files: []File{
			{Path: ".vscode/mcp.json", InProject: true},
			{Path: ".vscode/settings.json", InProject: true},
			{Path: ".devcontainer/devcontainer.json", InProject: true},
			{Path: "*.code-workspace", InProject: true},
			{Path: "User/mcp.json", Hint: true},
		},
		Tables: []ServerTable{
			{Keys: []string{"servers"}, Common: true},
			{Keys: []string{"mcp", "servers"}, Common: true},
			{Keys: []string{"mcp.servers"}},
			{Keys: []string{"settings", "mcp", "servers"}},
			{Keys: []string{"customizations", "vscode", "mcp", "servers"}},
		},
		Variables: []Variable{PrefixedVariable, EditorVariable},
	},
}

const vscodeSlugLength = 13

// nameAsVSCode prefixes each tool with a slug of what its server calls itself.
func nameAsVSCode(m *merge) {
	uses := map[string]int{}
	m.eachServer(func(s *Server, entries []Entry, _ int) {
		if s.Merged {
			return
		}
		// JavaScript, unlike Go, keeps the dot when it lowers a dotted capital I.
		label := strings.ToLower(strings.ReplaceAll(cmp.Or(s.Title, s.Name, s.Key), "İ", "i\u0307"))
		slug := head(charset("_.-").clean(label, perRun), vscodeSlugLength)
		uses[slug]++
		if uses[slug] > 1 {
			n := strconv.Itoa(uses[slug])
			slug = head(slug, vscodeSlugLength-len(n)) + n
		}
		prefix := "mcp_" + strings.ReplaceAll(slug, ".", "_") + "_"
		for i := range entries {
			entries[i].Name = head(prefix+vscodeTool(s.Tools[i]), 64)
		}
	})
}

func vscodeTool(tool string) string { return safe.clean(tool, perUTF16Unit) }

// settleWithinVSCodeServer deals with the tools of one server that were sanitised or cut to one name.
func settleWithinVSCodeServer(m *merge) {
	sanitised := func(e *Entry) string { return vscodeTool(m.tool(e)) }
	m.eachServer(func(_ *Server, entries []Entry, offset int) {
		for _, group := range groups(entries, offset, sanitised) {
			unsettled(m, group, "sanitising makes the names equal; which tool stays depends on their descriptions")
		}
		firstCollision := ""
		for _, group := range groups(entries, offset, finalName) {
			sort.Slice(group, func(i, j int) bool {
				return collate(sanitised(&m.Entries[group[i]]), sanitised(&m.Entries[group[j]])) < 0
			})
			lastWins(m, group)
			if winner := sanitised(&m.Entries[group[len(group)-1]]); firstCollision == "" || collate(winner, firstCollision) < 0 {
				firstCollision = winner
			}
		}
		if firstCollision == "" {
			return
		}
		for i := range entries {
			if e := &entries[i]; e.Cause == "" && collate(sanitised(e), firstCollision) > 0 {
				e.mark(Visible, Bystander, NoRival, "it sorts after two names that were cut to one, and their error may lose it")
				e.Uncertain = true
			}
		}
	})
}

func settleAcrossVSCodeServers(m *merge, group []int) {
	unsettled(m, group, "two servers reach one name, and the later one gets an error; which tools stay is not known")
}

// unsettled leaves the name with the first of a group, but only as a guess.
func unsettled(m *merge, group []int, reason string) {
	share(m, group, reason)
	for n, i := range group {
		m.Entries[i].Uncertain = true
		if n > 0 {
			m.Entries[i].Status = Dropped
		}
	}
}

// collate orders sanitised names as JavaScript's localeCompare does: punctuation,
// then digits, then letters, with lower case first only among equals.
func collate(a, b string) int {
	weight := func(c byte) int {
		switch {
		case c == '_':
			return 0
		case text.IsASCIILetter(rune(c)):
			return int(c | 0x20)
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if order := weight(a[i]) - weight(b[i]); order != 0 {
			return order
		}
	}
	return cmp.Or(len(a)-len(b), strings.Compare(b, a))
}
