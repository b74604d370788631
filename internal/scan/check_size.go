package scan

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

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
	f.Details = []text.Sentence{
		say("Largest servers: {}.", several(servers, func(i int) text.Sentence { return say("{} (~{})", Key(s.servers[i].Key), byServer[i]) })),
		say("Largest tools: {}.", several(tools, func(t int) text.Sentence { return say("{} (~{})", s.phrase(t), s.tools[t].Tokens) })),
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
	var passed []text.Sentence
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
	f.Details = []text.Sentence{say("Largest servers: {}.", several(servers, func(i int) text.Sentence {
		return say("{} ({})", Key(s.servers[i].Key), len(s.servers[i].Tools))
	}))}
	f.Servers = convert(servers, func(i int) string { return s.servers[i].Key })
	if s.Baseline != nil {
		f.compareTotal(s.Baseline.toolCount, len(s.tools))
	}
}
