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
	if g.members == nil {
		g.members = map[string][]T{}
	}
	if g.members[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.members[key] = append(g.members[key], member)
}

func (h *host) warnings() []Sentence { return append(h.labelWarnings(), h.nameWarnings()...) }

func (h *host) labelWarnings() (warnings []Sentence) {
	if !h.rules.naming.usesLabel {
		return nil
	}
	var alike groups[int]
	for _, i := range h.order {
		alike.add(merge.Sanitised(h.labelOf(i)), i)
	}
	for _, sanitised := range alike.keys {
		servers := alike.members[sanitised]
		if len(servers) == 1 {
			continue
		}
		label, how := h.labelOf(servers[0]), " have the same label, "
		for _, i := range servers {
			if h.labelOf(i) != h.labelOf(servers[0]) {
				label, how = sanitised, " have labels that differ here, but a host that sanitises them gets one, "
			}
		}
		keys := several(servers, func(i int) Sentence { return key(h.sc.Servers[i]) })
		warnings = append(warnings, say("The servers {}{}{}, so a prefix cannot be trusted to keep their tools apart.", keys, how, name(label)))
	}
	return warnings
}

// mostNameWarnings keeps a scenario whose every name has another odd character readable.
const mostNameWarnings = 5

func (h *host) nameWarnings() (warnings []Sentence) {
	var faulty groups[string]
	for i := range h.rows {
		if r := &h.rows[i]; r.status.Seen() && h.holder[r.name] == i {
			for _, breach := range merge.CheckName(r.name) {
				if breach.Rule.Advice {
					faulty.add(breach.Problem, r.name)
				}
			}
		}
	}
	for i, problem := range faulty.keys {
		if i == mostNameWarnings {
			return append(warnings, say("Names are outside what MCP recommends in {}.", text.Count(len(faulty.keys)-i, "more way")))
		}
		names := faulty.members[problem]
		warnings = append(warnings, say("{}{}{}{}, and MCP recommends 1 to 128 characters of {} only.", text.Pick(len(names), "The name ", "The names "), several(names, name), text.Pick(len(names), " has ", " have "), problem, name("A-Z a-z 0-9 _ - .")))
	}
	return warnings
}
