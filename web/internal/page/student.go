package page

import "github.com/toolmerge/toolmerge/internal/show/link"

// An Identity is what a student has said of themselves. Nothing proves it. The browser keeps the id, and never the name.
type Identity struct{ Name, ID string }

// A Student is who uses the page.
type Student struct {
	Identity
	// Awaited is the link that opens once they have given their id.
	Awaited string
}

// Identify keeps who the student is. On a class page with variants, the lessons and tasks then have their id's tool names.
func (p *Page) Identify(who Identity) {
	p.Student.Identity = who
	p.chooseVariant()
	p.Save()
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
	isWork := s.View == link.Lab && s.Task != "" || s.View == link.Lessons && s.Lesson != "" || s.View == link.HandIn
	if p.NeedsID() && isWork {
		p.Student.Awaited = fragment
		*s = p.Home
		s.View = link.Lessons
		p.Warn("Give your student id first.")
	}
}
