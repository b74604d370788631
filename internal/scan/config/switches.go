package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A serverSwitch is a setting outside the entries, which also acts on the host's other files.
type serverSwitch struct {
	config *Config
	// project is the only one in which it holds, or empty.
	project string
	// approves may be nil. An entry that is not approved is still checked, since the host will ask.
	turnsOff, approves func(*Entry) bool
}

// readSwitches reports whether the file has a setting that turns servers or tools off.
func (r reader) readSwitches(root jsondoc.Value, top fields, hasServers bool) (found bool) {
	is := func(host string) { r.Host, found = cmp.Or(r.Host, host), true }
	turnOff := func(rule func(*Entry) bool) {
		r.switches = append(r.switches, serverSwitch{config: r.Config, turnsOff: rule})
	}
	if r.readClaudeSwitches(top, "") {
		is(ClaudeCode)
	}
	if allowed := top.at("mcp", "allowed"); allowed.First() != nil {
		is(GeminiCLI)
		keys := setOf(words(allowed))
		turnOff(func(e *Entry) bool { return !keys[e.Key] })
	}
	if excluded := top.at("mcp", "excluded"); excluded.IsArray() {
		is(GeminiCLI)
		keys := setOf(words(excluded))
		turnOff(func(e *Entry) bool { return keys[e.Key] })
	}
	if !hasServers && root.IsObject() && BaseName(r.Config.Path) == geminiSwitches {
		is(GeminiCLI)
		off := map[string]bool{}
		for key, state := range top {
			off[strings.ToLower(key)] = state.Get("enabled").Is('f')
		}
		turnOff(func(e *Entry) bool { return off[strings.ToLower(strings.TrimSpace(e.Key))] })
	}
	if top["tools"].IsObject() && (r.Host == OpenCode || strings.HasPrefix(BaseName(r.Config.Path), "opencode.json")) {
		is(OpenCode)
		r.offers = openCodeTools(top)
	}
	r.Profile = cmp.Or(top.at("agent", "default_profile").Text(), "write")
	if profile := top.at("agent", "profiles", r.Profile); profile.Get("context_servers", "enable_all_context_servers") != nil {
		is(Zed)
		r.offers = zedTools(profile, r.Profile == "write")
	}
	return found
}

func (r reader) readClaudeSwitches(f fields, project string) bool {
	if f.first("disabledMcpServers", "disabledMcpjsonServers", "enabledMcpjsonServers", "enableAllProjectMcpServers") == nil {
		return false
	}
	off, refused, approved := setOf(words(f["disabledMcpServers"])), setOf(words(f["disabledMcpjsonServers"])), setOf(words(f["enabledMcpjsonServers"]))
	all := f["enableAllProjectMcpServers"].Is('t')
	isShared := func(e *Entry) bool { return e.Project == "" && !e.Config.isUsers() && e.Config.projects == nil }
	s := serverSwitch{config: r.Config, project: project, turnsOff: func(e *Entry) bool { return off[e.Key] || refused[e.Key] && isShared(e) }}
	if len(approved) > 0 || f["enableAllProjectMcpServers"] != nil {
		s.approves = func(e *Entry) bool { return all || approved[e.Key] || !isShared(e) }
	}
	r.switches = append(r.switches, s)
	return true
}

// openCodeTools reads patterns over KEY_TOOL, of which the last that matches decides.
// A tool counts if any agent gets it.
func openCodeTools(top fields) func(key, tool string) bool {
	type rule struct {
		pattern string
		on      bool
	}
	read := func(tools jsondoc.Value) (rules []rule) {
		for pattern, on := range tools.Members() {
			rules = append(rules, rule{pattern.Text(), !on.Is('f')})
		}
		return rules
	}
	decide := func(rules []rule, name string, on bool) bool {
		for _, r := range rules {
			if matches, _ := path.Match(r.pattern, name); matches {
				on = r.on
			}
		}
		return on
	}
	general, agents := read(top["tools"]), [][]rule(nil)
	for _, agent := range top["agent"].Members() {
		agents = append(agents, read(agent.Get("tools")))
	}
	return func(key, tool string) bool {
		name := strings.Map(func(r rune) rune {
			if isLetterOrDigit(r) || r == '-' {
				return r
			}
			return '_'
		}, key+"_"+tool)
		return decide(general, name, true) || slices.ContainsFunc(agents, func(rules []rule) bool { return decide(rules, name, false) })
	}
}

// zedTools reads the default profile. A tool that it does not name follows enable_all_context_servers.
func zedTools(profile jsondoc.Value, all bool) func(key, tool string) bool {
	if setting := profile.Get("enable_all_context_servers"); setting != nil {
		all = setting.Is('t')
	}
	named := map[[2]string]bool{}
	for key, server := range profile.Get("context_servers").Members() {
		for tool, on := range server.Get("tools").Members() {
			named[[2]string{key.Text(), tool.Text()}] = on.Is('t')
		}
	}
	return func(key, tool string) bool {
		on, isNamed := named[[2]string{key, tool}]
		return on || !isNamed && all
	}
}
