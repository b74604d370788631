package author

import (
	"errors"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A form gathers the fields of one drawing. Each field is made together with what changing it does, so an
// editor describes its form once: to draw it, and to find the field that a request names.
type form struct {
	// action is what every field sends.
	action  string
	refused refusal

	changes map[string]func(value string) error
	menus   []string
}

// A refusal is a value that a field could not take. It stays in the field, with the reason.
type refusal struct{ Name, Value, Why string }

// refuse explains why a field's value was not taken. It drops the error's place, since the user is looking at a form, not the text.
func refuse(r loop.Request, err error) refusal {
	if isTyping(r) && strings.TrimSpace(r.Value) == "" {
		return refusal{} // the user has only emptied the box, to type another value
	}
	why := err.Error()
	if at, ok := errors.AsType[*jsondoc.Error](err); ok {
		why = at.Message
		if path, rest, found := strings.Cut(why, ": "); found && !strings.Contains(path, " ") {
			why = rest
		}
	}
	return refusal{r.Name, r.Value, "Not changed: " + why + "."}
}

// apply does what the request's field is for. known is false if the form no longer has that field.
func (f *form) apply(r loop.Request) (known bool, err error) {
	if change := f.changes[r.Name]; change != nil {
		return true, change(r.Value)
	}
	return false, nil
}

// isTyping reports whether a request comes from a text box that the user has not left yet.
func isTyping(r loop.Request) bool { return r.Fields["typing"] != "" }

// A streak is a run of edits by one text box or menu. Each is made to the version from before the first,
// so a value that the field only passes through leaves no trace: half a name, the 1 of 1,200, or a kind that was tried.
type streak[Version any] struct {
	field string
	base  Version
}

// from gives the version that a request's edit is made to.
func (s *streak[Version]) from(r loop.Request, now func() Version) Version {
	if s.field != r.Name || s.field == "" {
		s.field, s.base = r.Name, now()
	}
	return s.base
}

// after ends the streak, unless the request came from a menu or from a text box that is still in use. It reports whether
// a refusal must undo the whole streak. It must for a text box, which then says "Not changed"; a menu keeps its last value.
func (s *streak[Version]) after(r loop.Request, f *form) (takesBack bool) {
	isMenu := slices.Contains(f.menus, r.Name)
	if !isMenu && !isTyping(r) {
		s.end()
	}
	return !isMenu
}

func (s *streak[Version]) end() { *s = streak[Version]{} }

// A formField is what all kinds of field have.
type formField struct {
	Name, Label, Help, Value string
	// Context goes before a text box's label for screen readers. A sighted user sees it elsewhere in the row.
	Context string
}

func (f *form) control(field formField, change func(string) error) ui.Control {
	if f.changes == nil {
		f.changes = map[string]func(string) error{}
	}
	f.changes[field.Name] = change
	c := ui.Control{Name: field.Name, Action: f.action, Label: field.Label, Help: field.Help, Value: field.Value}
	if f.refused.Name == c.Name {
		c.Problem = f.refused.Why
	}
	return c
}

// line is a one-line text box. A value with line breaks gets a text area instead, since a one-line box would drop them.
func (f *form) line(field formField, change func(string) error) templ.Component {
	return f.typed(field, change, strings.Contains(field.Value, "\n"))
}

// lines takes a paragraph.
func (f *form) lines(field formField, change func(string) error) templ.Component {
	return f.typed(field, change, true)
}

func (f *form) typed(field formField, change func(string) error, long bool) templ.Component {
	c := f.control(field, change)
	if c.Problem != "" {
		c.Value = f.refused.Value
	}
	return textBox(c, field.Context, long)
}

// menu takes one of the options.
func (f *form) menu(field formField, options []ui.Option, change func(string) error) templ.Component {
	c := f.control(field, change)
	c.Options, f.menus = options, append(f.menus, field.Name)
	return templ.Join(ui.Menu(c), problem(c))
}

// optionsOf are values that are their own labels.
func optionsOf(values []string) []ui.Option {
	options := make([]ui.Option, len(values))
	for i, value := range values {
		options[i] = ui.Option{Value: value, Label: text.Clip(value, 60)}
	}
	return options
}

// checkBox calls change with the box's new state.
func (f *form) checkBox(field formField, on bool, change func(on bool)) templ.Component {
	field.Value = text.OnOff(on)
	c := f.control(field, func(value string) error { change(value == "on"); return nil })
	return templ.Join(ui.Check(c), problem(c))
}

// button acts at once. A double click counts as one.
func (f *form) button(name, label string, act func() error) templ.Component {
	c := f.control(formField{Name: name, Label: label}, func(string) error { return act() })
	return templ.Join(button(c), problem(c))
}

// controlID is that of a field's element.
func controlID(name string) string { return ui.Control{Name: name}.ID() }
