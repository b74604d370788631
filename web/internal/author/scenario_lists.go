package author

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// forms are one drawing of the scenario's forms. A field's name is its path in the file.
type forms struct {
	form
	doc *outline
	// An edit may set these: the item that is open, the field to focus, and what it did, in words, if that can be undone.
	open, focus, did string
	aside            setAside
}

func (v *scenarioEditor) forms(sc *sim.Scenario) *forms {
	return &forms{form: form{action: "scenario-field", refused: v.refused}, doc: outlineOf(sc), open: v.open, aside: v.aside}
}

func isWithin(path, outer string) bool { return strings.HasPrefix(path+"/", outer+"/") }

func parent(path string) string { return path[:max(strings.LastIndexByte(path, '/'), 0)] }

// An item is a node with its path, which ends in a slash unless it is the scenario's.
type item struct {
	*jsondoc.Tree
	path string
}

func (it item) field(key, label, help string) formField {
	return formField{Name: it.path + key, Label: label, Help: help, Value: it.TextOf(key)}
}

// setText leaves out a key that has no text.
func (it item) setText(key string) func(string) error {
	return func(value string) error {
		if value != "" {
			it.Set(key, jsondoc.NewText(value))
		} else if it.TextOf(key) != "" {
			it.Unset(key)
		}
		return nil
	}
}

func (f *forms) lineFor(it item, key, label, help string) templ.Component {
	return f.line(it.field(key, label, help), it.setText(key))
}

func (f *forms) linesFor(it item, key, label, help string) templ.Component {
	return f.lines(it.field(key, label, help), it.setText(key))
}

// A list is a part of the file that has items. Only the open one has its fields made.
type list struct {
	key, noun, title, help string
	// first is the key of the field that a new item starts in.
	first string
	// least is how many items it must keep.
	least   int
	add     func() error
	summary func(i int, n *jsondoc.Tree) (title, detail string)
	fields  func(item) []templ.Component
}

// mostItems keeps the forms of a very large scenario quick.
const mostItems = 200

func (f *forms) list(owner item, l list) templ.Component {
	path, nodes := owner.path+l.key, owner.PartsOf(l.key)
	at := func(i int) string { return path + "/" + strconv.Itoa(i) }
	var rows []templ.Component
	for i, n := range nodes {
		isOpen := isWithin(f.open, at(i))
		if i >= mostItems && !isOpen {
			continue
		}
		title, detail := l.summary(i, n)
		var parts, buttons []templ.Component
		if isOpen && i > 0 {
			buttons = append(buttons, f.button(at(i)+"/up", "Move this "+l.noun+" up", func() error {
				owner.Get(l.key).Swap(i-1, i)
				clear(f.aside)
				f.open, f.focus = at(i-1), controlID(at(i-1))
				return nil
			}))
		}
		if isOpen && len(nodes) > l.least {
			buttons = append(buttons, f.button(at(i)+"/remove", "Remove this "+l.noun, func() error {
				owner.Get(l.key).Drop(func(other *jsondoc.Tree) bool { return other == n })
				clear(f.aside)
				f.open, f.focus, f.did = parent(path), controlID(path), "Removed the "+l.noun+" “"+text.Clip(title, 60)+"”."
				return nil
			}))
		}
		if isOpen {
			parts = slices.Concat(l.fields(item{n, at(i) + "/"}), []templ.Component{fieldRow(buttons...)})
		}
		rows = append(rows, listItem("scenario-item", at(i), text.Clip(title, 60), text.Clip(detail, 80), parts...))
	}
	if len(nodes) > mostItems {
		rows = append(rows, note("The forms show the first "+strconv.Itoa(mostItems)+". Edit the others under Text."))
	}
	article := "a" + ui.When(strings.ContainsAny(l.noun[:1], "aeiou"), "n")
	return fieldGroup(l.title, l.help, append(rows, f.button(path, "Add "+article+" "+l.noun, func() error {
		f.open = at(len(nodes))
		f.focus = controlID(f.open + "/" + l.first)
		return l.add()
	}))...)
}
