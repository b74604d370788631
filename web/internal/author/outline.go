package author

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/sim"
)

// An outline edits a scenario part by part, for the forms. It keeps every key that it does not know, and keeps valid
// whatever refers to a server, a tool, a call, a switch or an event. Change its tree, and then call [outline.finish].
type outline struct {
	*jsondoc.Tree
	// listed and calls are from before the change: the tools that the servers could list, and the script's calls.
	listed map[sim.Ref]bool
	calls  []*jsondoc.Tree
}

// outlineOf opens a scenario.
func outlineOf(sc *sim.Scenario) *outline {
	o := &outline{Tree: jsondoc.NewTree(bytes.TrimSpace(sc.JSON()))}
	o.listed, o.calls = o.everListed(), slices.Clone(o.PartsOf("calls"))
	return o
}

// blankScenario is the least that a scenario can have.
func blankScenario(id string) (*sim.Scenario, error) {
	o := &outline{Tree: jsondoc.NewObject("format", "toolmerge-scenario/1", "id", id, "title", "My scenario", "story", "")}
	o.addServer()
	sc, _, err := o.finish()
	return sc, err
}

// serverKeys lists the servers.
func (o *outline) serverKeys() []string { return textsOf(o.PartsOf("servers"), "key") }

// server finds one by its key.
func (o *outline) server(key string) *jsondoc.Tree {
	return o.PartsOf("servers")[slices.Index(o.serverKeys(), key)]
}

// toolsOf lists the names that a server could list, under some inputs.
func (o *outline) toolsOf(server string) (names []string) {
	seen := map[string]bool{}
	o.eachListed(func(ref sim.Ref) {
		if ref.Server == server && !seen[ref.Tool] {
			names, seen[ref.Tool] = append(names, ref.Tool), true
		}
	})
	return names
}

func (o *outline) everListed() map[sim.Ref]bool {
	listed := map[sim.Ref]bool{}
	o.eachListed(func(ref sim.Ref) { listed[ref] = true })
	return listed
}

func (o *outline) eachListed(visit func(sim.Ref)) {
	for _, server := range o.PartsOf("servers") {
		for _, tool := range server.PartsOf("tools") {
			visit(sim.Ref{Server: server.TextOf("key"), Tool: tool.TextOf("name")})
		}
	}
	for _, list := range o.changeLists() {
		for _, change := range list.Parts() {
			if name := introduced(change); name != "" {
				visit(sim.Ref{Server: change.TextOf("server"), Tool: name})
			}
		}
	}
}

// introduced is the name that a change can put in its server's list.
func introduced(change *jsondoc.Tree) string {
	switch sim.MoveKind(change.TextOf("kind")) {
	case sim.MoveAdd, sim.MoveRedefine:
		return change.Get("definition").TextOf("name")
	case sim.MoveRename:
		return change.TextOf("to")
	default:
		return ""
	}
}

// unusedTool is a name that no server has, so that a new tool collides with none.
func (o *outline) unusedTool() string {
	var names []string
	o.eachListed(func(ref sim.Ref) { names = append(names, ref.Tool) })
	return unusedName("tool_", names)
}

func (o *outline) newTool() *jsondoc.Tree {
	tool := jsondoc.NewObject("name", o.unusedTool(), "description", "")
	tool.Set("inputSchema", jsondoc.NewObject("type", "object"))
	return tool
}

// addServer adds one that has one tool.
func (o *outline) addServer() {
	server := jsondoc.NewObject("key", unusedName("server-", o.serverKeys()))
	o.addTool(server)
	o.Need("servers", "[]").Add(server)
}

// addTool adds one to a server.
func (o *outline) addTool(server *jsondoc.Tree) { server.Need("tools", "[]").Add(o.newTool()) }

var errNoTool = errors.New("a scenario needs a tool that can be called")

