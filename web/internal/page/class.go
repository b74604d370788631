package page

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// OpenClassPage opens the page on an instructor's scenario, and adds their lessons and tasks.
func (p *Page) OpenClassPage(handout string) {
	// Whoever wrote the page has checked these.
	p.Class = loop.Must(loop.Must(classpage.ParseHandout(handout)).Open(p.Course))
	p.Students = p.Class.Handout.Students
	if sc := p.Class.Scenario; sc != nil {
		p.Home = link.To(p.Adopt(sc), sc.Defaults())
		p.State = p.Home
	}
}

// A Trial has the id of a lesson or of a task, and the link back to its editor.
type Trial struct {
	Lesson, Task string
	Back         ui.Link
}

var notForStudents = []link.View{link.Guide, link.Servers, link.OpenAPI, link.TaskEditor, link.LessonEditor, link.ClassPage, link.Marking}

// keepToEdition turns a link away from a view that the students' edition does not have.
func (p navigation) keepToEdition() {
	if p.Students && slices.Contains(notForStudents, p.State.View) {
		p.Warn("“" + p.view().Name + "” is not in this edition of the page. This is the lab.")
		p.State.View = link.Lab
	}
}
