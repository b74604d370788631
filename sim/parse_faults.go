package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
)

// The faults that the functions below find are recorded as warnings. [ParseScenario] refuses them, and [ParseStored] does not.

func readObject(n jsondoc.Node, known ...string) jsondoc.Object {
	o := n.Object()
	key, found := o.Unknown(known)
	switch {
	case !found || n.Err() != nil:
	case slices.Contains(known, "presets") && slices.Contains(inputKeys, key):
		o.Get(key).Warn("this is an input, so choose it when you run the scenario, or put it in a preset's inputs")
	default:
		o.Get(key).Warn("%v", text.Unknown("key", key, known))
	}
	return o
}

// readNewKey reads a key that earlier releases ignored. A stored scenario may use that key for something else,
// so a fault in it is only a warning.
func readNewKey(n jsondoc.Node, read func(jsondoc.Node)) {
	if !n.Given() {
		return
	}
	alone, _ := jsondoc.Parse(n.Raw(), limit.Depth) // it is a part of a valid document
	read(alone)
	if err := alone.Err(); err != nil {
		n.Warn("%v", withoutPlace(err))
	}
}

// A mention is a place where a file names a tool.
type mention struct {
	at     jsondoc.Node
	server int
	tool   string
	// removes is set for a change that takes the tool away.
	removes bool
}

type toolNames struct {
	list []string
	has  map[string]bool
}

func (names toolNames) resemble(tool string) bool {
	_, found := text.Nearest(tool, names.list, 2)
	return found
}

// everListed gives, for each server, every tool name that it could list with no move made.
func (sc *Scenario) everListed() []toolNames {
	names := make([]toolNames, len(sc.installed))
	add := func(server int, name string) {
		names[server].list = append(names[server].list, name)
		put(&names[server].has, name, true)
	}
	for i, s := range sc.installed {
		for _, tool := range s.tools {
			add(i, tool.Name)
		}
	}
	for _, c := range sc.changes() {
		if name, ok := c.introduces(); ok {
			add(c.server, name)
		}
	}
	return names
}

// changes lists those of every switch and event.
func (sc *Scenario) changes() []change {
	var changes []change
	for _, s := range sc.Switches {
		changes = append(changes, s.changes...)
	}
	for _, e := range sc.Events {
		changes = append(changes, e.changes...)
	}
	return changes
}

// checkMentions warns of the first tool that the file names, though its server can never offer it. A change that
// removes such a tool does no harm, so it passes, unless the name looks like a typo for a real one.
func (sc *Scenario) checkMentions(everListed []toolNames) {
	for _, m := range sc.mentions {
		names := everListed[m.server]
		if names.has[m.tool] || m.removes && !names.resemble(m.tool) || m.at.Err() != nil {
			continue
		}
		m.at.Warn("%s can never offer this tool: %v", text.Clip(sc.Servers[m.server], 80), text.Unknown("tool", m.tool, names.list))
		break
	}
	sc.mentions = nil
}
