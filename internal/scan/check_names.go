package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

var genericNames = []string{"search", "get", "list", "query"}

func (s *scan) checkNames() {
	s.checkRules()
	s.checkSeparator()
	generic := s.where(func(t int) bool {
		return slices.ContainsFunc(genericNames, func(word string) bool { return strings.EqualFold(word, s.nameOf(t)) })
	})
	for _, group := range s.together(genericName, generic) {
		s.add(genericName, group, "{} could mean anything.", s.list(group))
	}
}

// A fault is one thing that is wrong with a tool's name, and all who say so.
type fault struct {
	tool    int
	problem string
	rules   []*merge.NameRule
}

func (f fault) kind() string {
	kind := f.problem
	if strings.ContainsFunc(kind, isForeign) { // otherwise each letter of an alphabet would get its own finding
		kind = ""
	}
	for _, rule := range f.rules {
		kind += rule.Owner
	}
	return kind
}

// breaches holds a tool's own name to MCP's advice, and the name that the model gets to the providers' rules.
func (s *scan) breaches(t int) []merge.Breach {
	listedBreaches := merge.CheckName(s.nameOf(t))
	if s.host == nil {
		return listedBreaches
	}
	listedBreaches = slices.DeleteFunc(listedBreaches, func(b merge.Breach) bool { return !b.Rule.Advice })
	if e := &s.host.Entries[t]; isRefusal(e.Cause) && e.Cause != merge.EmptyName {
		return listedBreaches
	}
	givenBreaches := slices.DeleteFunc(merge.CheckName(s.host.givenName(t)), func(b merge.Breach) bool { return b.Rule.Advice })
	return append(listedBreaches, givenBreaches...)
}

func (s *scan) checkRules() {
	var faults []fault
	for t := range s.tools {
		first := len(faults)
		for _, b := range s.breaches(t) {
			at := slices.IndexFunc(faults[first:], func(f fault) bool { return f.problem == b.Problem })
			if at < 0 {
				at, faults = len(faults)-first, append(faults, fault{tool: t, problem: b.Problem})
			}
			faults[first+at].rules = append(faults[first+at].rules, b.Rule)
		}
	}
	for _, group := range partition(faults, func(f fault) string { return f.kind() + s.suppressionOf(refusedName, f.tool) }) {
		s.addFaults(group)
	}
}

func (s *scan) addFaults(group []fault) {
	var refusers, verdicts []string
	for _, rule := range group[0].rules {
		if rule.Advice {
			verdicts = append(verdicts, rule.Owner+" advises against")
		} else {
			refusers = append(refusers, rule.Owner)
		}
	}
	if len(refusers) > 0 {
		verdicts = append(verdicts, text.List(refusers)+text.Pick(len(refusers), " refuses", " refuse"))
	}
	tools := convert(group, func(f fault) int { return f.tool })
	problems := partition(group, func(f fault) string { return f.problem })
	where := s.list(tools)
	if s.host != nil && len(refusers) > 0 {
		where = say("the names that {} builds for {}", s.host.Rule(), where)
	}
	f := s.add(refusedName, tools, "{} {}, in {}.", strings.Join(verdicts, ", and "),
		several(problems, func(same []fault) text.Sentence { return prose(same[0].problem) }), where)
	if !slices.ContainsFunc(refusers, s.mattersToHost) {
		f.Severity, f.Harmless = Note, s.host != nil || len(verdicts) == 1 && len(refusers) > 0
		return
	}
	if s.host != nil {
		f.Details = append(f.Details, say("The model gets {}.", several(convert(tools, s.host.givenName), Name)))
	}
	f.Details = append(f.Details, prose("A provider that refuses one name refuses the whole request."))
}

// mattersToHost leaves out the providers that the host cannot use. It also
// leaves out Bedrock Agents, whose rule fails every healthy name with a hyphen.
func (s *scan) mattersToHost(provider string) bool {
	if s.Host != nil && s.Host.Provider != "" {
		return provider == s.Host.Provider
	}
	return provider != "Bedrock Agents"
}

func (s *scan) checkSeparator() {
	separator := "__"
	if s.Host != nil {
		separator = s.Host.Separator
	}
	if separator == "" {
		return
	}
	isKey := map[string]bool{}
	for _, server := range s.servers {
		isKey[server.Key] = true
	}
	for _, server := range s.servers {
		before, _, found := strings.Cut(server.Key, separator)
		if !found || server.Merged || s.host != nil && !s.host.usesKey(server) {
			continue
		}
		reading := "which does not exist"
		if isKey[before] {
			reading = "which is another one"
		}
		s.addServers(innerSeparator, []*catalog.Server{server},
			"The key {} holds {}, so a split at the first {} after the prefix finds a server {}, {}.",
			Key(server.Key), Name(separator), Name(separator), Name(before), reading)
	}
	// Skip the tools' names if no host is chosen, since they may be aliases that hold the separator on purpose.
	// Skip them too if the separator is one character, since most names hold that.
	if s.Host == nil || len(separator) == 1 {
		return
	}
	holders := s.where(func(t int) bool {
		return !s.servers[s.tools[t].server].Merged && strings.Contains(s.nameOf(t), separator)
	})
	for _, group := range s.together(innerSeparator, holders) {
		f := s.add(innerSeparator, group, "Under {}, a split at the last {} gives a wrong server for {}.",
			s.host.Rule(), Name(separator), s.list(group))
		f.Severity = Note
	}
}
