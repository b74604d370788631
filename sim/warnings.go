package sim

import (
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// groups gathers values by key, and keeps the keys in order of arrival.
type groups[T any] struct {
	keys    []string
	members map[string][]T
}

func (g *groups[T]) add(key string, member T) {
	if g.members[key] == nil {
		g.keys = append(g.keys, key)
	}
	put(&g.members, key, append(g.members[key], member))
}

func (h *host) warnings() []Sentence {
	warnings := append(h.hostWarnings(), h.labelWarnings()...)
	return append(warnings, h.nameWarnings()...)
}

// hostWarnings say where the run may differ from what the real host would do.
func (h *host) hostWarnings() (warnings []Sentence) {
	if h.rules.Partial() {
		warnings = append(warnings, say("Too little is known of this host to simulate it. This run is a guess, and no fact about it."))
	}
	var raced []string
	for _, i := range h.seen {
		if r := &h.rows[i]; h.merger.Entries[r.entry].Raced {
			raced = append(raced, r.name)
		}
	}
	if raced != nil {
		warnings = append(warnings, say("Under {}, timing picks the server that gets {}. This run is one of the outcomes.",
			h.rules.Title, several(raced, name)))
	}
	return warnings
}

func (h *host) labelWarnings() (warnings []Sentence) {
	if !h.rules.policy.UsesLabel() {
		return nil
	}
	var alike groups[int]
	labelOf := func(i int) string { return h.rules.madeFor.label.of(&h.given[i]) }
	for i := range h.given {
		alike.add(merge.Sanitised(labelOf(i)), i)
	}
	for _, sanitised := range alike.keys {
		servers := alike.members[sanitised]
		if len(servers) == 1 {
			continue
		}
		label, how := labelOf(servers[0]), " have the same label, "
		for _, i := range servers {
			if labelOf(i) != labelOf(servers[0]) {
				label, how = sanitised, " have different labels, but some hosts would turn them into the same one, "
			}
		}
		keys := several(servers, func(i int) text.Phrase { return key(h.given[i].Key) })
		warnings = append(warnings, say("The servers {}{}{}. A prefix may not keep their tools apart.", keys, how, name(label)))
	}
	return warnings
}

// mostNameWarnings keeps a scenario whose every name has another odd character readable.
const mostNameWarnings = 5

func (h *host) nameWarnings() (warnings []Sentence) {
	var faulty groups[string]
	for _, i := range h.seen {
		r := &h.rows[i]
		if holder, _ := h.merger.Holder(r.name); holder == r.entry {
			for _, breach := range merge.CheckName(r.name) {
				if breach.Rule.Advice {
					faulty.add(breach.Problem, r.name)
				}
			}
		}
	}
	for i, problem := range faulty.keys {
		if i == mostNameWarnings {
			return append(warnings, say("Other names break what MCP recommends, in {}.", text.Count(len(faulty.keys)-i, "more way")))
		}
		names := faulty.members[problem]
		subject := say(text.Pick(len(names), "The name {} has", "The names {} have"), several(names, name))
		warnings = append(warnings, say("{} {}. MCP recommends 1 to 128 characters of {} only.", subject, problem, name("A-Z a-z 0-9 _ - .")))
	}
	return warnings
}
