package scan

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

func (s *scan) notices(suggested *merge.Profile) (notices []text.Sentence) {
	if differences := s.baselineDifferences(); differences != nil {
		notices = append(notices, say("The baseline was made {}. So a finding can be new though no server has changed. "+
			"Scan as the baseline did, or save it again.",
			strings.Join(differences, ". It was made ")))
	}
	hosts := s.set.Configs.Hosts
	switch {
	case suggested == nil:
	case len(hosts) > 1:
		titles := convert(hosts, func(host *merge.Config) string { return host.Title })
		notices = append(notices, say("Your configs are for {}. To check the rules of one, choose that host (--host {}).",
			text.List(titles), suggested.ID))
	default:
		notices = append(notices, say("Your config looks like one for {}. To check its rules, choose that host (--host {}).",
			suggested.Title, suggested.ID))
	}
	if stray := s.strayCatalogs(); stray != nil {
		notices = append(notices, say("Your config does not name {}. "+
			"If you renamed or removed a server, rename or delete its old catalog too.", several(stray, Key)))
	}
	return notices
}

// strayCatalogs lists the servers that have a part in a failure, though no config names them.
func (s *scan) strayCatalogs() (keys []string) {
	isStray := map[string]bool{}
	for _, server := range s.servers {
		if server.Entry == nil {
			isStray[server.Key] = true
		}
	}
	if len(isStray) == 0 || len(isStray) == len(s.servers) {
		return nil
	}
	for _, f := range filter(s.findings, func(f *Finding) bool { return f.Fails }) {
		for _, m := range f.Members() {
			if isStray[m.Server] {
				keys, isStray[m.Server] = append(keys, m.Server), false
			}
		}
	}
	return keys
}

// suggestedHost is the first host that the configs show. It is nil if the chosen host is among them, or the user asked for none.
func (s *scan) suggestedHost() *merge.Profile {
	hosts := s.set.Configs.Hosts
	if s.Host != nil && slices.Contains(hosts, s.Host.Config) || s.NoHost {
		return nil
	}
	for _, host := range hosts {
		if profile, err := merge.Find(host.Host); err == nil {
			return profile
		}
	}
	return nil
}

// baselineDifferences lists the options that make this scan find more than the baseline's did.
func (s *scan) baselineDifferences() (differences []string) {
	b := s.Baseline
	if b == nil {
		return nil
	}
	var id string
	var settings map[string]string
	if s.Host != nil {
		id, settings = s.Host.ID, s.Host.Settings
	}
	if then, now := underHost(b.host, b.hostSettings), underHost(id, settings); then != now {
		differences = append(differences, then+", and this scan is "+now)
	}
	if b.options.Budget > s.Budget {
		differences = append(differences, "with a budget of "+text.Number(b.options.Budget)+", not "+text.Number(s.Budget))
	}
	if b.options.Similarity > s.Similarity {
		differences = append(differences, "with a higher similarity")
	}
	if ignored := filter(b.options.Ignore, func(code string) bool { return !slices.Contains(s.Ignore, code) }); ignored != nil {
		differences = append(differences, "with "+text.Clip(text.List(ignored), longestQuote)+" ignored")
	}
	return differences
}

func underHost(id string, settings map[string]string) string {
	if id == "" {
		return "with no host"
	}
	if len(settings) > 0 {
		pairs := convert(slices.Sorted(maps.Keys(settings)), func(name string) string { return name + " " + settings[name] })
		id += " (" + strings.Join(pairs, ", ") + ")"
	}
	return "under " + text.Clip(id, 3*longestQuote)
}
