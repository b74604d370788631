package author

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// work is all of the user's drafts.
type work struct {
	scenarios, lessons, tasks shelf

	page         *page.Page
	lessonReader reader[*lesson.Lesson]
	taskReader   reader[*task.Task]
	// withdraw takes out of the course what the drafts last put there.
	withdraw []func()
	// hasClass is set once the class page's own lessons and tasks are among the drafts.
	hasClass bool
	// outdated maps the old key of each scenario that another tab has edited to the id of its draft.
	outdated map[string]int
}

func newWork(p *page.Page) *work {
	w := &work{page: p, outdated: map[string]int{}}
	w.scenarios.moved = w.changedElsewhere
	w.lessonReader.read, w.taskReader.read = lesson.Read, task.Read
	w.scenarios.store(p, "drafts", w.adoptScenarios)
	w.lessons.store(p, "lessonDrafts", w.publish)
	w.tasks.store(p, "taskDrafts", w.publish)
	p.On(w.editing())
	return w
}

// enter starts each visit to an editor. It also runs when another tab has saved, and arrived is then false.
func (w *work) enter() (arrived bool) {
	w.addClass()
	w.catchUp()
	return w.page.ByUser()
}

// inView is the shelf whose editor is open, or nil.
func (w *work) inView() *shelf {
	for _, s := range []*shelf{&w.scenarios, &w.lessons, &w.tasks} {
		if s.editor.view == w.page.State.View {
			return s
		}
	}
	return nil
}

// adoptScenarios makes the drafts' scenarios known to links.
func (w *work) adoptScenarios() {
	w.page.Drafted = nil
	for _, d := range w.scenarios.all() {
		w.page.Drafted = append(w.page.Drafted, d.Key)
		if _, unknown := w.page.Scenario(d.Key); unknown != nil {
			if sc, err := sim.ParseStored([]byte(d.goodText())); err == nil {
				w.page.Adopt(sc)
			}
		}
	}
}

// writtenScenarios lists the scenarios of the drafts.
func (w *work) writtenScenarios() (all []*sim.Scenario) {
	for _, d := range w.scenarios.all() {
		if sc, err := w.page.Scenario(d.Key); err == nil {
			all = append(all, sc)
		}
	}
	return all
}

// keepScenario makes a draft of a scenario that the page would not have after a reload.
func (w *work) keepScenario(sc *sim.Scenario) {
	if !link.IsBuiltIn(sc) && !slices.Contains(w.writtenScenarios(), sc) {
		w.scenarios.add(draftOfScenario(sc))
	}
}

// scenarioOf finds the scenario whose id a lesson's or a task's text gives. Several versions may have that id, so it
// prefers the one with the key, and then the page's.
func (w *work) scenarioOf(file, key string) (*sim.Scenario, error) {
	p, id := w.page, topValue(file, "scenario")
	written, _ := p.Scenario(key)
	builtIn, _ := link.Scenario(id, nil)
	for _, sc := range slices.Concat([]*sim.Scenario{written, p.State.Scenario, p.Home.Scenario, builtIn}, w.writtenScenarios()) {
		if sc != nil && (sc.ID == id || id == "") {
			return sc, nil
		}
	}
	root, _ := jsondoc.ParseAny([]byte(file), limit.Depth) // it has just given the id
	root.Object().Get("scenario").Fail("this page has no scenario %q; open its file too, or correct the name", text.Clip(id, 80))
	return nil, root.Err()
}

// A reader remembers the files that it has read, since that plays them through.
type reader[T any] struct {
	read  func([]byte, *sim.Scenario) (T, error)
	known map[[2]string]result[T]
}

type result[T any] struct {
	value T
	err   error
}

func (r *reader[T]) get(file string, sc *sim.Scenario) (T, error) {
	const most = 200 // each keystroke adds one
	key := [2]string{file, sc.SHA256}
	got, ok := r.known[key]
	if !ok {
		if r.known == nil || len(r.known) >= most {
			r.known = map[[2]string]result[T]{}
		}
		got.value, got.err = r.read([]byte(file), sc)
		r.known[key] = got
	}
	return got.value, got.err
}

func (r *reader[T]) withItsScenario(w *work, file, key string) (value T, err error) {
	sc, err := w.scenarioOf(file, key)
	if err != nil {
		return value, err
	}
	return r.get(file, sc)
}

// readLesson reads a lesson's text. key names the scenario that it was written for.
func (w *work) readLesson(file, key string) (*lesson.Lesson, error) {
	return w.lessonReader.withItsScenario(w, file, key)
}

