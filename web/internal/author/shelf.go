package author

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/page"
)

// A draft is a file's text as the user wrote it, comments and faults included.
type draft struct {
	// ID is 0 until the draft is kept.
	ID    int    `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
	// LastGood is the text before it had a fault, if it has one.
	LastGood string `json:"lastGood,omitempty"`
	// Key names the scenario that the text last gave, or that it is about.
	Key string `json:"key"`
	// From names what the user began with: a scenario's key, or the hash of a lesson or a task.
	From string `json:"from"`
	// Private is set for a draft that was begun on the user's own tools, from a scan. The browser does not store it.
	Private bool `json:"private,omitempty"`
}

const mostTitle = 60

func (d draft) isJSON() bool { return strings.HasPrefix(strings.TrimSpace(d.Text), "{") }

// goodText is the last text that had no fault, or else the only one.
func (d draft) goodText() string { return cmp.Or(d.LastGood, d.Text) }

// A shelf has the drafts of one kind, with the latest first, and the state of their editor. Only the user removes one.
type shelf struct {
	// open is the one in the editor.
	open draft
	// showText chooses the text over the forms.
	showText bool

	page   *page.Page
	editor editor
	drafts []draft
	stored stored
	field  loadedText
	// changed follows each change of the drafts. moved, which may be nil, tells of one that another tab gave a new key.
	changed func()
	moved   func(was, now draft)
}

// A loadedText is what the text field held before any typing. Raising n redraws the field, which discards what was typed.
type loadedText struct {
	n           int
	label, text string
}

func (t loadedText) id() string { return "text-" + strconv.Itoa(t.n) }

// topValue reads a key at the top of a file, which need not be a valid one.
func topValue(file, key string) string {
	root, _ := jsondoc.ParseAny([]byte(file), limit.Depth)
	value := jsondoc.Value(root.Raw()).Get(key)
	return cmp.Or(value.Text(), string(value))
}

// all lists the drafts.
func (s *shelf) all() []draft { return slices.Clone(s.drafts) }

// find gives the latest draft that fits.
func (s *shelf) find(fits func(draft) bool) (draft, bool) {
	for _, d := range s.drafts {
		if fits(d) {
			return d, true
		}
	}
	return draft{}, false
}

func (s *shelf) withID(id int) (draft, bool) {
	return s.find(func(d draft) bool { return d.ID == id })
}

// valuesOf reads one top-level key of every draft.
func (s *shelf) valuesOf(key string) (names []string) {
	for _, d := range s.drafts {
		names = append(names, topValue(d.goodText(), key))
	}
	return names
}

func (s *shelf) nextID() (id int) {
	for _, d := range s.drafts {
		id = max(id, d.ID)
	}
	return id + 1
}

// load puts a draft in the editor.
func (s *shelf) load(d draft) {
	s.open = d
	s.refill()
	s.hold()
	s.editor.loaded()
}

// refill makes the fields show the open draft, whatever has been typed in them.
func (s *shelf) refill() { s.field = loadedText{s.field.n + 1, s.editor.textLabel, s.open.Text} }

// write changes the open draft's text, and keeps it. The title changes only if the text has no fault.
func (s *shelf) write(file, title string, faulty bool) {
	d := &s.open
	if faulty {
		d.LastGood = d.goodText()
	} else {
		d.LastGood, d.Title = "", title
	}
	d.Text = file
	s.keep()
}

func (s *shelf) keep() {
	s.open = s.readyToKeep(s.open)
	s.put(s.open)
}

func (s *shelf) readyToKeep(d draft) draft {
	if d.ID == 0 {
		d.ID, d.Private = s.nextID(), d.Private || s.page.IsPrivate(d.Key)
	}
	d.Title = text.Clip(d.Title, mostTitle)
	return d
}

// add keeps a draft, unless one has the same text already. It returns the one that is kept.
func (s *shelf) add(d draft) draft {
	if same, found := s.find(func(other draft) bool { return other.Text == d.Text }); found {
		d.ID, d.From, d.Private = same.ID, same.From, same.Private
	}
	return s.put(d)
}

func (s *shelf) put(d draft) draft {
	d = s.readyToKeep(d)
	s.remove(d.ID)
	s.drafts = slices.Insert(s.drafts, 0, d)
	s.save()
	return d
}

// replace changes a draft where it stands. It is stored with the page's next save.
func (s *shelf) replace(d draft) {
	if i := slices.IndexFunc(s.drafts, func(other draft) bool { return other.ID == d.ID }); i >= 0 {
		s.drafts[i] = d
	}
	if s.open.ID == d.ID {
		s.open = d
		s.refill()
	}
	s.pack()
}

func (s *shelf) remove(id int) {
	s.drafts = slices.DeleteFunc(s.drafts, func(d draft) bool { return d.ID == id })
}

func (s *shelf) save() {
	s.pack()
	s.page.Save()
	s.changed()
}
