package merge

import (
	"slices"
	"sort"
	"strconv"
	"strings"
)

var copilotCLI = &Profile{
	ID: "copilot-cli", Title: "Copilot CLI", Version: "release 1.0.102", Known: recorded,
	Assumes: "It runs offline, on a provider of the user's own, and without GitHub's server.",
	Pattern: "KEY-TOOL", Separator: "-",
	Characters: "a part that is not ASCII becomes Punycode, and all outside A-Za-z0-9_- become -",
	LongNames:  "cut to 64, and numbered if that makes two equal",
	Duplicates: "the one whose key and name sort last wins", Repeats: "the last stays",
	Refresh: RelistsInPlace,
	Schemas: effects{
		Repairs: {NoSchema, NotObject, BadArguments, BadRequired, BooleanArgument, TopUnion, TopKeyword, NoItems, ItemList},
	}.byFlaw(),
	steps: []step{nameEach(copilotName), onCollision(finalName, lastSortedWins), cutAsCopilot}, duplicates: bothStay,
	Config: &Config{
		Host: "copilot-cli", Title: "Copilot CLI", Usual: "~/.copilot/mcp-config.json",
		Files: []File{
			{Path: ".copilot/mcp-config.json"},
			{Path: ".github/mcp.json", InProject: true},
			{Path: ".mcp.json", InProject: true},
		},
		Tables:   []ServerTable{mcpServers, {}},
		Switches: []Rule{disabledTrue},
		Filters: []Rule{
			{Setting: "tools", InEntry: true, Form: AllowList, Names: OwnNamesOrStar},
			{Setting: "excludeTools", InEntry: true, Form: DenyList},
		},
		OwnServer: "GitHub's server",
		Variables: []Variable{BracedVariable, BareVariable},
	},
}

func copilotName(key, tool string) string { return copilotPart(key) + "-" + copilotPart(tool) }

// copilotPart treats a key or a name as a domain name, whose labels stand between dots.
func copilotPart(s string) string {
	if safe.covers(s) {
		return s
	}
	labels := strings.Split(otherDots.Replace(s), ".")
	for i, label := range labels {
		labels[i] = strings.Map(func(r rune) rune {
			if safe.has(r) {
				return r
			}
			return '-'
		}, punycode(label))
	}
	return strings.Join(labels, "-")
}

var otherDots = strings.NewReplacer("。", ".", "．", ".", "｡", ".")

func lastSortedWins(m *merge, group []int) {
	sort.Slice(group, func(i, j int) bool { return m.sortsBefore(&m.Entries[group[i]], &m.Entries[group[j]]) })
	winner := group[len(group)-1]
	for _, i := range group[:len(group)-1] {
		status := Overwritten
		if i > winner {
			status = Dropped
		}
		m.Entries[i].mark(status, SameName, winner, "a tool whose key and name sort later takes the name")
	}
}

// cutAsCopilot cuts long names. The second of those that become equal ends in 2, the third in 3, and so on.
func cutAsCopilot(m *merge) {
	const limit = 64
	long := slices.DeleteFunc(m.unnamed(), func(e *Entry) bool { return len(e.Name) < limit })
	m.sort(long)
	taken, uses := map[string]bool{}, map[string]int{}
	for _, e := range long {
		cut := head(e.Name, limit)
		e.Name = cut
		for taken[e.Name] {
			uses[cut]++
			number := strconv.Itoa(uses[cut] + 1)
			e.Name = head(cut, limit-len(number)) + number
		}
		taken[e.Name] = true
	}
	for i := range m.Entries {
		if e := &m.Entries[i]; e.Cause == SameName {
			e.Name = m.Entries[e.Rival].Name
		}
	}
}
