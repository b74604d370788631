package view

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
	"github.com/toolmerge/toolmerge/sim"
)

// mostHanded bounds what is laid out as JSON at every step.
const mostHanded = 200

// seenAt lists the tools that the model has as of a step.
func seenAt(m Moment) []*sim.Entry {
	return slices.DeleteFunc(slices.Clone(m.merge().Entries), func(e *sim.Entry) bool { return !e.StatusAt(m.N()).Seen() })
}

func tokensOf(entries []*sim.Entry) int {
	sum := 0
	for _, e := range entries {
		sum += e.Tokens
	}
	return sum
}

func about(tokens int) string { return "~" + text.Number(tokens) }

func handedSummary(seen []*sim.Entry) string {
	return text.Count(len(seen), "tool") + ", " + about(tokensOf(seen)) + " tokens"
}

func handedJSON(seen []*sim.Entry) string {
	var tools []string
	for _, e := range seen[:min(len(seen), mostHanded)] {
		tools = append(tools, string(tool.ForModel([]byte(e.Definition), e.Name)))
	}
	return snug(pretty([]byte("[" + strings.Join(tools, ",") + "]")))
}

// A share is one server's part of the context cost.
type share struct {
	server
	tools []*sim.Entry
}

func shares(m Moment, seen []*sim.Entry) []share {
	byServer := map[string][]*sim.Entry{}
	for _, e := range seen {
		byServer[e.Server] = append(byServer[e.Server], e)
	}
	var all []share
	for _, l := range m.merge().Servers {
		all = append(all, share{serverOf(m.Run.Scenario, l.Key), byServer[l.Key]})
	}
	return all
}
