package author

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

func members(nodes []*jsondoc.Tree, key string) (found []*jsondoc.Tree) {
	for _, n := range nodes {
		if member := n.Get(key); member != nil {
			found = append(found, member)
		}
	}
	return found
}

func (o *outline) changeLists() []*jsondoc.Tree {
	return members(slices.Concat(o.PartsOf("switches"), o.PartsOf("events")), "changes")
}

// setups are the inputs of the threats and the presets.
func (o *outline) setups() []*jsondoc.Tree {
	return members(slices.Concat(o.PartsOf("threats"), o.PartsOf("presets")), "inputs")
}

// A referrer is a kind of list whose items name a server, and may name one of its tools.
type referrer struct {
	noun  string
	lists []*jsondoc.Tree
}

func (o *outline) referrers() []referrer {
	return []referrer{
		{"call", []*jsondoc.Tree{o.Get("calls")}}, {"change", o.changeLists()},
		{"approved tool", []*jsondoc.Tree{o.Get("allowlist")}}, {"move", members(o.setups(), "moves")},
	}
}

func (o *outline) eachReference(visit func(*jsondoc.Tree)) {
	for _, r := range o.referrers() {
		for _, list := range r.lists {
			for _, item := range list.Parts() {
				visit(item)
			}
		}
	}
}

// refOf reads what a call, a change or an entry of the allowlist names.
func refOf(n *jsondoc.Tree) sim.Ref {
	return sim.Ref{Server: n.TextOf("server"), Tool: n.TextOf("tool")}
}

var errNoName = errors.New("it needs a name")

// renameServer gives a server another key, wherever it is named.
func (o *outline) renameServer(server *jsondoc.Tree, key string) error {
	old := server.TextOf("key")
	key = strings.TrimSpace(key)
	switch {
	case key == "":
		return errNoName
	case key != old && slices.Contains(o.serverKeys(), key):
		return fmt.Errorf("another server has the name %q", key)
	}
	names := []*jsondoc.Tree{server.Get("key")}
	o.eachReference(func(n *jsondoc.Tree) { names = append(names, n.Get("server")) })
	for _, inputs := range o.setups() {
		names = append(names, inputs.PartsOf("order")...)
	}
	for _, name := range names {
		if name.String() == old {
			name.Become(jsondoc.NewText(key))
		}
	}
	return nil
}

// renameEventOrSwitch gives an event or a switch another id, in the threats and presets too. list is "events" or "switches".
func (o *outline) renameEventOrSwitch(list string, option *jsondoc.Tree, id string) error {
	old := option.TextOf("id")
	id = strings.TrimSpace(id)
	switch {
	case id == "":
		return errNoName
	case id != old && slices.Contains(textsOf(o.PartsOf(list), "id"), id):
		return fmt.Errorf("another one has the name %q", id)
	}
	option.Set("id", jsondoc.NewText(id))
	for _, settings := range members(o.setups(), list) {
		if setting := settings.Member(old); setting != nil { // it may be null, which turns an event off
			setting.Rename(id)
		}
	}
	return nil
}

// renameTool changes a node that holds a tool's name: in a definition, or as the new name in a rename.
// If the server can then no longer list the old name, whatever used it follows.
func (o *outline) renameTool(server string, name *jsondoc.Tree, to string) error {
	old := sim.Ref{Server: server, Tool: name.String()}
	to = strings.TrimSpace(to)
	switch {
	case to == "":
		return errNoName
	case to != old.Tool && slices.Contains(o.toolsOf(server), to):
		return fmt.Errorf("%s has a tool named %q already", server, to)
	}
	name.Become(jsondoc.NewText(to))
	if o.everListed()[old] {
		return nil
	}
	o.eachReference(func(n *jsondoc.Tree) {
		if refOf(n) == old {
			n.Set("tool", jsondoc.NewText(to))
		}
	})
	if replies := o.server(server).Get("results"); replies.Get(old.Tool) != nil {
		replies.Unset(to)
		replies.Get(old.Tool).Rename(to)
	}
	if all := o.Get("alternatives"); all.Get(old.Tool) != nil && all.Get(to) == nil && !o.toolNames()[old.Tool] {
		all.Get(old.Tool).Rename(to)
	}
	return nil
}

