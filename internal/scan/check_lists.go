package scan

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

// checkLists finds what makes a client go without a server's whole list.
func (s *scan) checkLists() {
	for _, server := range s.servers {
		only := []*catalog.Server{server}
		if server.Breaches != nil {
			const format = "The list of {} is not valid in revision {} of MCP, so a client that checks it refuses all its tools."
			f := s.addServers(refusedList, only, format, Key(server.Key), server.Revision)
			f.Details = details(server.Breaches, func(b catalog.Breach) text.Sentence {
				if b.Path == "" {
					return say("The result on line {} {}.", b.Line, b.Problem)
				}
				return say("On line {}, {} {}.", b.Line, Name(b.Path), b.Problem)
			})
		}
		if server.Unannounced {
			const format = "{} has tools, but its capabilities do not say so. A client that goes by them never asks."
			s.addServers(refusedList, only, format, Key(server.Key))
		}
		s.checkWithheld(server)
	}
}

// checkWithheld looks at the tools that are filtered out, since a host reads the whole list before it filters.
func (s *scan) checkWithheld(server *catalog.Server) {
	fatal := s.fatalWithheld(s.Host, server)
	if fatal == nil {
		return
	}
	names := slices.Compact(convert(fatal, func(f withheldFault) string { return f.name }))
	s.addServers(refusedList, []*catalog.Server{server}, "{} on {} {} {}. So {} {}, before any filter applies.",
		several(names, Name), Key(server.Key), text.Pick(len(names), "has", "have"), string(fatal[0].Flaw),
		s.Host.ID, string(s.Host.EffectOf(fatal[0].Fault)))
}

type withheldFault struct {
	merge.Fault
	name string
}

// fatalWithheld lists the faults of a server's withheld tools for which a host rejects the list that has them.
func (v *inventory) fatalWithheld(host *merge.Profile, server *catalog.Server) (fatal []withheldFault) {
	if host == nil || host.Schemas == nil || server.Merged {
		return nil
	}
	for i := range server.Withheld {
		t := &server.Withheld[i]
		if t.Get("inputSchema") == nil && server.Revision == "" {
			continue // it may be from a hand-made list of names
		}
		for _, fault := range v.faultsOf(t, server) {
			if effect := host.EffectOf(fault); effect == merge.DropsServer || effect == merge.FailsLoad {
				fatal = append(fatal, withheldFault{fault, t.Name})
			}
		}
	}
	return fatal
}

// checkPrefixes finds the servers to which the host would give one prefix, and which it numbers as they start.
func (s *scan) checkPrefixes() {
	if s.Host == nil || !s.Host.ReadsServerInfo {
		return
	}
	prefixAlone := func(server *catalog.Server) string {
		if server.Merged || !server.Checked() {
			return ""
		}
		offer := merge.Server{Key: server.Key, Name: server.Info.Name, Title: server.Info.Title, Tools: []string{""}}
		return s.Host.Merge([]merge.Server{offer}).Entries[0].Name
	}
	for _, group := range s.alike(prefixAlone) {
		f := s.addServers(orderedPrefix, group, "Under {}, {} want the prefix {}. The first to start gets it, and the others get a number.",
			s.Host.ID, several(keysOf(group), Key), Name(prefixAlone(group[0])))
		f.Details = []text.Sentence{prose("So one name can lead to another server after a restart.")}
		if slices.ContainsFunc(group, s.host.usesKey) { // only a guess: a catalog lacks serverInfo, so its key was used
			f.Severity = Note
		}
	}
}
