package scan

import (
	"maps"
	"slices"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/sim"
)

// checkChanges compares each server with the one of the same key in the baseline.
func (s *scan) checkChanges() {
	if s.Baseline == nil {
		return
	}
	present := map[string]bool{}
	for _, group := range partition(s.where(func(int) bool { return true }), s.keyOf) {
		s.checkRedefinitions(group)
	}
	for _, server := range s.servers {
		present[server.Key] = true
		if server.State == catalog.Complete { // a tool may be on the page that is missing
			s.checkRemovals(server.Key, server.Names())
		}
	}
	for _, key := range s.Baseline.keys {
		if !present[key] {
			s.checkRemovals(key, nil)
		}
	}
}

// checkRedefinitions takes the tools of one server.
func (s *scan) checkRedefinitions(group []int) {
	var fresh, changed []int
	for _, t := range group {
		if _, known := s.Baseline.fields[s.ref(t)]; !known {
			fresh = append(fresh, t)
		} else if !s.Baseline.versions[version{s.ref(t), s.tools[t].SHA256}] {
			changed = append(changed, t)
		}
	}
	server := key(s.keyOf(group[0]))
	if len(fresh) > 0 {
		s.add(added, fresh, "{} now offers {}.", server, several(convert(fresh, s.nameOf), name))
	}
	if len(changed) > 0 {
		f := s.add(redefined, changed, "{} has changed {}.", server, several(convert(changed, s.nameOf), name))
		for _, t := range changed {
			fields := changedFields(s.Baseline.fields[s.ref(t)], s.tools[t].Fields)
			f.Details = append(f.Details, say("{} differs in {}.", name(s.nameOf(t)), fields))
		}
	}
}

func changedFields(before map[string]string, after []catalog.Field) sim.Sentence {
	var changes []sim.Sentence
	gone := maps.Clone(before)
	for _, field := range after {
		delete(gone, field.Key)
		switch hash, known := before[field.Key]; {
		case field.Key == "name":
		case !known:
			changes = append(changes, say("{} (added)", name(field.Key)))
		case hash != field.Hash():
			changes = append(changes, name(field.Key))
		}
	}
	for _, field := range slices.Sorted(maps.Keys(gone)) {
		changes = append(changes, say("{} (removed)", name(field)))
	}
	if len(changes) == 0 {
		return prose("its hash")
	}
	return several(changes, func(change sim.Sentence) sim.Sentence { return change })
}

func (s *scan) checkRemovals(server string, offered []string) {
	slices.Sort(offered)
	gone := filter(s.Baseline.names[server], func(tool string) bool {
		_, found := slices.BinarySearch(offered, tool)
		return !found
	})
	if len(gone) > 0 {
		f := s.add(removed, nil, "{} no longer offers {}.", key(server), several(gone, name))
		f.Tools = convert(gone, func(tool string) sim.Ref { return sim.Ref{Server: server, Tool: tool} })
	}
}
