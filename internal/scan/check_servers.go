package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

func (s *scan) checkServers() {
	s.checkStates()
	s.checkIdentities()
	s.checkCopies()
	foreign := filter(s.servers, func(server *catalog.Server) bool {
		return !server.Merged && strings.ContainsFunc(server.Key, isForeign)
	})
	if len(foreign) > 0 {
		s.addServers(foreignKey, foreign, "Some characters of {} are not ASCII. "+
			"If a host drops or replaces them, keys can become equal. If it keeps them, providers refuse the names.",
			several(keysOf(foreign), Key))
	}
}

func (s *scan) addServers(check Check, servers []*catalog.Server, format string, values ...any) *Finding {
	f := s.add(check, nil, format, values...)
	f.Servers = keysOf(servers)
	return f
}

func (s *scan) checkStates() {
	lacking := filter(s.servers, func(server *catalog.Server) bool { return server.State != catalog.Complete })
	for _, group := range partition(lacking, func(server *catalog.Server) string { return string(server.State) + server.Why }) {
		first, keys := group[0], several(keysOf(group), Key)
		if first.Checked() {
			s.addServers(incomplete, group, "What was saved of {} is {}: {}.", keys, string(first.State), first.Why)
		} else {
			s.addServers(incomplete, group, "There is no list of tools for {}: {}.", keys, first.Why).Severity = Error
		}
	}
}

// alike groups the servers that have the same label, leaving out those with none.
func (s *scan) alike(label func(*catalog.Server) string) [][]*catalog.Server {
	return filter(partition(s.servers, label), func(group []*catalog.Server) bool { return len(group) > 1 && label(group[0]) != "" })
}

func (s *scan) checkIdentities() {
	for _, group := range s.alike(func(server *catalog.Server) string { return server.Claimed }) {
		s.addServers(sameIdentity, group, "{} catalogs claim the key {}. This report calls them {}.", len(group), Name(group[0].Claimed),
			several(group, func(server *catalog.Server) text.Sentence { return say("{} ({})", Key(server.Key), server.Source) }))
	}
	for _, group := range s.alike(func(server *catalog.Server) string { return merge.Sanitised(server.Key) }) {
		f := s.addServers(sameIdentity, group, "The keys {} become {} if a host makes letters small and replaces other characters.",
			several(keysOf(group), Key), Name(merge.Sanitised(group[0].Key)))
		if s.Host != nil { // what this host does to them is checked exactly
			f.Severity, f.Harmless = Note, true
		}
	}
	reported := func(server *catalog.Server) string { return server.Info.Name }
	for _, group := range s.alike(func(server *catalog.Server) string { return merge.Sanitised(server.Info.Name) }) {
		f := s.addServers(sameIdentity, group, "{} report the same serverInfo.name, {}.", several(keysOf(group), Key), Name(reported(group[0])))
		if names := slices.Compact(convert(group, reported)); len(names) > 1 {
			f.Message = say("{} report values of serverInfo.name that differ only in case or punctuation: {}.",
				several(keysOf(group), Key), several(names, Name))
		}
		f.Severity = Note
	}
}

func (s *scan) checkCopies() {
	// Only a server with a namesake can have a copy, which spares sorting the others' hashes.
	shared := map[*catalog.Server]int{}
	for _, group := range s.namesakes {
		for _, t := range group {
			shared[s.servers[s.tools[t].server]]++
		}
	}
	for _, group := range s.alike(func(server *catalog.Server) string {
		if shared[server] < len(server.Tools) {
			return ""
		}
		hashes := convert(server.Tools, func(d tool.Tool) string { return d.SHA256 })
		slices.Sort(hashes)
		return strings.Join(hashes, "")
	}) {
		s.addServers(sameCatalog, group, "The catalogs of {} are the same. "+
			"A call to the wrong one still matters, because the data behind them may differ.",
			several(keysOf(group), Key))
	}
}
