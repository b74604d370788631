package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
)

// hostRules are the rules at the top of one host's files. They hold for all its servers.
type hostRules struct {
	host *merge.Config
	// profile is nil if it is not known how the host names tools.
	profile *merge.Profile
	// layers runs from the widest scope to the nearest.
	layers   []layer
	switches []serverSwitch
	filters  []toolFilter
	mentions []*Mention
}

// A layer is a file, or the chosen project's part of one.
type layer struct {
	*Config
	fields    fields
	isProject bool
}

// A serverSwitch gives the file that turns an entry off, or nil.
type serverSwitch func(*Entry) *Config

// A toolFilter reports whether a tool passes.
type toolFilter func(namedTool) bool

type namedTool struct {
	server, own string
	// forModel is the name that the model would get, and prefix the part of it that stands for the server.
	forModel, prefix string
}

func newHostRules(host *merge.Config, configs []*Config, project string, notes *notes) *hostRules {
	h := &hostRules{host: host}
	if host == nil {
		return h
	}
	h.profile, _ = merge.Find(host.Host)
	configs = slices.Clone(configs)
	slices.Reverse(configs) // of two files of one scope, the one given first wins
	slices.SortStableFunc(configs, func(a, b *Config) int { return cmp.Compare(a.scope(), b.scope()) })
	for _, c := range configs {
		h.layers = append(h.layers, layer{Config: c, fields: c.top})
		for _, p := range c.projects {
			if p.folder == project {
				h.layers = append(h.layers, layer{c, fieldsOf(p.part), true})
			}
		}
	}
	for _, rule := range host.Switches {
		h.addSwitch(rule)
	}
	h.addFilters(notes)
	return h
}

// reads reports whether a host takes a rule from the top of this file.
func (c *Config) reads(host *merge.Config, rule merge.Rule) bool {
	file, isKnown := c.fileOf(host)
	switch {
	case rule.UserOnly && c.isKnownProjectFile():
		return false
	case rule.Files == nil:
		return !file.OnlyRules
	case isKnown:
		return slices.Contains(rule.Files, file.Path)
	}
	return rule.Setting != ""
}

func (l layer) setting(rule merge.Rule) setting {
	if rule.Setting == "" {
		return setting{config: l.Config, value: l.Root}
	}
	return setting{config: l.Config, value: l.fields.at(rule.Keys()...)}
}

// layersWith lists those from which the host reads a rule.
func (h *hostRules) layersWith(rule merge.Rule) (layers []layer) {
	for _, l := range h.layers {
		isRead := l.reads(h.host, rule)
		if l.isProject {
			isRead = slices.Contains(rule.Files, merge.EachProject)
		}
		if isRead && !rule.InEntry {
			layers = append(layers, l)
		}
	}
	return layers
}

// FileFor is the nearest file from which a server's host reads a rule, or nil. One that has the rule is preferred.
func (s *Server) FileFor(rule merge.Rule) *Config {
	var nearest *Config
	for _, l := range slices.Backward(s.rules.layersWith(rule)) {
		if l.scope() >= s.Config.scope() && l.setting(rule).value != nil {
			return l.Config
		}
		nearest = cmp.Or(nearest, l.Config)
	}
	return nearest
}

// read gives a rule's mentions in all the layers.
func (h *hostRules) read(rule merge.Rule) (mentions []*Mention) {
	for _, l := range h.layersWith(rule) {
		mentions = append(mentions, l.setting(rule).mentions(rule)...)
	}
	h.mentions = append(h.mentions, mentions...)
	return mentions
}

func (h *hostRules) addSwitch(rule merge.Rule) {
	mentions := h.read(rule)
	for _, m := range mentions {
		m.IsKey = true
	}
	if rule.Form == merge.OptionalAllowList {
		h.addAllowList(rule, mentions)
		return
	}
	named := newMatcher(mentions)
	h.switches = append(h.switches, func(e *Entry) *Config {
		key := e.Key
		if rule.Form == merge.States {
			key = strings.ToLower(strings.TrimSpace(key))
		}
		m := named.last(key)
		isShared := e.scope() != userScope && e.scope() != projectPartScope
		if m == nil || m.On || rule.SharedOnly && !isShared {
			return nil
		}
		return m.Config
	})
}

// addAllowList lets through the servers that are on every file's list. If no server is, the host acts as if there were no list.
func (h *hostRules) addAllowList(rule merge.Rule, mentions []*Mention) {
	lists := map[string]map[*Config]bool{}
	for _, m := range mentions {
		if lists[m.Name] == nil {
			lists[m.Name] = map[*Config]bool{}
		}
		lists[m.Name][m.Config] = true
	}
	layers := slices.DeleteFunc(h.layersWith(rule), func(l layer) bool { return !l.setting(rule).value.IsArray() })
	lacking := func(key string) *Config {
		for _, l := range layers {
			if !lists[key][l.Config] {
				return l.Config
			}
		}
		return nil
	}
	if slices.ContainsFunc(mentions, func(m *Mention) bool { return lacking(m.Name) == nil }) {
		h.switches = append(h.switches, func(e *Entry) *Config { return lacking(e.Key) })
	}
}

