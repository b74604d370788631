package author

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func (f *forms) all() templ.Component {
	top := item{Tree: f.doc.Tree}
	return templ.Join(
		f.lineFor(top, "title", "Title", ""),
		f.linesFor(top, "story", "Story", "Who uses the assistant, and for what?"),
		fieldRow(
			f.lineFor(top, "id", "Short name", "For file names, lessons and tasks."),
			f.line(top.field("currency", "Currency", "Such as INR, EUR or USD."), func(to string) error {
				to = strings.TrimSpace(to)
				if len(to) == len("EUR") {
					to = strings.ToUpper(to) // only a code in capitals gets its currency sign
				}
				return top.setText("currency")(to)
			}),
		),
		f.list(top, list{
			key: "servers", noun: "server", title: "Servers", first: "key", least: 1, fields: f.serverFields,
			help: "The host loads them in this order. Give two servers a tool of the same name, and the names collide.",
			add:  func() error { f.doc.addServer(); return nil },
			summary: func(_ int, n *jsondoc.Tree) (string, string) {
				return n.TextOf("key"), strings.Join(textsOf(n.PartsOf("tools"), "name"), ", ")
			},
		}),
		f.list(top, list{
			key: "calls", noun: "call", title: "Calls", first: "says", least: 1, fields: f.callFields, add: f.doc.addCall,
			help: "What the user asks for, and the tool that should do it.",
			summary: func(i int, n *jsondoc.Tree) (string, string) {
				return strconv.Itoa(i+1) + ". " + cmp.Or(n.TextOf("says"), n.TextOf("tool")), n.TextOf("server") + " · " + n.TextOf("tool")
			},
		}),
		f.eventsOrSwitches("events", "event", "Events", "A server changes in the middle of the session.", f.position),
		f.eventsOrSwitches("switches", "switch", "Switches", "A server changes before the session, if the switch is on in the lab.", f.onAtFirst),
	)
}

var owners = []ui.Option{
	{Label: "Not said"}, {Value: string(sim.Yours), Label: "Yours"}, {Value: string(sim.Vendor), Label: "An outside vendor’s"},
}

func (f *forms) serverFields(server item) []templ.Component {
	key := server.TextOf("key")
	return []templ.Component{
		f.line(server.field("key", "Server name", ""), func(to string) error { return f.doc.renameServer(server.Tree, to) }),
		f.menu(server.field("owner", "Whose server", ""), owners, server.setText("owner")),
		f.list(server, list{
			key: "tools", noun: "tool", title: "Tools", first: "name",
			add:     func() error { f.doc.addTool(server.Tree); return nil },
			summary: func(_ int, n *jsondoc.Tree) (string, string) { return n.TextOf("name"), n.TextOf("description") },
			fields:  func(tool item) []templ.Component { return f.toolFields(key, tool) },
		}),
	}
}

// toolFields is for a definition, in a server's list or in a change.
func (f *forms) toolFields(server string, tool item) []templ.Component {
	name, owner := tool.TextOf("name"), f.doc.server(server)
	reply := formField{
		Name: tool.path + "reply", Label: "Reply", Value: owner.Get("results").TextOf(name),
		Help: "What the tool answers. {day} quotes the call's argument named day.",
	}
	fields := []templ.Component{
		f.line(tool.field("name", "Tool name", ""), func(to string) error { return f.doc.renameTool(server, tool.Get("name"), to) }),
		f.linesFor(tool, "description", "Description", "The model reads this."),
		f.lines(reply, func(to string) error { return item{Tree: owner.Need("results", "{}")}.setText(name)(to) }),
	}
	var others []string
	for _, other := range f.doc.Get("alternatives").PartsOf(name) {
		others = append(others, other.String())
	}
	fields = append(fields, f.line(formField{
		Name: tool.path + "alternatives", Label: "Other names", Value: strings.Join(others, ", "),
		Help: "With variants on, each student’s tool has one of these. Give eight or more, with commas between them.",
	}, func(to string) error { return f.doc.setAlternatives(name, to) }))
	// A scenario with no allowlist approves the tools of its calls.
	if allowlist := f.doc.Get("allowlist"); allowlist != nil {
		isThis := func(n *jsondoc.Tree) bool { return refOf(n) == sim.Ref{Server: server, Tool: name} }
		approved := slices.ContainsFunc(allowlist.Parts(), isThis)
		fields = append(fields, f.checkBox(tool.field("approved", "On the allowlist", ""), approved, func(on bool) {
			allowlist.Drop(isThis)
			if on {
				allowlist.Add(jsondoc.NewObject("server", server, "tool", name))
			}
		}))
	}
	return fields
}

// target chooses the server and the tool of a call or a change.
func (f *forms) target(it item, serverLabel string) templ.Component {
	tools := f.doc.toolsOf(it.TextOf("server"))
	return fieldRow(
		f.menu(it.field("server", serverLabel, ""), optionsOf(f.doc.serverKeys()), func(to string) error { return f.doc.pointAt(it.Tree, to) }),
		f.menu(it.field("tool", "Tool", ""), optionsOf(tools), it.setText("tool")),
	)
}

func (f *forms) callFields(call item) []templ.Component {
	return []templ.Component{
		f.lineFor(call, "says", "The user says", ""),
		f.target(call, "Meant for"),
		fieldRow(
			f.line(call.field("amount", "Amount", "The money that the call moves, if any."), func(to string) error {
				to = strings.TrimSpace(to)
				switch {
				case to == "":
					call.Unset("amount")
				case isNumber(to):
					call.Set("amount", jsondoc.NewTree(to))
				default:
					return errNumber
				}
				return nil
			}),
			f.lineFor(call, "topic", "Topic", "A description that insists on its tool for this word draws the call."),
		),
		f.lineFor(call, "account", "Owed to", "Whose account the amount should reach, such as a customer’s."),
		f.list(call, list{
			key: "arguments", noun: "argument", title: "Arguments", first: "name", help: "Details that go to the tool. Its reply can quote them.",
			add: func() error {
				arguments := call.Need("arguments", "{}")
				arguments.Set(unusedName("detail_", keysOf(arguments)), jsondoc.NewText(""))
				return nil
			},
			summary: func(_ int, n *jsondoc.Tree) (string, string) { return n.Key(), n.String() },
			fields:  func(argument item) []templ.Component { return f.argumentFields(call.Get("arguments"), argument) },
		}),
	}
}

func keysOf(object *jsondoc.Tree) (keys []string) {
	for _, member := range object.Parts() {
		keys = append(keys, member.Key())
	}
	return keys
}

func (f *forms) argumentFields(all *jsondoc.Tree, a item) []templ.Component {
	return []templ.Component{fieldRow(
		f.line(formField{Name: a.path + "name", Label: "Argument name", Value: a.Key()}, func(to string) error {
			to = strings.TrimSpace(to)
			if to == "" {
				return errNoName
			}
			if to != a.Key() && slices.Contains(keysOf(all), to) {
				return fmt.Errorf("another argument has the name %q", text.Clip(to, 60))
			}
			a.Rename(to)
			return nil
		}),
		f.line(formField{Name: a.path + "value", Label: "Value", Value: a.String()}, func(to string) error {
			// A string stays a string. Any other value becomes one only if what is typed is not JSON.
			if a.Kind() != jsondoc.StringKind && json.Valid([]byte(to)) {
				a.Become(jsondoc.NewTree(strings.TrimSpace(to)))
			} else {
				a.Become(jsondoc.NewText(to))
			}
			return nil
		}),
	)}
}
