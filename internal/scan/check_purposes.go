package scan

import (
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

func (s *scan) checkPurposes() {
	if s.ignores(samePurpose) {
		return
	}
	originals := s.originals()
	items := make([]wording, len(s.tools))
	for i, t := range s.tools {
		items[i] = wording{Name: t.Name, Description: t.Description, Server: originals[t.server], Class: i}
	}
	for _, group := range s.namesakes {
		for _, t := range group {
			items[t].Class = group[0]
		}
	}
	progress := func(done float64) { s.Progress(atPurposes + done*(atAllHosts-atPurposes)) }
	for _, g := range similarGroups(items, s.Similarity, progress) {
		score := strconv.FormatFloat(g.Score, 'f', 2, 64)
		f := s.add(samePurpose, g.Items, "{} have nearly the same words, with a score of {}.", s.list(g.Items), score)
		if len(g.Items) > len(g.Best) {
			f.Message = say("{} have nearly the same words. The best pair, {}, scores {}.", s.list(g.Items), s.list(g.Best[:]), score)
		}
		f.Score, f.SharedWords = g.Score, g.Shared
		f.Details = []text.Sentence{say("Shared words: {}.", text.Clip(strings.Join(g.Shared, ", "), 2*longestQuote))}
	}
}

// originals gives each server the first that is the same program under another key, or else itself.
// Two are the same if most tools of one have the name and the description of a tool of the other.
func (s *scan) originals() []int {
	type pair struct{ first, later int }
	shared := map[pair]int{}
	for _, group := range s.namesakes {
		for _, twins := range partition(group, func(t int) string { return s.nameOf(t) + "\n" + s.tools[t].Description }) {
			for _, t := range twins[1:] {
				shared[pair{s.tools[twins[0]].server, s.tools[t].server}]++
			}
		}
	}
	originals := make([]int, len(s.servers))
	for i := range originals {
		originals[i] = i
	}
	for p, n := range shared {
		if n > 1 && p.first != p.later && 2*n > min(len(s.servers[p.first].Tools), len(s.servers[p.later].Tools)) {
			originals[p.later], s.hasCopies = min(originals[p.later], p.first), true
		}
	}
	for i, first := range originals {
		originals[i] = originals[first]
	}
	return originals
}
