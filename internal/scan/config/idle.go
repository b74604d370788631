package config

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Mentions lists the names in the rules at the top of a host's files.
func (s *Selection) Mentions(host *merge.Config) []*Mention { return s.rules[host].mentions }

// Idle lists the rules that match nothing. [Server.Offers] must have seen the tools of each server for which isSeen holds.
func (s *Selection) Idle(isSeen func(key string) bool) (idle []*Mention) {
	for _, server := range s.Servers {
		for _, m := range server.mentions {
			if !m.matched && !m.isPattern() && isSeen(server.Key) {
				idle = append(idle, m)
			}
		}
	}
	for _, host := range s.Hosts {
		rules := s.rules[host]
		unmatched := slices.DeleteFunc(slices.Clone(rules.mentions), func(m *Mention) bool { return m.matched || m.On || rules.isOwn(m) })
		if len(unmatched) == 0 {
			continue
		}
		seen, unseen := s.prefixes(rules, isSeen)
		for _, m := range unmatched {
			if !isIdle(m, seen, unseen, isSeen) {
				continue
			}
			if m.Rule.Names != merge.OwnNames && isSeen(m.Name) {
				m.Meant = ModelName(rules.profile, m.Name, "") + "*"
			}
			idle = append(idle, m)
		}
	}
	return idle
}

// isOwn reports whether a mention is about what is built into the host, as Bash(rm *) and webfetch are.
func (h *hostRules) isOwn(m *Mention) bool {
	if m.IsKey || m.Server != "" {
		return false
	}
	name := m.WithoutArguments()
	first, _ := utf8.DecodeRuneInString(name)
	isClassName := unicode.IsUpper(first) && !strings.ContainsAny(name, "_-")
	return isClassName || name != m.Name && !strings.HasPrefix(name, "mcp") ||
		slices.ContainsFunc(h.host.OwnTools, func(own string) bool { return matches(name, own) })
}

// prefixes collects the key of each server in the host's files, and its prefix without the separator.
// seen has those of the servers whose tools were seen, and unseen the rest.
func (s *Selection) prefixes(rules *hostRules, isSeen func(key string) bool) (seen, unseen map[string]bool) {
	seen, unseen = map[string]bool{}, map[string]bool{}
	for _, l := range rules.layers {
		for _, e := range l.Entries {
			set := unseen
			if isSeen(e.Key) {
				set = seen
			}
			set[e.Key] = true
			if rules.profile != nil {
				set[strings.TrimSuffix(ModelName(rules.profile, e.Key, ""), rules.profile.Separator)] = true
			}
		}
	}
	return seen, unseen
}

// isIdle gives the benefit of the doubt to a mention that may be about tools which the scan has not seen.
func isIdle(m *Mention, seen, unseen map[string]bool, isSeen func(key string) bool) bool {
	switch {
	case m.Server != "":
		return isSeen(m.Server)
	case m.IsKey:
		return !m.Config.isUsers && !seen[m.Name] && !unseen[m.Name]
	case startsWithAny(m.Name, seen):
		return !startsWithAny(m.Name, unseen)
	}
	// It names no server. A user's file also holds for the servers of other projects.
	mayNameAnyTool := m.Rule.Names == merge.EitherName || strings.HasPrefix(m.Name, "*") || strings.Contains(m.Name, "_*_")
	mayBeOfAnUnseenServer := startsWithAny(m.Name, unseen) || mayNameAnyTool && len(unseen) > 0
	return !m.Config.isUsers && !mayBeOfAnUnseenServer
}

// startsWithAny reports whether a name starts with a whole prefix of a set.
func startsWithAny(name string, prefixes map[string]bool) bool {
	for end, r := range name {
		if !text.IsAlphanumeric(r) && r != '-' && prefixes[name[:end]] {
			return true
		}
	}
	return prefixes[name]
}
