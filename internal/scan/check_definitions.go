package scan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/similar"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

func (s *scan) checkPurposes() {
	if s.ignores(samePurpose) {
		return
	}
	items := make([]similar.Item, len(s.tools))
	for i, t := range s.tools {
		items[i] = similar.Item{Name: t.Name, Description: t.Description, Server: t.server, Class: i}
	}
	for _, group := range s.namesakes {
		for _, t := range group {
			items[t].Class = group[0]
		}
	}
	progress := func(done float64) { s.Progress(atPurposes + done*(atAllHosts-atPurposes)) }
	for _, g := range similar.Groups(items, s.Similarity, progress) {
		score := strconv.FormatFloat(g.Score, 'f', 2, 64)
		f := s.add(samePurpose, g.Items, "{} have nearly the same words, with a score of {}.", s.list(g.Items), score)
		if len(g.Items) > len(g.Best) {
			f.Message = say("{} have nearly the same words. The best pair, {}, scores {}.", s.list(g.Items), s.list(g.Best[:]), score)
		}
		f.Score, f.SharedWords = g.Score, g.Shared
		f.Details = []sim.Sentence{say("Shared words: {}.", text.Clip(strings.Join(g.Shared, ", "), 2*longestQuote))}
	}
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
		say("Heaviest servers: {}.", several(servers, func(i int) sim.Sentence { return say("{} (~{})", key(s.servers[i].Key), byServer[i]) })),
		say("Heaviest tools: {}.", several(tools, func(t int) sim.Sentence { return say("{} (~{})", s.phrase(t), s.tools[t].Tokens) })),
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

func (s *scan) checkSchemas() {
	faulty := s.where(func(t int) bool { return s.tools[t].InputSchema != nil && !isOfTypeObject(s.tools[t].InputSchema) })
	for _, group := range partition(faulty, s.keyOf) {
		s.add(notAnObject, group, `On {}, the input schema of {} lacks the "type": "object" that MCP requires.`,
			key(s.keyOf(group[0])), several(convert(group, s.nameOf), name))
	}
}

// isOfTypeObject takes a canonical schema, in which type is nearly always the last key.
func isOfTypeObject(schema []byte) bool {
	if bytes.HasSuffix(schema, []byte(`,"type":"object"}`)) {
		return true
	}
	var keywords map[string]json.RawMessage
	return json.Unmarshal(schema, &keywords) == nil && bytes.Contains(bytes.ToLower(keywords["type"]), []byte(`"object"`))
}