// turnsOff gives the file that turns an entry off, or nil. It tries every switch, so that none seems idle.
func (h *hostRules) turnsOff(e *Entry) (by *Config) {
	for _, turnsOff := range h.switches {
		by = cmp.Or(turnsOff(e), by)
	}
	return by
}

func (h *hostRules) addFilters(notes *notes) {
	var general []*Mention
	agents := map[string][]*Mention{}
	for _, rule := range h.host.Filters {
		switch {
		case rule.InEntry:
		case rule.Form == merge.AgentProfiles:
			h.addProfile(rule, notes)
		case isList(rule.Form):
			if mentions := h.read(rule); mentions != nil {
				h.filters = append(h.filters, listFilter(rule, mentions))
			}
		default:
			general = append(general, h.read(rule)...)
			h.readAgents(rule, agents)
		}
	}
	if general != nil {
		h.filters = append(h.filters, mapFilter(general, agents))
	}
}

func (h *hostRules) readAgents(rule merge.Rule, agents map[string][]*Mention) {
	for _, l := range h.layersWith(rule) {
		for name, agent := range l.fields[rule.PerAgent].Members() {
			mentions := setting{l.Config, agent.Get(rule.Setting)}.mentions(rule)
			for _, m := range mentions {
				m.matched = true // an agent's rule alone takes no tool away, so it is never idle
			}
			agents[name.Text()], h.mentions = append(agents[name.Text()], mentions...), append(h.mentions, mentions...)
		}
	}
}

func listFilter(rule merge.Rule, mentions []*Mention) toolFilter {
	named := newMatcher(mentions)
	return func(t namedTool) bool {
		var m *Mention
		switch rule.Names {
		case merge.ModelPatternsOrPrefix:
			m = named.last(t.forModel, strings.TrimSuffix(t.prefix, "__"))
		case merge.EitherName:
			m = named.last(t.forModel, t.own, t.prefix+"*")
		default:
			m = named.last(t.own)
		}
		return (m == nil) == (rule.Form == merge.DenyList)
	}
}

// mapFilter lets a tool through if any agent gets it.
func mapFilter(general []*Mention, byAgent map[string][]*Mention) toolFilter {
	named := newMatcher(mergeMaps(general))
	var agents []*matcher
	for _, mentions := range byAgent {
		agents = append(agents, newMatcher(mergeMaps(mentions)))
	}
	return func(t namedTool) bool {
		if m := named.last(t.forModel); m == nil || m.On {
			return true
		}
		return slices.ContainsFunc(agents, func(agent *matcher) bool {
			m := agent.last(t.forModel)
			return m != nil && m.On
		})
	}
}

// addProfile reads the default profile. A tool that it does not name follows enable_all_context_servers.
func (h *hostRules) addProfile(rule merge.Rule, notes *notes) {
	layers := h.layersWith(rule)
	if layers == nil {
		return
	}
	c := layers[len(layers)-1].Config
	profile := c.DefaultProfile(rule)
	if profile.Value == nil {
		return
	}
	if profile.Value.Get("name") == nil {
		notes.add(`The agent profile %s was not applied, because `+literal(h.host.Title)+` needs a "name" in it.`, profile.ID)
		return
	}
	all := profile.Value.Get("enable_all_context_servers")
	byDefault := all.Is('t') || all == nil && profile.ID == builtInProfile
	byServer := map[string]*matcher{}
	for key, server := range profile.Value.Get("context_servers").Members() {
		byServer[key.Text()] = newMatcher(h.readPreset(c, rule, key, server))
	}
	h.filters = append(h.filters, func(t namedTool) bool {
		if named := byServer[t.server]; named != nil {
			if m := named.last(t.own); m != nil {
				return m.On
			}
		}
		return byDefault
	})
}

// readPreset gives the tools that a profile names for one server.
func (h *hostRules) readPreset(c *Config, rule merge.Rule, key, preset jsondoc.Value) []*Mention {
	mentions := setting{c, preset.Get("tools")}.mentions(rule)
	for _, m := range mentions {
		m.Server = key.Text()
	}
	server := &Mention{Config: c, Rule: rule, Name: key.Text(), At: key, On: true, IsKey: true}
	h.mentions = append(append(h.mentions, server), mentions...)
	return mentions
}

// name gives the tools of one server the names that the model would get.
func (h *hostRules) name(key string, tools []string) []namedTool {
	named := make([]namedTool, len(tools))
	for i, tool := range tools {
		named[i] = namedTool{server: key, own: tool}
	}
	if h.profile == nil || h.filters == nil {
		return named
	}
	prefix := ModelName(h.profile, key, "")
	for i, e := range h.profile.Merge([]merge.Server{{Key: key, Tools: tools}}).Entries {
		named[i].forModel, named[i].prefix = e.Name, prefix
	}
	return named
}

// ModelName is what a host calls a tool that has no rival. For no tool, that is the server's prefix.
func ModelName(host *merge.Profile, key, tool string) string {
	return host.Merge([]merge.Server{{Key: key, Tools: []string{tool}}}).Entries[0].Name
}
