package sim

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A heading is what switches, events, threats and presets have in common.
type heading struct {
	jsondoc.Object
	id, title, description string
}

func readHeadings(n jsondoc.Node, otherKeys ...string) []heading {
	var headings []heading
	var ids []string
	for _, item := range n.ListOf(0, limit.Named) {
		o := item.Object(append(otherKeys, "id", "title", "description")...)
		id := readID(o.Need("id"), ids, "=")
		ids = append(ids, id)
		headings = append(headings, heading{o, id, cmp.Or(o.Get("title").Text(), id), o.Get("description").Text()})
	}
	return headings
}

func (sc *Scenario) readSwitches(n jsondoc.Node) {
	for _, h := range readHeadings(n, "default", "changes") {
		sc.Switches = append(sc.Switches, Switch{
			ID: h.id, Title: h.title, Description: h.description,
			Default: h.Get("default").Bool(),
			changes: sc.readChanges(h.Get("changes")),
		})
	}
}

func (sc *Scenario) readEvents(n jsondoc.Node, calls int) {
	for _, h := range readHeadings(n, "after", "changes") {
		e := Event{
			ID: h.id, Title: h.title, Description: h.description,
			Default: readPosition(h.Get("after"), calls),
			changes: sc.readChanges(h.Get("changes")),
		}
		for _, c := range e.changes {
			if !slices.Contains(e.servers, c.server) {
				e.servers = append(e.servers, c.server)
			}
		}
		sc.Events = append(sc.Events, e)
	}
}

func readPosition(n jsondoc.Node, calls int) Position {
	if !n.Given() {
		return Off
	}
	after := n.Int()
	if after < 0 || after > calls {
		n.Fail("position %d is out of range (valid: 0 to %d, or null for off)", after, calls)
	}
	return Position(after)
}

// changeKeys are those that each kind of change takes, besides kind and server.
var changeKeys = map[changeKind][]string{
	addTool: {"definition"}, removeTool: {"tool"}, renameTool: {"tool", "to"}, redefineTool: {"tool", "definition"}, identify: {"name"},
}

func (sc *Scenario) readChanges(n jsondoc.Node) []change {
	var changes []change
	for _, item := range n.ListOf(0, limit.Changes) {
		o := item.Object("kind", "server")
		c := change{kind: changeKind(o.Need("kind").Text()), server: sc.readServer(o.Need("server"))}
		o.Get("kind").Check(text.OneOf("kind", c.kind, changeKinds))
		switch o = item.Object(changeKeys[c.kind]...); c.kind {
		case addTool:
			t := tool.Read(o.Need("definition"))
			c.added = newOffer(t, t.Name)
		case removeTool:
			c.tool = o.Need("tool").Name()
		case renameTool:
			c.tool, c.patch = o.Need("tool").Name(), tool.Renaming(o.Need("to"))
		case redefineTool:
			c.tool, c.patch = o.Need("tool").Name(), tool.ReadPatch(o.Need("definition"))
		case identify:
			c.name = o.Need("name").Name()
		}
		changes = append(changes, c)
	}
	return changes
}

func (sc *Scenario) readSetups(n jsondoc.Node) []Setup {
	var setups []Setup
	for _, h := range readHeadings(n, "inputs") {
		setups = append(setups, Setup{h.id, h.title, h.description, sc.readInputs(h.Get("inputs"))})
	}
	return setups
}
