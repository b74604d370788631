package scan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
	"github.com/toolmerge/toolmerge/sim"
)

// An inventory numbers all tools in load order, as a host's table does.
// A group of tools is a list of those numbers, in ascending order.
type inventory struct {
	servers []*catalog.Server
	tools   []placedTool
	// offers is the servers as a host sees them.
	offers []merge.Server
	// flaws is filled when it is first needed.
	flaws []flaw
	// faults remembers each definition's, by its hash. The trials of a fix share it.
	faults map[string][]merge.Fault
	// hasCopies means that some program is there under two keys.
	hasCopies bool
}

type placedTool struct {
	*tool.Tool
	// server and position find it: servers[server].Tools[position].
	server, position int
}

func newInventory(servers []*catalog.Server) *inventory {
	v := &inventory{servers: servers, faults: map[string][]merge.Fault{}}
	total := 0
	for _, s := range servers {
		total += len(s.Tools)
	}
	v.tools = make([]placedTool, 0, total)
	for i, s := range servers {
		v.offers = append(v.offers, merge.Server{Key: s.Key, Name: s.Info.Name, Title: s.Info.Title, Tools: s.Names(), Merged: s.Merged})
		for j := range s.Tools {
			v.tools = append(v.tools, placedTool{&s.Tools[j], i, j})
		}
	}
	return v
}

func (v *inventory) nameOf(t int) string        { return v.tools[t].Name }
func (v *inventory) keyOf(t int) string         { return v.servers[v.tools[t].server].Key }
func (v *inventory) ref(t int) sim.Ref          { return sim.Ref{Server: v.keyOf(t), Tool: v.nameOf(t)} }
func (v *inventory) phrase(t int) text.Sentence { return Phrase(v.ref(t)) }
func (v *inventory) keys(group []int) []string  { return slices.Compact(convert(group, v.keyOf)) }

// list phrases a group, and says a name or a server that all share only once.
func (v *inventory) list(group []int) text.Sentence {
	switch {
	case !v.spansServers(group):
		return say("{} on {}", several(convert(group, v.nameOf), Name), Key(v.keyOf(group[0])))
	case v.spelledAlike(group):
		return say("{} on {}", Name(v.nameOf(group[0])), several(v.keys(group), Key))
	}
	return several(group, v.phrase)
}

// where lists the tools that pass a test.
func (v *inventory) where(test func(t int) bool) []int {
	var group []int
	for t := range v.tools {
		if test(t) {
			group = append(group, t)
		}
	}
	return group
}

func (v *inventory) spansServers(group []int) bool {
	return v.tools[group[0]].server != v.tools[group[len(group)-1]].server
}

func (v *inventory) spelledAlike(group []int) bool {
	return !slices.ContainsFunc(group, func(t int) bool { return v.nameOf(t) != v.nameOf(group[0]) })
}

// namesakes groups the tools whose names are equal but for case and
// punctuation. A tool with no namesake is in no group.
func (v *inventory) namesakes() [][]int {
	var groups [][]int
	type place struct{ first, group int }
	seen := make(map[string]place, len(v.tools))
	for t := range v.tools {
		folded := fold(v.nameOf(t))
		switch at, ok := seen[folded]; {
		case !ok:
			seen[folded] = place{t, -1}
		case at.group < 0:
			seen[folded] = place{at.first, len(groups)}
			groups = append(groups, []int{at.first, t})
		default:
			groups[at.group] = append(groups[at.group], t)
		}
	}
	slices.SortFunc(groups, func(a, b []int) int { return a[0] - b[0] })
	return groups
}

// fold drops a name's case and punctuation.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if text.IsAlphanumeric(r) || r >= utf8.RuneSelf && !unicode.IsPunct(r) && !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isForeign(r rune) bool { return r >= utf8.RuneSelf }
