package scan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
	"github.com/toolmerge/toolmerge/sim"
)

// checkChanges compares each server with the one of the same key in the baseline.
func (s *scan) checkChanges() {
	b := s.Baseline
	if b == nil {
		return
	}
	isFresh := func(t int) bool { return b.tools[s.ref(t)] == nil }
	for _, group := range s.byServer(added, s.where(isFresh)) {
		s.add(added, group, "{} now offers {}.", Key(s.keyOf(group[0])), several(convert(group, s.nameOf), Name))
	}
	for _, group := range s.byServer(redefined, s.where(func(t int) bool { return !isFresh(t) && !s.isUnchanged(t) })) {
		s.addRedefinitions(group)
	}
	gone := s.goneTools()
	for _, group := range partition(gone, func(r sim.Ref) string { return r.Server + s.rules.label(Member{removed.Code, r}) }) {
		names := several(group, func(r sim.Ref) text.Sentence { return Name(r.Tool) })
		s.add(removed, nil, "{} no longer offers {}.", Key(group[0].Server), names).Tools = group
	}
	s.checkMentions(gone)
	s.checkMoves(gone)
	s.checkReplacements(gone)
}

// isUnchanged compares a tool with its version in the baseline, which must have one.
func (s *scan) isUnchanged(t int) bool {
	old, now := s.Baseline.tools[s.ref(t)], s.tools[t].Tool
	if old.versions[now.SHA256] {
		return true
	}
	changes, isReordered := s.compare(old, now)
	return changes == nil && isReordered
}

func (s *scan) addRedefinitions(group []int) {
	f := s.add(redefined, group, "{} has changed {}.", Key(s.keyOf(group[0])), several(convert(group, s.nameOf), Name))
	for _, t := range group {
		old, now := s.Baseline.tools[s.ref(t)], s.tools[t].Description
		changes, _ := s.compare(old, s.tools[t].Tool)
		if changes == nil {
			changes = []text.Sentence{prose("its hash")}
		}
		f.Details = append(f.Details, say("{} differs in {}.", Name(s.nameOf(t)), several(changes, itself)))
		isKnown := old.description != "" || old.fields["description"] == ""
		if !isKnown || old.description == now {
			continue
		}
		was, is := maskOldText(old.description, now, s.servers[s.tools[t].server].Entry), maskEvident(now)
		f.Changes = append(f.Changes, Change{s.ref(t), was, is})
		before, after := whereTheyDiffer(was, is)
		f.Details = append(f.Details, say("Old description: “{}”", before), say("New description: “{}”", after))
		if was != old.description || is != now {
			f.Details = append(f.Details, prose("Text that may be secret is shown as ***, so read that in the files. "+
				"If it is a secret, change it, and save the baseline again without it."))
		}
	}
}

// whereTheyDiffer shortens two long texts to the part that is not the same, and a few words around it.
func whereTheyDiffer(before, after string) (string, string) {
	const longest, context = 4 * longestQuote, 60
	a, b := []rune(reveal(before)), []rune(reveal(after))
	start := 0
	for max(len(a), len(b)) > longest && start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	if start <= context {
		return text.Clip(string(a), longest), text.Clip(string(b), longest)
	}
	return "…" + text.Clip(string(a[start-context:]), longest), "…" + text.Clip(string(b[start-context:]), longest)
}

// compare names the fields that differ. A schema does not differ if only a set in it is in another order.
func (s *scan) compare(old *savedTool, now *tool.Tool) (changes []text.Sentence, isReordered bool) {
	gone, sorted := maps.Clone(old.fields), sortedHashes(now)
	for _, field := range now.Fields {
		delete(gone, field.Key)
		hash, known := old.fields[field.Key]
		switch {
		case field.Key == "name" || hash == field.Hash():
		case !known:
			changes = append(changes, say("{} (added)", Name(field.Key)))
		case cmp.Or(old.sorted[field.Key], hash) == cmp.Or(sorted[field.Key], field.Hash()):
			isReordered = true
		case len(old.sorted) == 0 && old.tokens == now.Tokens && isSchema(field) && s.hashesInSomeOrder(field.Value, hash):
			isReordered = true
		default:
			changes = append(changes, Name(field.Key))
		}
	}
	for _, field := range slices.Sorted(maps.Keys(gone)) {
		changes = append(changes, say("{} (removed)", Name(field)))
	}
	return changes, isReordered
}

// goneTools leaves out those that are only switched off, or may be on a page that is missing.
func (s *scan) goneTools() []sim.Ref {
	offered, unsure := s.switchedOff(), map[string]bool{}
	for t := range s.tools {
		offered[s.ref(t)] = true
	}
	for _, server := range s.servers {
		unsure[server.Key] = server.State != catalog.Complete
	}
	return filter(s.Baseline.order, func(r sim.Ref) bool { return !offered[r] && !unsure[r.Server] })
}

// checkMentions finds the descriptions that name a tool which their own server has lost, or which no server has now.
func (s *scan) checkMentions(gone []sim.Ref) {
	if gone == nil {
		return
	}
	isGone, orphans := map[sim.Ref]bool{}, map[string]sim.Ref{}
	for _, r := range slices.Backward(gone) {
		isGone[r], orphans[r.Tool] = true, r
	}
	for _, t := range s.tools {
		delete(orphans, t.Name)
	}
	for t := range s.tools {
		target := func(word string) sim.Ref {
			if sibling := (sim.Ref{Server: s.keyOf(t), Tool: word}); isGone[sibling] {
				return sibling
			}
			return orphans[word]
		}
		names := slices.Compact(slices.Sorted(namedTools(s.tools[t], func(word string) bool { return target(word).Tool != "" })))
		if names == nil {
			continue
		}
		targets := convert(names, target)
		f := s.add(namesGoneTool, []int{t}, "The description of {} names {}. The baseline has {}, and the server no longer lists {}.",
			s.phrase(t), several(targets, Phrase), text.Pick(len(names), "that tool", "those tools"), text.Pick(len(names), "it", "them"))
		f.culprits, f.Tools = f.Tools, slices.Concat(f.Tools, targets)
	}
}