// readTask reads a task's text. key names the scenario that it was written for.
func (w *work) readTask(file, key string) (*task.Task, error) {
	return w.taskReader.withItsScenario(w, file, key)
}

// check says why a lesson's or a task's text could not go on a class page about a scenario.
func (w *work) check(s *shelf, file string, sc *sim.Scenario) (err error) {
	if s == &w.lessons {
		_, err = w.lessonReader.get(file, sc)
	} else {
		_, err = w.taskReader.get(file, sc)
	}
	return err
}

// publish lists the drafts under Learn, where they can be tried and marked. It never replaces a class page's own lesson or task.
func (w *work) publish() {
	p := w.page
	for _, withdraw := range w.withdraw {
		withdraw()
	}
	w.withdraw, p.PrivateWork = nil, nil
	if p.Students {
		return // all file:// pages share one storage, so an author who tries this edition has their drafts in it
	}
	for _, d := range slices.Backward(w.lessons.all()) {
		l, err := w.readLesson(d.goodText(), d.Key)
		hasItsID := func(own *lesson.Lesson) bool { return own.ID == l.ID }
		if err == nil && !slices.ContainsFunc(p.Class.Lessons, hasItsID) && p.Course.Put(l) == nil {
			w.withdraw = append(w.withdraw, func() { p.Course.Remove(l.ID) })
			w.keepPrivate(d, l.ID, l.Tasks()...)
		}
	}
	for _, d := range slices.Backward(w.tasks.all()) {
		t, err := w.readTask(d.goodText(), d.Key)
		if err == nil && task.Find(p.Class.Tasks, t.ID) == nil && p.Course.PutTask(t) == nil {
			w.withdraw = append(w.withdraw, func() { p.Course.RemoveTask(t.ID) })
			w.keepPrivate(d, t.ID)
		}
	}
}

// keepPrivate keeps the progress in a private draft, and in the tasks that it holds, out of the storage too.
func (w *work) keepPrivate(d draft, id string, inside ...*task.Task) {
	if !d.Private {
		return
	}
	w.page.PrivateWork = append(w.page.PrivateWork, id)
	for _, t := range inside {
		w.page.PrivateWork = append(w.page.PrivateWork, t.ID)
	}
}

// try keeps the open lesson or task, and shows it as a student would see it.
func (w *work) try(s *shelf) {
	w.write(s, s.open.Text)
	if err := w.play(s, s.open); err != nil {
		w.page.Tell(ui.Bad, "The "+s.editor.noun+" cannot be tried yet: "+err.Error()+".")
	}
}

// handOut keeps the open lesson or task, and goes to the class page with its scenario.
func (w *work) handOut(s *shelf) {
	w.write(s, s.open.Text)
	sc, err := w.scenarioOf(s.open.goodText(), s.open.Key)
	if err != nil {
		sc = w.page.State.Scenario
	}
	w.page.GoTo(link.State{View: link.ClassPage, Scenario: sc, Inputs: sc.Defaults()})
}

func (w *work) play(s *shelf, d draft) error {
	p, fragment := w.page, ""
	back := ui.Link{Label: "Back to the editor", Href: page.MoveTo(p.State, s.editor.view)}
	if s == &w.lessons {
		l, err := w.readLesson(d.goodText(), d.Key)
		if err != nil {
			return err
		}
		if err := p.Course.Put(l); err != nil {
			return err
		}
		w.keepPrivate(d, l.ID, l.Tasks()...)
		fragment, p.Trial = page.LessonLink(p.State, l.ID, 1), page.Trial{Lesson: l.ID, Back: back}
	} else {
		t, err := w.readTask(d.goodText(), d.Key)
		if err != nil {
			return err
		}
		if err := p.Course.PutTask(t); err != nil {
			return err
		}
		w.keepPrivate(d, t.ID)
		fragment, p.Trial = "#task="+t.ID, page.Trial{Task: t.ID, Back: back}
	}
	p.Open(fragment)
	p.Out.Push = true
	return nil
}

// write takes a lesson's or a task's text after each change.
func (w *work) write(s *shelf, file string) {
	sc, err := w.scenarioOf(file, s.open.Key)
	if err == nil {
		err = w.check(s, file, sc)
	}
	if err == nil {
		s.open.Key = link.Key(sc)
		w.keepScenario(sc)
	}
	s.write(file, cmp.Or(topValue(file, "title"), s.open.Title), err != nil)
}