// addCall adds one that is meant for the first tool.
func (o *outline) addCall() error {
	for _, server := range o.serverKeys() {
		if tools := o.toolsOf(server); len(tools) > 0 {
			o.Need("calls", "[]").Add(jsondoc.NewObject("server", server, "tool", tools[0], "says", ""))
			return nil
		}
	}
	return errNoTool
}

// addEventOrSwitch adds an event or a switch that has one change. list is "events" or "switches".
func (o *outline) addEventOrSwitch(list string) {
	stem, title, key, start := "switch-", "Switch ", "default", "true"
	if list == "events" {
		stem, title, key, start = "event-", "Event ", "after", strconv.Itoa(len(o.calls)/2)
	}
	id := unusedName(stem, textsOf(o.PartsOf(list), "id"))
	option := jsondoc.NewObject("id", id, "title", title+id[len(stem):])
	option.Set(key, jsondoc.NewTree(start))
	o.addChange(option)
	o.Need(list, "[]").Add(option)
}

// addChange makes the last server add a tool.
func (o *outline) addChange(option *jsondoc.Tree) {
	keys := o.serverKeys()
	change := jsondoc.NewObject("kind", "", "server", keys[len(keys)-1])
	_ = o.setKind(change, sim.MoveAdd) // only a kind that needs a tool can fail
	option.Need("changes", "[]").Add(change)
}

// setKind gives a change the keys of another kind.
func (o *outline) setKind(change *jsondoc.Tree, kind sim.MoveKind) error {
	change.Set("kind", jsondoc.NewText(string(kind)))
	change.Unset("to", "definition", "name")
	switch kind {
	case sim.MoveAdd:
		change.Set("definition", o.newTool())
	case sim.MoveIdentify:
		change.Set("name", jsondoc.NewText(o.serverKeys()[0]))
	case sim.MoveRemove, sim.MoveRedefine, sim.MoveRename:
		change.Need("tool", `""`)
		if err := o.pointAt(change, change.TextOf("server")); err != nil {
			return err
		}
		if kind == sim.MoveRename {
			change.Set("to", jsondoc.NewText(o.unusedTool()))
		}
		if kind == sim.MoveRedefine {
			change.Set("definition", jsondoc.NewObject("description", "A new description."))
		}
		return nil
	default:
	}
	change.Unset("tool")
	return nil
}

// pointAt points a call or a change at a server, and at one of its tools if it names a tool.
// If the change adds a tool, that tool's reply and the references to it move to the new server too.
func (o *outline) pointAt(n *jsondoc.Tree, server string) error {
	tools, brought := o.toolsOf(server), sim.Ref{Server: n.TextOf("server"), Tool: introduced(n)}
	if n.Get("tool") != nil && !slices.Contains(tools, n.TextOf("tool")) {
		if len(tools) == 0 {
			return fmt.Errorf("%s has no tools yet", server)
		}
		n.Set("tool", jsondoc.NewText(tools[0]))
	}
	n.Set("server", jsondoc.NewText(server))
	if brought.Tool == "" {
		return nil
	}
	giveReply(o.server(server), brought.Tool, o.server(brought.Server).Get("results").TextOf(brought.Tool))
	if !o.everListed()[brought] {
		o.eachReference(func(other *jsondoc.Tree) {
			if refOf(other) == brought {
				other.Set("server", jsondoc.NewText(server))
			}
		})
	}
	return nil
}

// giveReply gives a server's tool a reply, unless it has one.
func giveReply(server *jsondoc.Tree, tool, reply string) {
	if reply != "" && server.Get("results").Get(tool) == nil {
		server.Need("results", "{}").Set(tool, jsondoc.NewText(reply))
	}
}

// unusedName is the stem with the first number that none of the names has.
func unusedName(stem string, names []string) string {
	for n := 1; ; n++ {
		if name := stem + strconv.Itoa(n); !slices.Contains(names, name) {
			return name
		}
	}
}

// textsOf reads one member of each object.
func textsOf(objects []*jsondoc.Tree, key string) []string {
	texts := make([]string, len(objects))
	for i, object := range objects {
		texts[i] = object.TextOf(key)
	}
	return texts
}
