package config

import (
	"strings"
)

// The hosts whose configs are known. Those that have a profile in package merge have its id.
const (
	ClaudeCode    = "claude-code"
	ClaudeDesktop = "claude-desktop"
	Cline         = "cline"
	Codex         = "codex"
	Continue      = "continue"
	CopilotCLI    = "copilot-cli"
	Cursor        = "cursor"
	GeminiCLI     = "gemini-cli"
	Goose         = "goose"
	OpenCode      = "opencode"
	VSCode        = "vscode"
	Windsurf      = "windsurf"
	Zed           = "zed"
)

// hostPaths gives the host of a file whose path ends so.
var hostPaths = [][2]string{
	{"/.claude.json", ClaudeCode}, {"/.claude/settings.json", ClaudeCode}, {"/settings.local.json", ClaudeCode},
	{"/claude_desktop_config.json", ClaudeDesktop},
	{"/cline_mcp_settings.json", Cline},
	{"/.copilot/mcp-config.json", CopilotCLI}, {"/.github/mcp.json", CopilotCLI},
	{"/.cursor/mcp.json", Cursor},
	{"/.gemini/settings.json", GeminiCLI}, {"/" + geminiSwitches, GeminiCLI},
	{"/windsurf/mcp_config.json", Windsurf},
}

const geminiSwitches = "mcp-server-enablement.json"

func hostOfPath(file string) string {
	for _, known := range hostPaths {
		if strings.HasSuffix("/"+file, known[0]) {
			return known[1]
		}
	}
	return ""
}

// A table is a place where a host keeps its servers.
type table struct {
	path []string
	host string
	// shared means that other files use these keys too, so an entry must look like a server.
	shared bool
}

var tables = []table{
	{path: []string{"mcpServers"}},
	{path: []string{"mcp_servers"}, host: Codex},
	{path: []string{"context_servers"}, host: Zed},
	{path: []string{"servers"}, host: VSCode, shared: true},
	{path: []string{"mcp", "servers"}, host: VSCode, shared: true},
	{path: []string{"mcp.servers"}, host: VSCode},
	{path: []string{"settings", "mcp", "servers"}, host: VSCode},
	{path: []string{"customizations", "vscode", "mcp", "servers"}, host: VSCode},
	{path: []string{"mcp"}, host: OpenCode, shared: true},
	{path: []string{"extensions"}, host: Goose, shared: true},
}

// A filterKey is a key of an entry that lists tools, with the host that reads it.
type filterKey struct {
	key   string
	allow bool
	host  string
}

// showsHost is false for a key that other programs write into such a file too.
func (f filterKey) showsHost(file string) bool {
	return f.host != Windsurf && (f.host != CopilotCLI || BaseName(file) != ".mcp.json")
}

var filterKeys = []filterKey{
	{"includeTools", true, GeminiCLI}, {"excludeTools", false, GeminiCLI},
	{"enabled_tools", true, Codex}, {"disabled_tools", false, Codex},
	{"available_tools", true, Goose},
	{"tools", true, CopilotCLI},
	{"disabledTools", false, Windsurf},
}

// Companions lists the files, relative to a config's folder, in which its host turns servers off.
func Companions(file string) []string {
	switch {
	case BaseName(file) == ".mcp.json":
		return []string{".claude/settings.json", ".claude/settings.local.json"}
	case strings.HasSuffix(file, "/.gemini/settings.json"):
		return []string{geminiSwitches}
	}
	return nil
}
