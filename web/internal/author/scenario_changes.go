package author

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// eventsOrSwitches are the events or the switches. when makes the field that only one of the two has.
func (f *forms) eventsOrSwitches(key, noun, title, help string, when func(item) templ.Component) templ.Component {
	return f.list(item{Tree: f.doc.Tree}, list{
		key: key, noun: noun, title: title, help: help, first: "title",
		add: func() error { f.doc.addEventOrSwitch(key); return nil },
		summary: func(_ int, n *jsondoc.Tree) (string, string) {
			return cmp.Or(n.TextOf("title"), n.TextOf("id")), n.TextOf("description")
		},
		fields: func(option item) []templ.Component {
			return []templ.Component{
				f.lineFor(option, "title", ui.Capitalised(noun)+" title", ""),
				f.lineFor(option, "description", "What it does, for students", ""),
				f.line(option.field("id", "Its short name", "For links, and where there is little room."), func(to string) error {
					return f.doc.renameEventOrSwitch(key, option.Tree, to)
				}),
				when(option),
				f.list(option, list{
					key: "changes", noun: "change", title: "Changes", first: "kind", fields: f.changeFields, summary: summariseChange,
					add: func() error { f.doc.addChange(option.Tree); return nil },
				}),
			}
		},
	})
}

func (f *forms) onAtFirst(s item) templ.Component {
	return f.checkBox(s.field("default", "On at first", ""), s.TextOf("default") == "true", func(on bool) {
		s.Set("default", jsondoc.NewTree(strconv.FormatBool(on)))
	})
}

func (f *forms) position(event item) templ.Component {
	options := []ui.Option{{Label: "Only if it is turned on in the lab"}, {Value: "0", Label: "Before the first call"}}
	for i := range f.doc.PartsOf("calls") {
		options = append(options, ui.Option{Value: strconv.Itoa(i + 1), Label: "After call " + strconv.Itoa(i+1)})
	}
	return f.menu(event.field("after", "It happens", ""), options, func(after string) error {
		if isNumber(after) {
			event.Set("after", jsondoc.NewTree(after))
		} else {
			event.Unset("after")
		}
		return nil
	})
}

func summariseChange(_ int, change *jsondoc.Tree) (title, detail string) {
	title = change.TextOf("server") + " " + kindOfMove(sim.MoveKind(change.TextOf("kind")))
	subject := cmp.Or(change.TextOf("tool"), change.Get("definition").TextOf("name"), change.TextOf("name"))
	return title, subject + ui.When(change.Get("to") != nil, " → "+change.TextOf("to"))
}

// setAside remembers what was typed for a change under each kind that it has had, by the change's path and the kind.
type setAside map[[2]string]writtenChange

type writtenChange struct{ json, reply string }

// setKind brings back what was written for the change when it last had the kind.
func (f *forms) setKind(c item, kind sim.MoveKind) error {
	server := f.doc.server(c.TextOf("server"))
	if c.TextOf("kind") == string(kind) {
		return nil
	}
	f.aside[[2]string{c.path, c.TextOf("kind")}] = writtenChange{c.String(), server.Get("results").TextOf(introduced(c.Tree))}
	if err := f.doc.setKind(c.Tree, kind); err != nil {
		return err
	}
	earlier, found := f.aside[[2]string{c.path, string(kind)}]
	if !found {
		return nil
	}
	written := jsondoc.NewTree(earlier.json)
	for _, key := range []string{"definition", "to", "name"} {
		if value := written.Get(key); value != nil {
			c.Set(key, jsondoc.NewTree(value.JSON()))
		}
	}
	if tool := written.TextOf("tool"); slices.Contains(f.doc.toolsOf(c.TextOf("server")), tool) {
		c.Set("tool", jsondoc.NewText(tool))
	}
	giveReply(server, introduced(c.Tree), earlier.reply)
	return nil
}

func (f *forms) changeFields(c item) []templ.Component {
	var kinds []ui.Option
	for _, kind := range sim.MoveKinds() {
		if !kind.ByOperator() {
			kinds = append(kinds, ui.Option{Value: string(kind), Label: "A server " + kindOfMove(kind)})
		}
	}
	server, definition := c.TextOf("server"), item{c.Get("definition"), c.path + "definition/"}
	fields := []templ.Component{
		f.menu(c.field("kind", "What happens", ""), kinds, func(to string) error { return f.setKind(c, sim.MoveKind(to)) }),
	}
	if c.Get("tool") != nil {
		fields = append(fields, f.target(c, "Server"))
	} else {
		fields = append(fields, f.menu(c.field("server", "Server", ""), optionsOf(f.doc.serverKeys()), func(to string) error {
			return f.doc.pointAt(c.Tree, to)
		}))
	}
	switch sim.MoveKind(c.TextOf("kind")) {
	case sim.MoveAdd:
		return append(fields, f.toolFields(server, definition)...)
	case sim.MoveRename:
		return append(fields, f.line(c.field("to", "New name", ""), func(to string) error { return f.doc.renameTool(server, c.Get("to"), to) }))
	case sim.MoveRedefine:
		return append(fields, f.linesFor(definition, "description", "New description", ""))
	case sim.MoveIdentify:
		return append(fields, f.lineFor(c, "name", "The name that it claims", ""))
	default:
		return fields
	}
}
