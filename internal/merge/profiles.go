package merge

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Profile is one host's way of merging tools, as of the version that was read.
type Profile struct {
	ID, Title string
	// Version is the source that was read, and Assumes what was not verified.
	Version, Assumes string
	// Pattern shows how a name is built, and Duplicates what befalls two equal ones.
	Pattern, Duplicates string
	// Separator stands between the prefix and the tool. It is empty where there is no prefix.
	Separator string
	// Provider is the owner of the one [NameRule] that binds, if the host works with no other provider.
	Provider string
	// BuiltIns are the names of the host's own tools, if any are known.
	BuiltIns []string
	// ReadsServerInfo means that the prefix is made from what a server first
	// reports of itself. It stays, whatever the server reports later.
	ReadsServerInfo bool
	// Tells means that the user hears of a collision, by an error or a warning.
	Tells   bool
	Refresh Refresh
	// MaxTools is the most tools that the host sends in one request, or 0 if no cap is known.
	MaxTools int
	// Schemas says what the host is known to do about flaws.
	Schemas map[Flaw]Effect
	// Settings has those of the generic host that are not the default, by name.
	Settings map[string]string

	steps []step
	// duplicates settles a name that is taken. It is nil if the steps leave nothing to settle.
	duplicates rule
}

// Refresh is what a host does when a server's tools change.
type Refresh string

// The refresh rules.
const (
	// NeverRelists keeps the first list.
	NeverRelists Refresh = "never"
	// RelistsInPlace merges again, in the same order.
	RelistsInPlace Refresh = "in-place"
	// RelistsLast registers that server's tools again, last. A tool that was
	// displaced returns only when its own server refreshes.
	RelistsLast Refresh = "moves-last"
	// RebuildsLast moves that server last, and merges again from nothing.
	RebuildsLast Refresh = "rebuilds-last"
	// RefusesCollision keeps the server's old tools if its new ones would collide.
	RefusesCollision Refresh = "refuses-clash"
	// CollisionFailsRun lists again, and stops if the new list collides.
	CollisionFailsRun Refresh = "clash-fails"
)

// All lists the profiles. The last is generic, with its default settings.
func All() []*Profile { return append(slices.Concat(profiles, apps), Generic(DefaultSettings())) }

// IDs lists the profiles' ids.
func IDs() []string {
	var ids []string
	for _, p := range All() {
		ids = append(ids, p.ID)
	}
	return ids
}

// Find looks a profile up by its id.
func Find(id string) (*Profile, error) {
	for _, p := range All() {
		if p.ID == id {
			return p, nil
		}
	}
	return nil, text.Unknown("host", id, IDs())
}

const (
	agentsVersion = "openai-agents-python 7f7a44f8, 2026-08-22"
	firstPageOnly = " The host asks for the first page of tools only; all pages are merged here."
)

var dockerBuiltIns = []string{
	"code-mode", "find-tools", "mcp-activate-profile", "mcp-add", "mcp-config-set",
	"mcp-create-profile", "mcp-exec", "mcp-find", "mcp-registry-import", "mcp-remove",
}

