package merge

import (
	"cmp"
	"sort"
	"strings"
)

// These hosts are Python libraries and gateways, so they have no config of their own that a scan reads.

const agentsVersion = "openai-agents-python 7f7a44f8, 2026-08-22"

var openAIAgents = &Profile{
	ID: "openai-agents", Title: "OpenAI Agents SDK for Python", Version: agentsVersion,
	Known:   Evidence{Names: Read, Lengths: Read, Duplicates: Read, Refresh: Read},
	Assumes: "Tool lists are not cached. The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "the load fails", Repeats: "the last stays",
	Tells: true, Refresh: CollisionFailsRun,
	steps: []step{onRepeat(lastWins)}, duplicates: failLoad,
}

var openAIAgentsPrefixed = &Profile{
	ID: "openai-agents-prefixed", Title: "OpenAI Agents SDK for Python, prefixed", Version: agentsVersion,
	Known: Evidence{Names: Run, Lengths: Run, Duplicates: Run, Refresh: Read},
	Assumes: "include_server_in_tool_names is on, and each server's name is its key. Its code for names was run. " +
		"Its other rules come from reading its source.",
	Pattern: "mcp_KEY__TOOL", Separator: "__", Characters: replacesUnsafe, LongNames: "cut and hashed past 64",
	Duplicates: "hashes keep all",
	Refresh:    RelistsInPlace,
	steps:      []step{nameAsAgentsSDK}, duplicates: bothStay,
}

var langChain = &Profile{
	ID: "langchain", Title: "LangChain for Python", Version: "langchain-mcp-adapters cc0f2843, 2026-08-06",
	Known: Evidence{Names: Read, Lengths: Read, Duplicates: Read, Refresh: Read, Pages: Read},
	Assumes: "tool_name_prefix is off. " +
		"This is the list that get_tools returns; what an agent does with duplicates is not verified. " +
		"The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "both are returned",
	Refresh:    NeverRelists,
	duplicates: bothStay,
}

var dockerGateway = &Profile{
	ID: "docker-gateway", Title: "Docker MCP Gateway", Version: "mcp-gateway 2bd20fe8, 2026-07-23",
	Known:   Evidence{Names: Read, Lengths: Read, Duplicates: Read, Refresh: Read, Pages: Read},
	Assumes: "No prefix is turned on. The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "the load fails", BuiltIns: dockerBuiltIns,
	Tells: true, Refresh: RefusesCollision, FirstPageOnly: true,
	steps: []step{refuseReserved(dockerBuiltIns), onCollision(trimmedName, failLoad)},
}

var pythonSDKGroup = &Profile{
	ID: "python-sdk-group", Title: "Python SDK ClientSessionGroup", Version: "python-sdk 57394b05, 2026-08-20; run in 1.28.1",
	Known:   Evidence{Names: Run, Lengths: Run, Duplicates: Run, Refresh: Read, Pages: Read},
	Assumes: "The program gives no function of its own for names. It catches the error, and connects the other servers.",
	Pattern: "TOOL", Duplicates: "the later server is rejected whole", Repeats: "the last stays",
	Tells: true, Refresh: NeverRelists, FirstPageOnly: true,
	steps: []step{onRepeat(lastWins), rejectLaterServer},
}

var pydanticAI = &Profile{
	ID: "pydantic-ai", Title: "Pydantic AI", Version: "pydantic-ai 4fda3898, 2026-08-22",
	Known: Evidence{Names: Read, Lengths: Read, Duplicates: Read, Refresh: Read},
	Assumes: "Toolsets go to the agent directly; loaded from a config file, they are named KEY_TOOL. " +
		"The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "the load fails", Repeats: "the last stays",
	Tells: true, Refresh: CollisionFailsRun,
	steps: []step{onRepeat(lastWins)}, duplicates: failLoad,
}

var fastMCP = &Profile{
	ID: "fastmcp", Title: "FastMCP", Version: "fastmcp 743ddffd, 2026-08-21; run in 3.1.0",
	Known: Evidence{Names: Run, Lengths: Run, Duplicates: Run, Refresh: Read},
	Assumes: "The client or proxy is built from an mcpServers config, and the tools have no versions. " +
		"A lone server gets no prefix.",
	Pattern: "KEY_TOOL", Separator: "_", Duplicates: "the first wins",
	Tells: true, Refresh: RelistsInPlace,
	steps: []step{nameAsFastMCP}, duplicates: firstWins,
}

var dockerBuiltIns = []string{
	"code-mode", "find-tools", "mcp-activate-profile", "mcp-add", "mcp-config-set",
	"mcp-create-profile", "mcp-exec", "mcp-find", "mcp-registry-import", "mcp-remove",
}

// nameAsFastMCP adds no prefix to a lone server's tools: it connects to that one directly.
func nameAsFastMCP(m *merge) {
	if len(m.servers) > 1 {
		nameEach(join("_"))(m)
	}
}

func nameAsAgentsSDK(m *merge) {
	part := func(s, fallback string) string {
		return cmp.Or(strings.Trim(safe.clean(s, perCodePoint), "_-"), fallback)
	}
	type naming struct {
		*Entry
		base string
	}
	var tools []naming
	uses := map[string]int{}
	for _, e := range m.unnamed() {
		e.Name = "mcp_" + part(m.key(e), "server") + "__" + part(m.tool(e), "tool")
		tools = append(tools, naming{e, e.Name})
		uses[e.Name]++
	}
	hashed := func(t naming, attempt int) string {
		return strings.TrimRight(head(t.base, 55), "_-") + "_" + shortHash(8, retried(attempt, m.key(t.Entry), m.tool(t.Entry))...)
	}
	for _, t := range tools {
		if len(t.base) > 64 || uses[t.base] > 1 {
			t.Name = hashed(t, 0)
		}
	}
	sort.Slice(tools, func(i, j int) bool {
		a, b := tools[i].Entry, tools[j].Entry
		if a.Name != b.Name {
			return a.Name < b.Name
		}
		return m.sortsBefore(a, b)
	})
	taken := make(map[string]bool, len(tools))
	// A repeated tool goes on from its last attempt, or a thousand repeats would cost a million hashes.
	attempts := map[[2]string]int{}
	for _, t := range tools {
		id := [2]string{m.key(t.Entry), m.tool(t.Entry)}
		for taken[t.Name] {
			attempts[id]++
			t.Name = hashed(t, attempts[id])
		}
		taken[t.Name] = true
	}
}
