package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// knownRules has every setting that some host reads, once.
var knownRules = func() (rules []merge.Rule) {
	for _, host := range merge.Configs() {
		for _, rule := range slices.Concat(host.Switches, host.Filters) {
			if !slices.ContainsFunc(rules, sameSetting(rule)) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}()

func sameSetting(rule merge.Rule) func(merge.Rule) bool {
	return func(other merge.Rule) bool { return other.Setting == rule.Setting && other.InEntry == rule.InEntry }
}

func rulesOf(host *merge.Config) []merge.Rule {
	if host == nil {
		return nil
	}
	return slices.Concat(host.Switches, host.Filters)
}

// whyNot says why a setting is not applied, in words that follow "because". They are safe in a format string.
func whyNot(host *merge.Config) string {
	if host == nil {
		return "only some hosts read it, and the config does not show its host"
	}
	return literal(host.Title) + " does not read it"
}

func (s *Selection) noteUnreadTable(e *Entry, host *merge.Config) {
	place := "at the top of"
	if keys := e.Table.Keys; keys != nil {
		place = fmt.Sprintf("under %q in", keys[len(keys)-1])
	}
	s.notes.add(literal(host.Title+" does not read servers "+place+" "+BaseName(e.Config.Name))+". Left out: %s.", e.Key)
}

func (s *Selection) noteUnreadInEntry(server *Server, f fields) {
	for _, rule := range knownRules {
		if !rule.InEntry || !holds(rule, f[rule.Setting]) || slices.ContainsFunc(rulesOf(server.Host), sameSetting(rule)) {
			continue
		}
		s.notes.add(`The "`+rule.Setting+`" of %s was not applied, because `+whyNot(server.Host)+".", server.Key)
		server.MaybeOff = server.MaybeOff || server.Host == nil && !isList(rule.Form)
	}
}

func (s *Selection) noteUnreadAtTop(c *Config) {
	host := s.Readers[c]
	own := rulesOf(host)
	for _, rule := range knownRules {
		at := slices.IndexFunc(own, sameSetting(rule))
		switch {
		case rule.InEntry || at >= 0 && c.reads(host, own[at]):
		case rule.Setting == "":
			if at >= 0 && c.files[host].OnlyRules {
				s.notes.add("%s was not applied, because "+literal(host.Title)+" reads only the user's own.", BaseName(c.Name))
			}
		case !holds(rule, c.top.at(rule.Keys()...)):
		case at >= 0:
			s.notes.add(`The "`+rule.Setting+`" of %s was not applied, because `+whyNot(host)+" there.", BaseName(c.Name))
		case !slices.ContainsFunc(own, func(r merge.Rule) bool { return strings.HasPrefix(r.Setting, rule.Setting+".") }):
			s.notes.add(`The "`+rule.Setting+`" of %s was not applied, because `+whyNot(host)+".", BaseName(c.Name))
		}
	}
}
