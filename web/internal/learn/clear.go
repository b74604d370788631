package learn

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func (v *view) noteAssigned() {
	v.assigned = append(v.assigned, v.page.Class.Handout.BuiltIn...)
	slices.Sort(v.assigned)
	v.assigned = slices.Compact(v.assigned)
}

// clearProgress clears what this id did on this page. Every page lists the built-in work, so it spares what only another has set.
func (v *view) clearProgress(loop.Request) {
	p, steps := v.page, v.page.Course.Set()
	id, undo, before, spared := p.Student.ID, p.KeepStudent(), p.Student.WorkAsText(), false
	for _, s := range p.Course.Unset() {
		if !slices.Contains(v.assigned, s.ID()) {
			steps = append(steps, s)
		} else if v.row(s).status != "" {
			spared = true
		}
	}
	for _, s := range steps {
		v.forget(s)
	}
	if p.Student.IsEmpty() {
		p.Identify(page.Identity{}) // somebody else may use this browser next
	}
	p.Save()
	kept := ui.When(spared, " Work that another class page set is kept.")
	if id != p.Student.ID || before != p.Student.WorkAsText() {
		p.Undoable(ui.Either(id == "", "Your progress", "The progress of "+text.Clip(id, 60))+" on this page is cleared."+kept, undo)
	} else if len(p.Notices) == 0 { // a second click must not take Undo away
		p.Tell(ui.Good, "There is no progress to clear."+kept)
	}
}

func (v *view) forget(s lesson.Step) {
	if s.Task != nil {
		v.tasks.Forget(s.Task)
		return
	}
	v.progress(s.Lesson).Forget(s.Lesson)
	for _, t := range s.Lesson.Tasks() {
		v.tasks.Forget(t)
	}
}
