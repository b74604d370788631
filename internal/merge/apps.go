package merge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/text"
)

const safe = charset("_-")

var zedBuiltIns = []string{
	"copy_path", "create_directory", "delete_path", "diagnostics", "edit_file", "fetch", "find_path", "grep",
	"list_directory", "move_path", "read_file", "search_web", "skill", "spawn_agent", "terminal", "write_file",
}

var claudeCodeKeys = []string{"workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser"}

// apps are the profiles that rest on docs, source or users' reports. None of these hosts was run.
var apps = []*Profile{{
	ID: "claude-code", Provider: anthropic, Title: "Claude Code", Version: "its MCP docs of November 2026, through copies",
	Assumes: "The docs say that odd characters become _ in a plugin's tools. For other servers, users report it. Which of two equal names wins is not known.",
	Pattern: "mcp__KEY__TOOL", Separator: "__", Duplicates: unknownRule,
	Schemas: readBySDK(map[Flaw]Effect{ArgumentName: DropsTool, Invalid: DropsTool, ItemList: DropsTool, TopUnion: Repairs}),
	Refresh: RelistsInPlace,
	steps:   []step{skipKeys(claudeCodeKeys), nameEach(joinSafely("mcp__", "__")), dropPast(128)}, duplicates: unknownWinner,
}, {
	ID: "opencode", Title: "opencode", Version: "opencode 047d9e7a",
	Assumes: "The rules for duplicates and refreshing are those of an older commit. A change to mcp__KEY__TOOL was proposed, and a release may have it.",
	Pattern: "KEY_TOOL", Separator: "_", Duplicates: "the last wins",
	Schemas: readBySDK(map[Flaw]Effect{OutputNotObject: Repairs}),
	Refresh: RelistsInPlace,
	steps:   []step{nameEach(joinSafely("", "_"))}, duplicates: lastWins,
}, {
	ID: "zed", Title: "Zed", Version: "zed's agent/src/thread.rs, commit not known; built-in tools from 0585a74d",
	Assumes: "Every built-in tool is on. The rules for characters and for duplicates come from different versions. The order of servers and refreshing are not known.",
	Pattern: "TOOL, or KEY_TOOL if the name is shared", Duplicates: "both get a prefix", BuiltIns: zedBuiltIns,
	Refresh: RelistsInPlace,
	steps:   []step{onRepeat(lastWins), nameAsZed}, duplicates: lastWins,
}, {
	ID: "continue", Title: "Continue", Version: "continue d0a3c0b6, 2026-06-18",
	Assumes: "This is the editor extension; the CLI adds no prefix. Which of two equal names gets the call is not known.",
	Pattern: "KEY_TOOL", Separator: "_", Duplicates: "both are sent", Schemas: readBySDK(nil),
	Tells: true, Refresh: NeverRelists,
	steps: []step{nameEach(continueName)}, duplicates: bothStay,
}, {
	ID: "claude-desktop", Provider: anthropic, Title: "Claude Desktop (partly known)", Version: "users' reports",
	Assumes: "Only its refusal of odd or long names is known. It is taken to add no prefix. Duplicates and refreshing are not known.",
	Pattern: "TOOL", Duplicates: unknownRule,
	Refresh: NeverRelists,
	steps:   []step{refuseAsClaudeDesktop}, duplicates: unknownWinner,
}, {
	ID: "cursor", Title: "Cursor (partly known)", Version: "users' reports, 2025 and 2026",
	Assumes: "Only its limit on a key and a name together is well reported. The prefix has changed between versions. Duplicates, refreshing and any cap are not known.",
	Pattern: "mcp_KEY_TOOL", Separator: "_", Duplicates: unknownRule,
	Refresh: RelistsInPlace,
	steps:   []step{nameEach(joinSafely("mcp_", "_")), hideAsCursor}, duplicates: unknownWinner,
}, {
	ID: "windsurf", Title: "Windsurf (partly known)", Version: "its docs on MCP in Cascade, through copies",
	Assumes: "Only its cap of 100 tools is known. It is taken to add no prefix. Duplicates and refreshing are not known.",
	Pattern: "TOOL", Duplicates: unknownRule, MaxTools: 100,
	Refresh:    RelistsInPlace,
	duplicates: unknownWinner,
}}

const unknownRule = "the winner is not known"

func unknownWinner(m *merge, group []int) {
	unsettled(m, group, "it is not known which of them this host keeps")
}

func joinSafely(start, separator string) func(key, tool string) string {
	return func(key, tool string) string {
		return start + safe.clean(key, perUTF16Unit) + separator + safe.clean(tool, perUTF16Unit)
	}
}

func skipKeys(reserved []string) step {
	return func(m *merge) {
		m.eachServer(func(s *Server, entries []Entry, _ int) {
			if !s.Merged && slices.Contains(reserved, s.Key) {
				for i := range entries {
					entries[i].mark(Dropped, BadKey, NoRival, "the host keeps this key for itself, so the server does not start")
				}
			}
		})
	}
}

func dropPast(limit int) step {
	return func(m *merge) {
		for _, e := range m.unnamed() {
			if len(e.Name) > limit {
				e.mark(Dropped, TooLong, NoRival, tooLong(len(e.Name), limit, len(e.Name)-len(safe.clean(m.tool(e), perUTF16Unit))))
			}
		}
	}
}

// nameAsZed gives a prefix only to a name that another tool has, if there is room for one.
func nameAsZed(m *merge) {
	const limit = 64
	tools := m.unnamed()
	uses := make(map[string]int, len(tools))
	for _, name := range zedBuiltIns {
		uses[name]++
	}
	for _, e := range tools {
		e.Name = cmp.Or(head(safe.clean(e.Name, perCodePoint), limit), "tool")
		uses[e.Name]++
	}
	for _, e := range tools {
		if room := limit - len(e.Name); uses[e.Name] > 1 && room >= 2 {
			snake := strings.Join(slices.Collect(text.Words(m.key(e))), "_")
			e.Name = strings.ToValidUTF8(head(snake, room-1), "") + "_" + e.Name
		}
	}
}

func continueName(key, tool string) string {
	prefix := strings.Trim(charset("").clean(strings.ToLower(key), perRun), "_")
	if strings.HasPrefix(tool, prefix) {
		return tool
	}
	return prefix + "_" + tool
}

func refuseAsClaudeDesktop(m *merge) {
	const limit = 64
	for i := range m.Entries {
		switch e := &m.Entries[i]; {
		case e.Name == "" || !safe.covers(e.Name):
			e.mark(Dropped, BadName, NoRival, "a name may have only the characters A-Za-z0-9_-")
		case len(e.Name) > limit:
			e.mark(Dropped, TooLong, NoRival, tooLong(len(e.Name), limit, 0))
		default:
			continue
		}
		m.fail(fmt.Sprintf("the host refuses the name %s of %s", quote(m.Entries[i].Name), m.key(&m.Entries[i])))
	}
}

func hideAsCursor(m *merge) {
	const limit = 59
	for _, e := range m.unnamed() {
		key := utf8.RuneCountInString(m.key(e))
		if length := key + utf8.RuneCountInString(m.tool(e)); length > limit {
			e.mark(Dropped, TooLong, NoRival, "key and name together have "+tooLong(length, limit, key))
		}
	}
}
