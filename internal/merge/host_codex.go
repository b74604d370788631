package merge

import (
	"cmp"
	"slices"
	"strings"
)

var codex = &Profile{
	ID: "codex", Provider: openAIResponses, Title: "Codex", Version: "release 0.177.3", Known: recorded,
	Assumes: "The model gets a namespace and a name as two fields, shown joined here. " +
		"It leaves out some tools whose schemas are not valid and repairs others; all count as offered here.",
	Pattern: "mcp__KEY__TOOL", Separator: "__", LongNames: "cut and hashed past 128",
	Characters: "all outside A-Za-z0-9_ become _; a key with any outside A-Za-z0-9_:@/.- stops its server",
	Duplicates: "hashes keep all", Repeats: "the first stays",
	Refresh: NeverRelists,
	Schemas: effects{
		DropsServer: {NoSchema},
		DropsTool:   {BadArguments, BadRequired, BareArgument, ItemList},
		Repairs:     {BooleanArgument, NoItems, TopKeyword},
	}.byFlaw(),
	HidesAppTools: true,
	steps:         []step{startAsCodex, onRepeat(firstWins), nameAsCodex}, duplicates: bothStay,
	Config: &Config{
		Host: "codex", Title: "Codex", Usual: "~/.codex/config.toml",
		Files:    []File{{Path: ".codex/config.toml", InProject: true}, {Path: "config.toml"}},
		Tables:   []ServerTable{{Keys: []string{"mcp_servers"}}},
		KeyByKey: true,
		Switches: []Rule{enabledFalse},
		Filters: []Rule{
			{Setting: "disabled_tools", InEntry: true, Form: DenyList},
			{Setting: "enabled_tools", InEntry: true, Form: AllowList},
		},
	},
}

const (
	codexLimit  = 128
	codexDigits = 12
	// codexRoom is what a hashed name leaves for the namespace and the tool.
	codexRoom = codexLimit - len("__") - len("_") - codexDigits
)

// nameAsCodex gives each tool a namespace and a name, written NAMESPACE__NAME.
func nameAsCodex(m *merge) {
	namespaces := codexNamespaces(m)
	tools := m.unnamed()
	type slot struct {
		server int
		name   string
	}
	uses := make(map[slot]int, len(tools))
	for _, e := range tools {
		e.Name = codexPart(e.Name)
		uses[slot{e.Server, e.Name}]++
	}
	m.sort(tools)
	taken := make(map[string]bool, len(tools))
	for _, e := range tools {
		key, tool := m.key(e), m.tool(e)
		suffix := func(attempt int) string {
			return "_" + shortHash(codexDigits, retried(attempt, key, key, "", tool, tool)...)
		}
		namespace, whole := namespaces[e.Server], e.Name
		if uses[slot{e.Server, whole}] > 1 {
			whole += suffix(0)
		}
		name := whole
		for attempt := 0; len(namespace)+len("__")+len(name) > codexLimit || taken[namespace+name]; attempt++ {
			namespace = head(namespace, codexRoom)
			name = head(whole, codexRoom-len(namespace)) + suffix(attempt)
		}
		taken[namespace+name] = true
		e.Namespace, e.Name = namespace, namespace+"__"+name
	}
	for _, e := range m.refused() {
		e.Name = codexNamespace(m.key(e)) + "__" + codexPart(m.tool(e))
	}
	// A dropped repeat would have had the name of the tool that it repeats.
	for i := range m.Entries {
		if e := &m.Entries[i]; e.Cause == SameName {
			e.Namespace, e.Name = m.Entries[e.Rival].Namespace, m.Entries[e.Rival].Name
		}
	}
}

func codexPart(s string) string { return cmp.Or(charset("_").clean(s, perCodePoint), "_") }

func codexNamespace(key string) string {
	return "mcp__" + strings.TrimPrefix(codexPart(key), "mcp__")
}

// codexNamespaces hashes the namespaces that several servers with tools would share.
func codexNamespaces(m *merge) []string {
	var namespaces []string
	uses := map[string]int{}
	m.eachServer(func(s *Server, entries []Entry, _ int) {
		namespace := codexNamespace(s.Key)
		namespaces = append(namespaces, namespace)
		if !s.Merged && slices.ContainsFunc(entries, func(e Entry) bool { return e.Status == Visible }) {
			uses[namespace]++
		}
	})
	for i, namespace := range namespaces {
		if uses[namespace] > 1 {
			key := m.servers[i].Key
			stem := strings.TrimSuffix(namespace, "__")
			namespaces[i] = stem + "_" + shortHash(codexDigits, key, key, "") + namespace[len(stem):]
		}
	}
	return namespaces
}

// startAsCodex drops the servers whose keys Codex refuses.
func startAsCodex(m *merge) {
	m.eachServer(func(s *Server, entries []Entry, _ int) {
		if s.Merged || charset("_:@/.-").covers(s.Key) {
			return
		}
		for i := range entries {
			entries[i].mark(Dropped, BadKey, NoRival, "its server does not start: a key may hold only A-Za-z0-9_:@/.-")
		}
	})
}
