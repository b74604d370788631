package scan

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A move is a name that led to one tool in the baseline, and leads to another now.
type move struct {
	name string
	from sim.Ref
	to   int
}

// checkMoves compares where each of the model's names leads.
func (s *scan) checkMoves(gone []sim.Ref) {
	moves := s.bareMoves(gone)
	if s.Host != nil {
		moves = s.movesUnderHost()
	}
	for _, group := range partition(moves, func(m move) string { return s.keyOf(m.to) + s.suppressionOf(movedName, m.to) }) {
		tools := convert(group, func(m move) int { return m.to })
		f := s.add(movedName, tools, "{} now {} to {}.",
			several(group, func(m move) text.Sentence { return Name(m.name) }), text.Pick(len(group), "leads", "lead"), Key(s.keyOf(tools[0])))
		f.Details = details(group, func(m move) text.Sentence {
			return say("{} was {}, and is {}.", Name(m.name), Phrase(m.from), s.phrase(m.to))
		})
	}
}

// movesUnderHost leaves out a name whose holder is not certain, which is an error of its own.
func (s *scan) movesUnderHost() (moves []move) {
	if s.Baseline.host != s.Host.ID {
		return nil
	}
	for t, e := range s.host.Entries {
		holders := s.Baseline.holders[e.Name]
		if e.Status == merge.Visible && !e.Uncertain && holders != nil && !slices.Contains(holders, s.ref(t)) {
			moves = append(moves, move{e.Name, holders[0], t})
		}
	}
	return moves
}

// bareMoves finds the names that one server has lost and another has gained, which is a move under a host with no prefix.
func (s *scan) bareMoves(gone []sim.Ref) (moves []move) {
	lost := map[string]sim.Ref{}
	for _, r := range slices.Backward(gone) {
		lost[r.Tool] = r
	}
	for t := range s.tools {
		if from, ok := lost[s.nameOf(t)]; ok && s.Baseline.tools[s.ref(t)] == nil {
			moves = append(moves, move{from.Tool, from, t})
		}
	}
	return moves
}

// checkReplacements finds the servers that have none of their old tools. It also reports a set in which every tool
// of the baseline is gone, so that changing the keys too cannot hide a replacement.
func (s *scan) checkReplacements(gone []sim.Ref) {
	lost := map[string]int{}
	for _, r := range gone {
		lost[r.Server]++
	}
	replaced := filter(s.servers, func(server *catalog.Server) bool {
		return lost[server.Key] > 0 && lost[server.Key] == s.Baseline.toolsOf[server.Key]
	})
	for _, server := range replaced {
		s.addServers(replacedTools, []*catalog.Server{server}, "{} had {} in the baseline, and lists none of them now.",
			Key(server.Key), text.Count(lost[server.Key], "tool"))
	}
	if replaced == nil && gone != nil && len(gone) == len(s.Baseline.order) {
		s.addServers(replacedTools, s.servers, "The baseline has {}, and no server that it knows offers any of them now.",
			text.Count(len(gone), "tool"))
	}
}
