package author

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// An editor is what a view adds to the editing that all drafts share.
type editor struct {
	view                     link.View
	noun, heading, textLabel string
	// loaded follows any change of the open draft that did not come from the keyboard.
	loaded func()
	// edit takes the whole text after each keystroke.
	edit func(text string)
	// start loads a draft that is not kept yet. from is the value of one of a sheet's starts, or "".
	start func(from string)
	// afterDiscard says what to start from once a draft has been discarded. It may be nil.
	afterDiscard func(draft) string
}

// editing has the actions that all editors share. Each goes to the shelf that is in view.
func (w *work) editing() loop.Actions {
	actions := loop.Actions{}
	for name, act := range map[string]func(*shelf, string){
		"edit":           func(s *shelf, text string) { w.page.Notices, s.showText = nil, true; s.editor.edit(text) },
		"draft-tab":      func(s *shelf, tab string) { s.showText = tab == textTab; s.refill() },
		"new-draft":      (*shelf).start,
		"choose-draft":   (*shelf).choose,
		"download-draft": (*shelf).download,
		"try-draft":      func(s *shelf, _ string) { w.try(s) },
		"hand-out-draft": func(s *shelf, _ string) { w.handOut(s) },
		"discard-draft":  func(s *shelf, _ string) { w.askOrDiscard(s) },
		"discard-anyway": func(s *shelf, _ string) { s.discard() },
	} {
		actions[name] = func(r loop.Request) {
			if s := w.inView(); s != nil {
				act(s, r.Value)
			}
		}
	}
	return actions
}

func (s *shelf) start(from string) {
	s.showText, s.page.Notices = false, nil
	s.editor.start(from)
}

// choose takes a draft's id, or else something to start from.
func (s *shelf) choose(value string) {
	d, found := s.find(func(d draft) bool { return strconv.Itoa(d.ID) == value })
	if !found {
		s.start(value)
		return
	}
	s.page.Notices = nil
	s.load(s.put(d)) // as the latest, it is the one that a reload opens
}

func (s *shelf) download(string) {
	name := report.PlainName(cmp.Or(topValue(s.open.goodText(), "id"), s.editor.noun))
	s.page.Download(name+ui.Either(s.open.isJSON(), ".json", ".yaml"), []byte(s.open.Text))
}

// askOrDiscard asks first if the draft is a scenario that lessons or tasks need.
func (w *work) askOrDiscard(s *shelf) {
	var needing []string
	if s == &w.scenarios {
		for _, d := range w.onlyAbout(s.open) {
			if d.ID != 0 {
				needing = append(needing, "your "+d.String())
			}
		}
	}
	if needing == nil {
		s.discard()
		return
	}
	need := ui.Capitalised(text.List(needing)) + text.Pick(len(needing), " needs", " need")
	w.page.Notices = []ui.Notice{{
		Tone: ui.Warn, Passing: true, Offer: ui.Offer{Label: "Discard anyway", Action: "discard-anyway"},
		Text: need + " “" + s.open.Title + "”, and cannot be used without it.",
	}}
	w.page.Out.Focus = "offer"
}

func (s *shelf) discard() {
	p, gone, from := s.page, s.open, ""
	s.remove(gone.ID)
	s.save()
	if s.editor.afterDiscard != nil {
		from = s.editor.afterDiscard(gone)
	}
	s.start(from)
	p.Undoable("Discarded “"+cmp.Or(gone.Title, s.editor.noun)+"”.", func() {
		gone.ID = 0
		s.show()
		s.load(s.put(gone))
	})
	p.Out.Focus = "heading"
}

// offerUndo tells of a change, with a button that brings the draft back as it was.
func (s *shelf) offerUndo(what string, before draft) {
	before.ID = s.open.ID
	s.page.Undoable(what, func() {
		s.editor.edit(before.Text)
		s.load(s.open)
	})
}

// An editorSheet is one drawing of an editor.
type editorSheet struct {
	// main has the buttons that lead on from the editor.
	main templ.Component
	// starts are further things to start from, for the menu of drafts.
	starts []ui.Option
	// forms is nil for an editor that has only the text.
	forms templ.Component
	side  templ.Component
	// fault is the first in the text. summary describes the last version that had none, if there was one.
	fault    error
	summary  string
	warnings []error
}

const textTab = "Text"

// draw shows the open draft. The forms cannot show one that has a fault.
func (s *shelf) draw(sheet editorSheet) templ.Component {
	if sheet.forms == nil || sheet.fault != nil {
		s.showText = true
	}
	return editorPage(s, sheet)
}

func (s *shelf) menu(starts []ui.Option) ui.Control {
	c := ui.Control{Name: "draft", Action: "choose-draft", Label: "Your " + s.editor.noun + "s", Value: strconv.Itoa(s.open.ID)}
	if s.open.ID == 0 {
		c.Options = []ui.Option{{Value: "0", Label: s.open.Title + " (unchanged)"}}
	}
	for _, d := range s.inOrder() {
		c.Options = append(c.Options, ui.Option{Value: strconv.Itoa(d.ID), Label: d.Title})
	}
	c.Options = append(c.Options, starts...)
	return c
}

// inOrder lists the drafts as they were made. Those with the same title are numbered.
func (s *shelf) inOrder() (all []draft) {
	var ids []int
	for _, d := range s.drafts {
		ids = append(ids, d.ID)
	}
	slices.Sort(ids)
	seen := map[string]int{}
	for _, id := range ids {
		d, _ := s.withID(id)
		seen[d.Title]++
		d.Title = cmp.Or(d.Title, "No title") + ui.When(seen[d.Title] > 1, " ("+strconv.Itoa(seen[d.Title])+")")
		all = append(all, d)
	}
	return all
}

// unkept says why the open draft would not survive a reload, or is "".
func (s *shelf) unkept() string {
	switch {
	case s.readyToKeep(s.open).Private:
		return "This is about your own tools, so the browser does not keep it. Before you leave, download it and any scenario that it needs."
	case s.open.ID == 0:
		return ""
	case slices.Contains(s.stored.leftOut, s.open.ID):
		return "This text is too large for the browser to keep. Download it before you leave."
	case s.isUnkept(s.open):
		return "The browser did not keep this text, because its storage is full or turned off. Download it before you leave."
	}
	return ""
}

// lineOf gives the place of a fault or a warning, and the text there. It is 0 if there is none to go to.
func (s *shelf) lineOf(err error) (n int, content string) {
	if place, ok := errors.AsType[*jsondoc.Error](err); ok && s.showText {
		for line := range strings.Lines(s.open.Text) {
			n++
			if n == place.Line {
				return n, text.Clip(strings.TrimSpace(line), 160)
			}
		}
	}
	return 0, ""
}
