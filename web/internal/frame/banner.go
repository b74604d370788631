package frame

import (
	"cmp"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// titles are the views' names.
var titles = map[link.View]string{
	link.Lab: "Lab", link.Lessons: "Lessons", link.Compare: "Compare", link.Servers: "Your servers", link.OpenAPI: "OpenAPI",
	link.Editor: "Scenario editor", link.Present: "Present", link.Check: "Homework", link.Guide: "Guide",
}

// On a phone, the instructor's views are under More.
var (
	mainViews       = []link.View{link.Lab, link.Lessons, link.Compare, link.Servers}
	instructorViews = []link.View{link.Present, link.Check, link.Guide}
)

// menuEntry is for the views that are reached through another.
var menuEntry = map[link.View]link.View{link.OpenAPI: link.Servers, link.Editor: link.Lab}

// MoveTo links to another view with the same set-up.
func MoveTo(s link.State, v link.View) string {
	to := link.To(s.Scenario, s.Inputs)
	to.View = v
	if onRun := s.View == link.Lab || s.View == link.Present; onRun && (v == link.Lab || v == link.Present) {
		to.At = s.At
	}
	if v == link.Present && to.At == (link.Position{}) {
		to.At.Step = 1 // a talk starts at the start
	}
	return to.Fragment()
}

func (p *Page) menu(views []link.View) []ui.Link {
	current := cmp.Or(menuEntry[p.State.View], p.State.View)
	items := make([]ui.Link, len(views))
	for i, v := range views {
		items[i] = ui.Link{Label: titles[v], Href: MoveTo(p.State, v), Current: v == current}
	}
	return items
}

// hasRun reports whether the view is about the run that Export JSON would write.
func (p *Page) hasRun() bool { return p.State.View == link.Lab || p.State.View == link.Compare }

// sharesRuns is false where files are the user's own: no link carries them, and each view has its own button for them.
func (p *Page) sharesRuns() bool { return p.State.View != link.Servers && p.State.View != link.OpenAPI }

func (p *Page) themes() ui.Control {
	return ui.Control{Name: "theme", Action: "theme", Label: "Theme", Value: p.theme, Options: []ui.Option{
		{Value: "", Label: "As the system"}, {Value: "light", Label: "Light"}, {Value: "dark", Label: "Dark"},
	}}
}

// LessonLink opens a screen of a lesson, or the list if id is empty. It keeps the lab's set-up.
func LessonLink(s link.State, id string, screen int) string {
	to := link.To(s.Scenario, s.Inputs)
	to.View, to.Lesson, to.Screen = link.Lessons, id, screen
	return to.Fragment()
}