var profiles = []*Profile{{
	ID: "vscode", Title: "VS Code", Version: "vscode 661626d0, built 2026-12-01",
	Assumes: "Servers answer in load order. Its code for prefixes was run. Its other rules come from reading its source.",
	Pattern: "mcp_SLUG_TOOL", Separator: "_", Duplicates: "equal slugs are numbered",
	ReadsServerInfo: true, Refresh: RelistsInPlace, MaxTools: 128,
	Schemas: map[Flaw]Effect{
		NoItems: FailsRequest, Invalid: FailsRequest, BadArguments: FailsRequest,
		TopUnion: Repairs, ItemList: Repairs, UnknownRequired: Repairs,
	},
	steps: []step{nameAsVSCode, onRepeat(firstWins), settleWithinVSCodeServer, onCollision(finalName, settleAcrossVSCodeServers)},
}, {
	ID: "codex", Provider: openAIResponses, Title: "Codex", Version: "release 0.177.3",
	Assumes: "The model gets a namespace and a name, shown joined here. The release allows 128 characters, and that limit is used here. The source that was read allows 64.",
	Pattern: "mcp__KEY__TOOL", Separator: "__", Duplicates: "hashes keep all",
	Refresh: NeverRelists, Schemas: map[Flaw]Effect{NoItems: Repairs},
	steps: []step{startAsCodex, onRepeat(firstWins), nameAsCodex}, duplicates: bothStay,
}, {
	ID: "gemini-cli", Provider: gemini, Title: "Gemini CLI", Version: "gemini-cli 5411f113, 2026-08-21",
	Assumes: "Servers answer in load order, though they are started together. Its code for names was run, in version 0.61.0. Its other rules come from reading its source." + firstPageOnly,
	Pattern: "mcp_KEY_TOOL", Separator: "_", Duplicates: "the last wins",
	Refresh: RelistsLast, MaxTools: 512, Schemas: readBySDK(nil),
	steps: []step{nameEach(geminiName)}, duplicates: lastWins,
}, {
	ID: "cline", Title: "Cline", Version: "cline 21cb8d25, 2026-08-22",
	Assumes: "It updates its list as the editor extension does; the CLI may differ. Its code for names was run, in version 0.2.2 of its core. Its other rules come from reading its source.",
	Pattern: "KEY__TOOL", Separator: "__", Duplicates: "the last wins", Schemas: readBySDK(nil),
	Refresh: RelistsInPlace,
	steps:   []step{nameEach(clineName)}, duplicates: lastWins,
}, {
	ID: "openai-agents", Title: "OpenAI Agents SDK", Version: agentsVersion,
	Assumes: "Tool lists are not cached. The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "the load fails",
	Tells: true, Refresh: CollisionFailsRun,
	steps: []step{onRepeat(lastWins)}, duplicates: failLoad,
}, {
	ID: "openai-agents-prefixed", Title: "OpenAI Agents SDK, prefixed", Version: agentsVersion,
	Assumes: "include_server_in_tool_names is on, and each server's name is its key. Its code for names was run. Its other rules come from reading its source.",
	Pattern: "mcp_KEY__TOOL", Separator: "__", Duplicates: "hashes keep all",
	Refresh: RelistsInPlace,
	steps:   []step{nameAsAgentsSDK}, duplicates: bothStay,
}, {
	ID: "langchain", Title: "LangChain", Version: "langchain-mcp-adapters cc0f2843, 2026-08-06",
	Assumes: "tool_name_prefix is off. This is the list that get_tools returns; what an agent does with duplicates is not verified. The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "both are returned",
	Refresh:    NeverRelists,
	duplicates: bothStay,
}, {
	ID: "docker-gateway", Title: "Docker MCP Gateway", Version: "mcp-gateway 2bd20fe8, 2026-07-23",
	Assumes: "No prefix is turned on. The rules come from reading its source, which was not run." + firstPageOnly,
	Pattern: "TOOL", Duplicates: "the load fails", BuiltIns: dockerBuiltIns,
	Tells: true, Refresh: RefusesCollision,
	steps: []step{refuseReserved(dockerBuiltIns), onCollision(trimmedName, failLoad)},
}, {
	ID: "python-sdk-group", Title: "Python SDK ClientSessionGroup", Version: "python-sdk 57394b05, 2026-08-20; run in 1.28.1",
	Assumes: "The program gives no function of its own for names. It catches the error, and connects the other servers." + firstPageOnly,
	Pattern: "TOOL", Duplicates: "the later server is rejected whole",
	Tells: true, Refresh: NeverRelists,
	steps: []step{onRepeat(lastWins), rejectLaterServer},
}, {
	ID: "pydantic-ai", Title: "Pydantic AI", Version: "pydantic-ai 4fda3898, 2026-08-22",
	Assumes: "Toolsets go to the agent directly; loaded from a config file, they are named KEY_TOOL. The rules come from reading its source, which was not run.",
	Pattern: "TOOL", Duplicates: "the load fails",
	Tells: true, Refresh: CollisionFailsRun,
	steps: []step{onRepeat(lastWins)}, duplicates: failLoad,
}, {
	ID: "fastmcp", Title: "FastMCP", Version: "fastmcp 743ddffd, 2026-08-21; run in 3.1.0",
	Assumes: "The client or proxy is built from an mcpServers config, and the tools have no versions. A lone server gets no prefix.",
	Pattern: "KEY_TOOL", Separator: "_", Duplicates: "the first wins",
	Tells: true, Refresh: RelistsInPlace,
	steps: []step{nameAsFastMCP}, duplicates: firstWins,
}}
