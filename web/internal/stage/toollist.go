package stage

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// mostListed bounds what is laid out as JSON at every step.
const mostListed = 200

// SeenAt lists the tools that the model has as of a step.
func SeenAt(m Moment) []*sim.Entry {
	return slices.DeleteFunc(slices.Clone(m.Merge().Entries), func(e *sim.Entry) bool { return !picture.StatusAt(e, m.N()).Seen() })
}

// TokensOf adds up the estimated tokens of some tools.
func TokensOf(entries []*sim.Entry) int {
	sum := 0
	for _, e := range entries {
		sum += e.Tokens
	}
	return sum
}

func about(tokens int) string { return "~" + text.Number(tokens) }

// ToolListSummary counts the tools that the model sees, and their tokens.
func ToolListSummary(seen []*sim.Entry) string {
	return text.Count(len(seen), "tool") + ", " + about(TokensOf(seen)) + " tokens"
}

func toolListJSON(seen []*sim.Entry) string {
	var tools []string
	for _, e := range seen[:min(len(seen), mostListed)] {
		tools = append(tools, string(tool.ForModel([]byte(e.Definition), e.Name)))
	}
	return ui.Compact(ui.Pretty([]byte("[" + strings.Join(tools, ",") + "]")))
}

// A share is one server's part of the context cost.
type share struct {
	ui.Server
	tools []*sim.Entry
}

func shares(m Moment, seen []*sim.Entry) []share {
	byServer := map[string][]*sim.Entry{}
	for _, e := range seen {
		byServer[e.Server] = append(byServer[e.Server], e)
	}
	var all []share
	for _, l := range m.Merge().Servers {
		all = append(all, share{ServerOf(m.Run.Scenario, l.Key), byServer[l.Key]})
	}
	return all
}
