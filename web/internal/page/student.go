package page

import (
	"maps"
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// An Identity is what a student has said of themselves. Nothing proves it. The browser keeps the id, and never the name.
type Identity struct{ Name, ID string }

// A Student is who uses the page.
type Student struct {
	Identity
	Work
	// Awaited is the link that opens once they have given their id.
	Awaited string
	// others has the work of the other ids that this browser has had, by [text.StudentID].
	others map[string]Work
	// unstored is the progress in the lessons and tasks of [Page.PrivateWork].
	unstored Work
	// storedID is the id as the browser keeps it, where another tab may change it.
	storedID string
}

// Work is one student's progress, on every page that shares the browser's storage.
type Work struct {
	Lessons lesson.Progress       `json:"progress,omitempty"`
	Tasks   map[string]TaskRecord `json:"tasks,omitempty"`
}

// IsEmpty reports whether nothing has been begun.
func (w Work) IsEmpty() bool { return len(w.Lessons)+len(w.Tasks) == 0 }

// With is a copy of the work, filled in from more. Its own answers and its solved tasks stand.
func (w Work) With(more Work) Work {
	both := Work{w.Lessons.With(more.Lessons), map[string]TaskRecord{}}
	maps.Copy(both.Tasks, w.Tasks)
	for key, r := range more.Tasks {
		if own, found := w.Tasks[key]; !found || r.Solved && !own.Solved {
			both.Tasks[key] = r
		}
	}
	return both
}

// WorkOn is where the progress in a lesson or a task is kept. Its maps are never nil.
func (p *Page) WorkOn(id string) Work {
	w := &p.Student.Work
	if slices.Contains(p.PrivateWork, id) {
		w = &p.Student.unstored
	}
	if w.Lessons == nil || w.Tasks == nil {
		*w = w.With(Work{})
	}
	return *w
}

// WorkAsText changes whenever the student's work does, whether that is stored or not.
func (s *Student) WorkAsText() string { return loop.Encode([]Work{s.Work, s.unstored}) }

// IsAnother reports whether the student has given an id, and this is a different one.
func (s *Student) IsAnother(id string) bool {
	return s.ID != "" && text.StudentID(s.ID) != text.StudentID(id)
}

// Identify keeps who the student is. The work of the id before is put aside, and work done with no id goes to this one.
// On a class page with variants, the lessons and tasks then have the id's tool names.
func (p *Page) Identify(who Identity) {
	s, others := &p.Student, map[string]Work{}
	maps.Copy(others, s.others) // KeepStudent needs the old map
	if s.IsAnother(who.ID) {
		if !s.IsEmpty() {
			others[text.StudentID(s.ID)] = s.Work
		}
		s.Work, p.Signature = Work{}, sim.Signature{}
		p.forgetSetup()
	}
	s.Work = others[text.StudentID(who.ID)].With(s.Work)
	delete(others, text.StudentID(who.ID))
	s.Identity, s.storedID, s.others = who, who.ID, others
	migrateWork(s.Work, p.Course.Original())
	p.chooseVariant()
	p.Save()
}

// forgetSetup gives the lab its first set-up again. The one in it may be the last student's variant, or their solution.
func (p *Page) forgetSetup() {
	s := &p.State
	s.Scenario, s.Inputs, s.Other, s.At = p.Home.Scenario, p.Home.Inputs, nil, link.Position{}
}

// KeepStudent returns a function that brings back the student and their work as they are now.
func (p *Page) KeepStudent() (undo func()) {
	was := p.Student
	was.Work, was.unstored = was.With(Work{}), was.unstored.With(Work{})
	return func() {
		p.Student = was
		p.chooseVariant()
		p.Save()
	}
}

func (p *Page) loadedID() {
	s := &p.Student
	if s.IsAnother(s.storedID) {
		s.Name, p.Signature = "", sim.Signature{}
	}
	s.ID = s.storedID
	p.chooseVariant()
}

func (p *Page) chooseVariant() {
	if p.Class.Handout.Variants {
		p.Course.SetStudent(p.Student.ID)
	}
}

// NeedsID reports whether no lesson or task can open until the student has given their id.
func (p *Page) NeedsID() bool { return p.Class.Handout.Variants && p.Student.ID == "" }

// askForID sends a link to a lesson, a task or the hand-in to the list of lessons, which asks for the student's id first.
func (p navigation) askForID(fragment string) {
	s := &p.State
	p.Student.Awaited = ""
	if p.NeedsID() && isWork(*s) {
		p.Student.Awaited = fragment
		*s = p.Home
		s.View = link.Lessons
		p.Warn("Give your student id first.")
	}
}

// isWork reports whether what a student does there is recorded under their id.
func isWork(s link.State) bool {
	return s.View == link.Lab && s.Task != "" || s.View == link.Lessons && s.Lesson != "" || s.View == link.HandIn
}

// followOtherTab takes what another tab has saved. If that changed the student, this tab
// leaves the open work, so that its next answer does not go to the wrong id unseen.
func (p navigation) followOtherTab(r loop.Request) {
	was := p.Student
	p.load(r.Value)
	idChanged := was.IsAnother(p.Student.ID)
	if idChanged && isWork(p.State) {
		p.Open(LessonLink(p.Home, "", 0))
		p.Warn("Another tab has changed the student id. To go on as " + text.Clip(was.ID, 60) + ", give that id again.")
		return
	}
	if idChanged && p.State.Scenario.Student == text.StudentID(was.ID) {
		p.forgetSetup()
	}
	p.enter()
}
