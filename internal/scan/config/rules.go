package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
)

// A Mention is a name or a pattern in one of a config's rules.
type Mention struct {
	Config *Config
	Rule   merge.Rule
	Name   string
	// At is the part of the config's Root that holds the name.
	At jsondoc.Value
	// Server is the key of the only server that it is about, or empty.
	Server string
	// On says what it does to that which it matches.
	On bool
	// IsKey means that it names a server, and not a tool.
	IsKey bool
	// Meant is the pattern for all of a server's tools, if the mention is idle and is just that server's key.
	Meant string

	// matched is also set on one that cannot be idle.
	matched bool
}

// Line is that of the name, from 1.
func (m *Mention) Line() int { return m.Config.Line(m.At) }

// WithoutArguments is the name up to any bracket.
func (m *Mention) WithoutArguments() string {
	name, _, _ := strings.Cut(m.Name, "(")
	return name
}

// A setting is a rule's value in one file.
type setting struct {
	config *Config
	value  jsondoc.Value
}

func isList(form merge.Form) bool {
	return form == merge.DenyList || form == merge.AllowList || form == merge.OptionalAllowList
}

// mentions reads a list or a map of names.
func (s setting) mentions(rule merge.Rule) (all []*Mention) {
	add := func(at jsondoc.Value, on bool) {
		all = append(all, &Mention{Config: s.config, Rule: rule, Name: word(at), At: at, On: on})
	}
	if s.value.Is('"') && rule.Names == merge.OwnNamesOrStar {
		for name := range strings.FieldsFuncSeq(s.value.Text(), func(r rune) bool { return r == ',' || r == ' ' }) {
			all = append(all, &Mention{Config: s.config, Rule: rule, Name: name, At: s.value, On: true})
		}
	}
	if s.value.Is('"') && rule.Form == merge.Actions {
		return []*Mention{{Config: s.config, Rule: rule, Name: "*", At: s.value, On: s.value.Text() != "deny"}}
	}
	for key, value := range s.value.Parts() {
		switch {
		case isList(rule.Form) != (key == nil):
		case isList(rule.Form):
			add(value, rule.Form != merge.DenyList)
		case rule.Form == merge.States:
			add(key, !value.Get("enabled").Is('f'))
		case rule.Form == merge.Actions:
			add(key, !deniesAll(value))
		case value.Is('t') || value.Is('f'):
			add(key, value.Is('t'))
		}
	}
	return all
}

// deniesAll reads an action, or a map of them by argument, of which only the last can take a tool away.
func deniesAll(action jsondoc.Value) bool {
	denies := action.Text() == "deny"
	for pattern, inner := range action.Members() {
		denies = pattern.Text() == "*" && inner.Text() == "deny"
	}
	return denies
}

// holds reports whether a value has a rule's form, so that the rule is in force.
func holds(rule merge.Rule, value jsondoc.Value) bool {
	switch rule.Form {
	case merge.TrueIsOff:
		return value.Is('t')
	case merge.FalseIsOff:
		return value.Is('f')
	case merge.DenyList, merge.OptionalAllowList:
		return value.First().Is('"')
	case merge.AllowList:
		return value.IsArray() && !value.First().IsObject() || value.Is('"') && rule.Names == merge.OwnNamesOrStar
	}
	return value.IsObject() || value.Is('"') && rule.Form == merge.Actions
}

// A matcher finds the mentions that match a name. Most are plain names, so it tries only the patterns one by one.
type matcher struct {
	mentions []*Mention
	exact    map[string][]int
	patterns []int
}

func newMatcher(mentions []*Mention) *matcher {
	m := &matcher{mentions: mentions, exact: map[string][]int{}}
	for i, mention := range mentions {
		if mention.isPattern() {
			m.patterns = append(m.patterns, i)
		} else {
			m.exact[mention.plainName()] = append(m.exact[mention.plainName()], i)
		}
	}
	return m
}

func (m *Mention) isPattern() bool {
	switch m.Rule.Names {
	case merge.OwnNamesOrStar:
		return m.Name == "*"
	case merge.ModelPatterns, merge.ModelPatternsOrPrefix:
		return strings.ContainsAny(m.Name, "*?")
	}
	return false
}

func (m *Mention) plainName() string {
	switch {
	case m.Rule.Form == merge.States:
		return strings.ToLower(m.Name)
	case m.Rule.Names == merge.OwnNamesWithArguments:
		return m.WithoutArguments()
	}
	return m.Name
}

// last finds the last mention that matches a name or one of its synonyms, or is nil. It marks all that match.
func (m *matcher) last(name string, synonyms ...string) *Mention {
	last := -1
	for _, i := range m.patterns {
		if matches(m.mentions[i].Name, name) {
			m.mentions[i].matched, last = true, i
		}
	}
	for _, name := range append(synonyms, name) {
		for _, i := range m.exact[name] {
			m.mentions[i].matched, last = true, max(last, i)
		}
	}
	if last < 0 {
		return nil
	}
	return m.mentions[last]
}

// matches takes * for any run of bytes, and ? for one. Unlike path.Match, it has no other special characters.
func matches(pattern, name string) bool {
	p, n := 0, 0
	star, resume := -1, 0
	for n < len(name) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, n
			p++
		case p < len(pattern) && (pattern[p] == '?' || pattern[p] == name[n]):
			p, n = p+1, n+1
		case star >= 0:
			resume++
			p, n = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// mergeMaps puts the mentions of several maps in one: a name keeps its first place, and takes its last value.
func mergeMaps(mentions []*Mention) (merged []*Mention) {
	places := map[string]int{}
	for _, m := range mentions {
		at, seen := places[m.Name]
		if seen {
			merged[at].matched = true // it is replaced
			merged[at] = m
		} else {
			places[m.Name], merged = len(merged), append(merged, m)
		}
	}
	return merged
}

// A Profile is the agent profile that a thread starts with, in the form [merge.AgentProfiles].
type Profile struct {
	ID string
	// Value is nil if the file does not have the profile.
	Value jsondoc.Value
}

const builtInProfile = "write"

// DefaultProfile finds the profile that the file's "default_profile" names, or else the built-in one.
func (c *Config) DefaultProfile(rule merge.Rule) Profile {
	keys := rule.Keys()
	id := c.top.at(slices.Concat(keys[:len(keys)-1], []string{"default_profile"})...).Text()
	id = cmp.Or(id, builtInProfile)
	return Profile{id, c.top.at(keys...).Get(id)}
}