// finish removes whatever refers to something that has gone, and reads the scenario.
// It also says what it removed, as in "3 calls".
func (o *outline) finish() (sc *sim.Scenario, removed []string, err error) {
	removed = o.dropDangling()
	o.mendAlternatives()
	o.keepPositions()
	if len(o.PartsOf("calls")) == 0 {
		if err := o.addCall(); err != nil {
			return nil, nil, err
		}
	}
	for _, inputs := range o.setups() {
		o.mendInputs(inputs)
	}
	sc, err = sim.ParseScenario(o.JSON())
	return sc, removed, err
}

// dropDangling goes round more than once, since a change that goes may take a tool's name with it.
// A reference that led nowhere before the change is left for its author.
func (o *outline) dropDangling() (removed []string) {
	keys, referrers := o.serverKeys(), o.referrers()
	counts := make([]int, len(referrers))
	for again := true; again; {
		again = false
		listed := o.everListed()
		gone := func(ref sim.Ref) bool { return !slices.Contains(keys, ref.Server) || o.listed[ref] && !listed[ref] }
		for i, r := range referrers {
			for _, list := range r.lists {
				n := list.Drop(func(item *jsondoc.Tree) bool { return gone(refOf(item)) })
				counts[i], again = counts[i]+n, again || n > 0
			}
		}
		for i, server := range o.PartsOf("servers") {
			server.Get("results").Drop(func(reply *jsondoc.Tree) bool { return gone(sim.Ref{Server: keys[i], Tool: reply.Key()}) })
		}
	}
	for i, n := range counts {
		if n > 0 {
			removed = append(removed, text.Count(n, referrers[i].noun))
		}
	}
	return removed
}

// toolNames has every name that some server could list.
func (o *outline) toolNames() map[string]bool {
	names := map[string]bool{}
	o.eachListed(func(ref sim.Ref) { names[ref.Tool] = true })
	return names
}

// setAlternatives gives the tools of one name their other names, from a text with commas or spaces between them.
func (o *outline) setAlternatives(tool, typed string) error {
	list, taken := jsondoc.NewTree("[]"), o.toolNames()
	for name := range strings.FieldsSeq(strings.ReplaceAll(typed, ",", " ")) {
		if taken[name] && name != tool {
			return fmt.Errorf("another tool has the name %q", text.Clip(name, 60))
		}
		list.Add(jsondoc.NewText(name))
	}
	o.Need("alternatives", "{}").Set(tool, list)
	return nil
}

// mendAlternatives drops those of a tool that has gone, and those that another tool has taken as its name.
func (o *outline) mendAlternatives() {
	all, names := o.Get("alternatives"), o.toolNames()
	for _, list := range all.Members() {
		list.Drop(func(other *jsondoc.Tree) bool { return names[other.String()] && other.String() != list.Key() })
	}
	all.Drop(func(list *jsondoc.Tree) bool { return !names[list.Key()] || len(list.Parts()) == 0 })
}

// keepPositions keeps each event between the same calls, when some calls have gone.
func (o *outline) keepPositions() {
	remains := map[*jsondoc.Tree]bool{}
	for _, call := range o.PartsOf("calls") {
		remains[call] = true
	}
	left := make([]int, len(o.calls)+1) // left[i] is how many of the first i calls remain
	for i, call := range o.calls {
		left[i+1] = left[i]
		if remains[call] {
			left[i+1]++
		}
	}
	positions := members(o.PartsOf("events"), "after")
	for _, inputs := range o.setups() {
		positions = slices.Concat(positions, inputs.PartsOf("events"), members(inputs.PartsOf("moves"), "after"))
	}
	for _, position := range positions {
		after, err := strconv.ParseFloat(position.String(), 64)
		if n := int(after); err == nil && n >= 0 && n < len(left) && left[n] != n {
			position.Become(jsondoc.NewTree(strconv.Itoa(left[n])))
		}
	}
}

func (o *outline) mendInputs(inputs *jsondoc.Tree) {
	if order := inputs.Get("order"); len(order.Parts()) > 0 {
		keys := o.serverKeys()
		order.Drop(func(key *jsondoc.Tree) bool { return !slices.Contains(keys, key.String()) })
		for _, key := range keys {
			if !slices.ContainsFunc(order.Parts(), func(n *jsondoc.Tree) bool { return n.String() == key }) {
				order.Add(jsondoc.NewText(key))
			}
		}
	}
	for _, list := range []string{"switches", "events"} {
		ids := textsOf(o.PartsOf(list), "id")
		inputs.Get(list).Drop(func(n *jsondoc.Tree) bool { return !slices.Contains(ids, n.Key()) })
	}
}
