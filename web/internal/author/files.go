package author

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A file is one that is meant for a shelf, though it may have a fault.
type file struct {
	name, text string
	shelf      *shelf
}

// importFiles opens scenarios, lessons and tasks.
func (w *work) importFiles(dropped []loop.File) {
	p := w.page
	var scenarios, others []file
	for _, f := range dropped {
		data := loop.Must(p.Read(f)) // the page has just read it, to learn its kind
		content := text.Decode(data)
		if s := w.shelfFor(data); s == &w.scenarios {
			scenarios = append(scenarios, file{f.Name, string(content), s})
		} else {
			others = append(others, file{f.Name, string(content), s})
		}
	}
	var notices []ui.Notice
	for _, f := range slices.Concat(scenarios, others) { // the others need their scenario
		switch {
		case len(f.text) > limit.ScenarioBytes:
			p.NotOpened(f.name, limit.ErrScenarioBytes.Error()) // it is too long to fix in an editor
		case !utf8.ValidString(f.text):
			p.NotOpened(f.name, "it is not UTF-8 text; save it as UTF-8")
		case f.shelf == &w.scenarios:
			w.openScenario(f)
		default:
			w.open(f)
		}
		notices = append(notices, p.Notices...)
	}
	if len(dropped) > 1 && !slices.ContainsFunc(notices, func(n ui.Notice) bool { return n.Tone != ui.Good }) {
		notices = []ui.Notice{{Tone: ui.Good, Text: "Opened " + text.Count(len(dropped), "file") + "."}}
	}
	p.Notices, p.Out.Arrived, p.Out.Push = notices, true, true
}

func (w *work) shelfFor(content []byte) *shelf {
	shelves := map[filekind.Kind]*shelf{filekind.Scenario: &w.scenarios, filekind.Lesson: &w.lessons, filekind.Task: &w.tasks}
	return shelves[filekind.Of(content)]
}

// openScenario opens a file in the lab. One with a fault opens in the editor, where it can be fixed.
func (w *work) openScenario(f file) {
	p, was := w.page, w.page.State
	d := draft{Title: f.name, Text: f.text, Key: fixtures.Default, From: fixtures.Default} // it has no scenario of its own yet
	p.Progress("Reading "+f.name, 0.1)
	sc, err := p.ReadScenario(f.text)
	if err != nil {
		w.edit(f.shelf, d)
		p.Tell(ui.Bad, f.name+" has a fault. You can fix it here.")
		return
	}
	d.Title, d.Key, d.From = titleOf(sc, f.name), link.Key(sc), link.Key(was.Scenario)
	p.GoTo(link.To(p.Adopt(sc), sc.Defaults()))
	f.shelf.load(f.shelf.add(d))
	w.publish() // lessons and tasks may have been waiting for it
	p.Tell(ui.Good, "Opened the scenario in "+f.name+".")
	if was.View == link.Editor || was.View == link.ClassPage {
		p.State.View = was.View
	}
}

// titleOf names a scenario's draft. One with neither a title nor an id gets the fallback, or all such would look alike.
func titleOf(sc *sim.Scenario, fallback string) string {
	if file := jsondoc.Value(sc.JSON()); file.Get("title").Text()+file.Get("id").Text() == "" {
		return fallback
	}
	return sc.Title
}

// open puts a lesson or a task in its editor. The students' edition has no such editor, and plays it.
func (w *work) open(f file) {
	p, s := w.page, f.shelf
	d, err := w.draftOf(s, f.text, "")
	d.Title = cmp.Or(d.Title, f.name)
	switch {
	case p.Students:
		if err := w.play(s, d); err != nil {
			p.NotOpened(f.name, err.Error())
			return
		}
	case err != nil:
		w.edit(s, d)
		p.Tell(ui.Bad, f.name+" has a fault. You can fix it here.")
		return
	case p.State.View == link.ClassPage:
		s.add(d)
	default:
		w.edit(s, d)
	}
	p.Tell(ui.Good, "Opened the "+s.editor.noun+" in "+f.name+".")
}

// draftOf makes a draft of a lesson's or a task's text, and says what is wrong with it.
func (w *work) draftOf(s *shelf, content, key string) (draft, error) {
	sum := sha256.Sum256([]byte(content))
	d := draft{Title: topValue(content, "title"), Text: content, From: hex.EncodeToString(sum[:6])}
	sc, err := w.scenarioOf(content, key)
	if err != nil {
		return d, err
	}
	d.Key = link.Key(sc)
	return d, w.check(s, content, sc)
}

// addFile keeps a lesson's or a task's text that was written for a scenario, and returns its draft.
func (w *work) addFile(s *shelf, content string, sc *sim.Scenario) draft {
	d, _ := w.draftOf(s, content, link.Key(sc)) // its editor tells of a fault
	return s.add(d)
}

// addClass makes drafts of the class page's own lessons and tasks, unless the user has drafts that began as those.
func (w *work) addClass() {
	p := w.page
	if w.hasClass || p.Students {
		return
	}
	w.hasClass = true
	add := func(s *shelf, files []string) {
		for _, content := range files {
			d, _ := w.draftOf(s, content, link.Key(p.Home.Scenario))
			if _, found := s.find(func(other draft) bool { return other.From == d.From }); !found {
				w.keepScenario(p.Home.Scenario)
				s.add(d)
			}
		}
	}
	add(&w.lessons, p.Class.Handout.Lessons)
	add(&w.tasks, p.Class.Handout.Tasks)
}

func (w *work) edit(s *shelf, d draft) {
	s.show()
	s.load(s.add(d))
}

// show goes to the shelf's editor.
func (s *shelf) show() {
	p := s.page
	next := link.To(p.State.Scenario, p.State.Inputs)
	next.View = s.editor.view
	p.GoTo(next)
}
