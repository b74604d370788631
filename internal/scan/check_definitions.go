package scan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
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
		f.Details = []sim.Sentence{say("Shared words: {}.", text.Clip(strings.Join(g.Shared, ", "), 2*longestQuote))}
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

func (s *scan) checkBudget() {
	total, byServer := 0, make([]int, len(s.servers))
	for _, t := range s.tools {
		total += t.Tokens
		byServer[t.server] += t.Tokens
	}
	if total <= s.Budget {
		return
	}
	tools := heaviest(len(s.tools), func(t int) int { return s.tools[t].Tokens })
	servers := heaviest(len(s.servers), func(i int) int { return byServer[i] })
	f := s.add(overBudget, tools, "The definitions take ~{} tokens of every request, and the budget is {}.", total, s.Budget)
	f.Details = []sim.Sentence{
		say("Largest servers: {}.", several(servers, func(i int) sim.Sentence { return say("{} (~{})", Key(s.servers[i].Key), byServer[i]) })),
		say("Largest tools: {}.", several(tools, func(t int) sim.Sentence { return say("{} (~{})", s.phrase(t), s.tools[t].Tokens) })),
	}
	if s.Baseline != nil {
		f.compareTotal(s.Baseline.tokens, total)
	}
}

// compareTotal lets a total that a baseline has accepted grow by a tenth, so that one harmless tool fails no gate.
func (f *Finding) compareTotal(before, now int) {
	f.hasGrown = before > 0 && now > before+before/10
	if f.hasGrown {
		f.Details = append(f.Details, say("The total has grown by more than a tenth since the baseline, which has {}.", before))
	}
}

// heaviest picks a few of the numbers below n, the heaviest first.
func heaviest(n int, weight func(int) int) []int {
	const few = 5
	var top []int
	for i := range n {
		if w := weight(i); w > 0 && (len(top) < few || w > weight(top[few-1])) {
			top = append(top, i)
			slices.SortStableFunc(top, func(a, b int) int { return cmp.Compare(weight(b), weight(a)) })
			top = top[:min(len(top), few)]
		}
	}
	return top
}

// checkCaps warns of the host's own cap. The caps of others are a note.
func (s *scan) checkCaps() {
	sent := len(s.tools)
	if s.host != nil {
		sent -= s.host.Lost
	}
	var passed []sim.Sentence
	pass := func(owner string, most int) {
		if most > 0 && sent > most {
			passed = append(passed, say("{} for {}", most, owner))
		}
	}
	var f *Finding
	if s.host != nil && s.host.OverCap {
		f = s.add(overCap, nil, "The model would get {} tools. Under {}, one request may have {}, and the host's own tools may count too.",
			sent, s.Host.ID, s.Host.MaxTools)
	} else {
		for _, profile := range merge.All() {
			if s.Host == nil {
				pass(profile.ID, profile.MaxTools)
			}
		}
		for _, provider := range merge.ProviderCaps {
			if s.mattersToHost(provider.Owner) {
				pass(provider.Owner, provider.MaxTools)
			}
		}
		if passed == nil {
			return
		}
		f = s.add(overCap, nil, "The model would get {} tools. The cap for one request is {}.", sent, several(passed, itself))
		f.Severity, f.Harmless = Note, s.Host != nil
	}
	servers := heaviest(len(s.servers), func(i int) int { return len(s.servers[i].Tools) })
	f.Details = []sim.Sentence{say("Largest servers: {}.", several(servers, func(i int) sim.Sentence {
		return say("{} ({})", Key(s.servers[i].Key), len(s.servers[i].Tools))
	}))}
	f.Servers = convert(servers, func(i int) string { return s.servers[i].Key })
	if s.Baseline != nil {
		f.compareTotal(s.Baseline.toolCount, len(s.tools))
	}
}
