package launch

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/pelletier/go-toml/v2"

	"github.com/toolmerge/toolmerge/internal/probe/model"
)

// patience is how many seconds a host waits for a server. On a busy machine,
// a host's own limit could pass for a lost tool.
const patience = 120

func setUpClaudeCode(s *session) []string {
	s.set(
		"ANTHROPIC_BASE_URL="+s.modelURL, "ANTHROPIC_API_KEY="+model.DummyKey,
		"CLAUDE_CONFIG_DIR="+s.inHome(".claude"),
		"ENABLE_TOOL_SEARCH=false", // or the model gets names, and no definitions
		fmt.Sprintf("MCP_TIMEOUT=%d", patience*1000),
	)
	args := []string{
		"--print", model.Prompt,
		"--strict-mcp-config", "--mcp-config", s.write(s.inHome("mcp.json"), string(ServersFile(s.servers))),
		"--setting-sources", "user",
		"--allowedTools",
	}
	for _, server := range s.servers {
		args = append(args, "mcp__"+asClaudeCodeKey(server.Key)+"__*")
	}
	return args
}

// asClaudeCodeKey writes a key as it stands in the names of its tools, which is what a permission must match.
func asClaudeCodeKey(key string) string {
	return unsafeCharacter.ReplaceAllStringFunc(key, func(character string) string {
		return strings.Repeat("_", len(utf16.Encode([]rune(character))))
	})
}

var unsafeCharacter = regexp.MustCompile(`[^A-Za-z0-9_-]`)

func setUpCline(s *session) []string {
	const provider = "openai-compatible"
	s.set("CLINE_SESSION_BACKEND_MODE=local") // or it leaves a daemon running
	s.writeJSON(s.inHome(".cline/data/settings/cline_mcp_settings.json"), object{
		"mcpServers": byKey(s.servers, object{"timeout": patience}),
	})
	settings := object{"provider": provider, "model": model.Name, "apiKey": model.DummyKey, "baseUrl": model.OpenAIBase(s.modelURL)}
	s.writeJSON(s.inHome(".cline/data/settings/providers.json"), object{
		"version":   1,
		"providers": object{provider: object{"settings": settings, "updatedAt": "2026-01-01T00:00:00Z"}},
	})
	return []string{"--provider", provider, "--model", model.Name, "--act", "--auto-approve", "true", "--retries", "1000", model.Prompt}
}

func setUpCodex(s *session) []string {
	provider := object{"name": "toolmerge", "base_url": model.OpenAIBase(s.modelURL), "wire_api": "responses"}
	config, err := toml.Marshal(object{
		"model":                         model.Name,
		"model_provider":                "toolmerge",
		"model_providers":               object{"toolmerge": provider},
		"check_for_update_on_startup":   false,
		"mcp_optional_startup_grace_ms": patience * 1000, // or it starts without a slow server
		"analytics":                     object{"enabled": false},
		"features":                      object{"plugins": false, "apps": false},
	})
	s.note(err)
	// One table at a time keeps the servers in order.
	for _, server := range s.servers {
		entry := server.entry(object{"default_tools_approval_mode": "approve", "startup_timeout_sec": patience})
		table, err := toml.Marshal(object{"mcp_servers": object{server.Key: entry}})
		s.note(err)
		config = append(config, strings.TrimPrefix(string(table), "[mcp_servers]")...)
	}
	s.write(s.inHome(".codex/config.toml"), string(config))
	s.set("CODEX_HOME=" + s.inHome(".codex"))
	return []string{"exec", "--skip-git-repo-check", model.Prompt}
}

func setUpContinue(s *session) []string {
	var servers []object
	for _, server := range s.servers {
		servers = append(servers, server.entry(object{"name": server.Key}))
	}
	config := s.writeJSON(s.inHome("config.yaml"), object{
		"name": "toolmerge", "version": "1.0.0", "schema": "v1",
		"models": []object{{
			"name": model.Name, "model": model.Name, "provider": "openai",
			"apiBase": model.OpenAIBase(s.modelURL), "apiKey": model.DummyKey, "capabilities": []string{"tool_use"},
		}},
		"mcpServers": servers,
	})
	return []string{"--config", config, "--auto", "--print", model.Prompt}
}

func setUpCopilot(s *session) []string {
	s.set("COPILOT_PROVIDER_BASE_URL="+model.OpenAIBase(s.modelURL), "COPILOT_MODEL="+model.Name)
	s.writeJSON(s.inHome(".copilot/mcp-config.json"), object{
		"mcpServers": byKey(s.servers, object{"type": "local", "tools": []string{"*"}, "timeout": patience * 1000}),
	})
	return []string{"--prompt", model.Prompt, "--allow-all-tools", "--disable-builtin-mcps", "--no-custom-instructions"}
}

func setUpGemini(s *session) []string {
	s.set("GOOGLE_GEMINI_BASE_URL="+s.modelURL, "GEMINI_API_KEY="+model.DummyKey)
	s.writeJSON(s.inHome(".gemini/settings.json"), object{
		"mcpServers": byKey(s.servers, object{"trust": true}),
		"security":   object{"auth": object{"selectedType": "gemini-api-key"}, "folderTrust": object{"enabled": false}},
		"privacy":    object{"usageStatisticsEnabled": false},
		"telemetry":  object{"enabled": false},
		"general":    object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"model":      object{"disableLoopDetection": true},
	})
	// "trust" does not cover a tool that the host has renamed. With nobody to ask, the host would hide it, so allow them all.
	return []string{"--model", model.Name, "--allowed-tools", "mcp_*", "--prompt", model.Prompt}
}

func setUpOpencode(s *session) []string {
	provider := object{
		"npm":     "@ai-sdk/openai-compatible",
		"options": object{"baseURL": model.OpenAIBase(s.modelURL), "apiKey": model.DummyKey},
		"models":  object{model.Name: object{}},
	}
	s.writeJSON(s.inWork("opencode.json"), object{
		"model":      "toolmerge/" + model.Name,
		"provider":   object{"toolmerge": provider},
		"share":      "disabled",
		"snapshot":   false,
		"permission": object{"doom_loop": "allow"}, // a script may make one call three times
		"mcp": inOrder(s.servers, func(server Server) object {
			command := append([]string{server.Command}, server.Args...)
			return object{"type": "local", "command": command, "environment": server.variables(), "timeout": patience * 1000}
		}),
	})
	return []string{"run", "--title", "toolmerge", model.Prompt}
}

func setUpQwen(s *session) []string {
	s.set(model.Variables(s.modelURL)...)
	s.writeJSON(s.inHome(".qwen/settings.json"), object{
		"mcpServers": byKey(s.servers, object{"trust": true, "discoveryTimeoutMs": patience * 1000}),
		"tools":      object{"toolSearch": object{"enabled": false}}, // or the model gets names, and no definitions
		"privacy":    object{"usageStatisticsEnabled": false},
		"general":    object{"enableAutoUpdate": false},
		"model":      object{"skipLoopDetection": true},
		"memory":     object{"enableManagedAutoMemory": false}, // it would start a second conversation
	})
	return []string{"--auth-type", "openai", "--model", model.Name, model.Prompt}
}
