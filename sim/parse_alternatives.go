package sim

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// The bounds on a scenario's alternatives.
const (
	mostAlternatives   = 100 // of one tool
	longestAlternative = 128 // in bytes, of the tool's own name too
)

// readAlternatives keeps them only if no choice among them can make or end a collision.
func (sc *Scenario) readAlternatives(n jsondoc.Node, everListed []toolNames) {
	toolOf := map[string]string{} // for every name, that of its tool in the scenario
	for _, names := range everListed {
		for _, name := range names.list {
			toolOf[name] = name
		}
	}
	readNewKey(n, func(n jsondoc.Node) {
		tools, alternatives := n.Object(), map[string][]string{}
		for _, tool := range tools.Keys {
			if toolOf[tool] != tool || len(tool) > longestAlternative {
				n.Check(text.Unknown("tool", tool, slices.Compact(slices.Sorted(maps.Values(toolOf)))))
				return
			}
			alternatives[tool] = readOtherNames(tools.Get(tool), tool, toolOf)
		}
		sc.checkPrefixedNames(n, toolOf, alternatives)
		if n.Err() == nil {
			sc.alternatives = alternatives
		}
	})
}

func readOtherNames(list jsondoc.Node, tool string, toolOf map[string]string) []string {
	var names []string
	for _, item := range list.ListOf(1, mostAlternatives) {
		name := item.Name()
		switch other, taken := toolOf[name]; {
		case len(name) > longestAlternative:
			item.Fail("is longer than %s", text.Count(longestAlternative, "byte"))
		case taken && other != tool:
			item.Fail("%q is a name of %s too, so a variant could have a collision that the scenario has not", name, text.Clip(other, 80))
		}
		names, toolOf[name] = append(names, name), tool
	}
	return names
}

// checkPrefixedNames refuses to vary a name that can equal another behind a prefix, as refund of shop__eu equals eu__refund of shop.
func (sc *Scenario) checkPrefixedNames(n jsondoc.Node, toolOf map[string]string, alternatives map[string][]string) {
	starts := sc.confusableStarts()
	for _, long := range slices.Sorted(maps.Keys(toolOf)) {
		for _, start := range starts {
			short, ok := strings.CutPrefix(long, start)
			if ok && toolOf[short] != "" && (alternatives[toolOf[short]] != nil || alternatives[toolOf[long]] != nil) {
				n.Fail("%q and %q can get one name behind a prefix, so neither may vary", text.Clip(long, 80), text.Clip(short, 80))
				return
			}
		}
	}
}

// confusableStarts lists each prefix that a policy can give, and each ending by which one prefix exceeds another.
func (sc *Scenario) confusableStarts() []string {
	labels := slices.Clone(sc.Servers)
	for _, s := range sc.installed {
		labels = append(labels, s.name)
	}
	for _, c := range sc.changes() {
		if c.kind == MoveIdentify {
			labels = append(labels, c.name)
		}
	}
	var starts []string
	for _, style := range styles {
		before, after, _ := strings.Cut(strings.TrimSuffix(style, "tool"), "label")
		var prefixes []string
		for _, label := range labels {
			prefixes = append(prefixes, before+label+after)
		}
		slices.Sort(prefixes)
		prefixes = slices.Compact(prefixes)
		for i, short := range prefixes {
			starts = append(starts, short)
			for _, long := range prefixes[i+1:] {
				ending, ok := strings.CutPrefix(long, short)
				if !ok {
					break
				}
				starts = append(starts, ending)
			}
		}
	}
	return starts
}
