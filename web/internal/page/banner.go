package page

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// menuEntry maps a view that is not in the menu to the entry through which it is reached.
var menuEntry = map[link.View]link.View{link.OpenAPI: link.Servers, link.HandIn: link.Lessons}

// MoveTo links to another view with the same set-up.
func MoveTo(s link.State, v link.View) string {
	to := link.To(s.Scenario, s.Inputs)
	to.View = v
	if onRun := s.View == link.Lab || s.View == link.Present; onRun && (v == link.Lab || v == link.Present) {
		to.At = s.At
	}
	if s.View == link.Compare && v == link.Compare {
		to.Other, to.At = s.Other, s.At
	}
	if v == link.Present && to.At == (link.Position{}) {
		to.At.Step = 1 // a talk starts at the start
	}
	return to.Fragment()
}

// A banner is the top of the page: the way to each view, and what can be done with the run.
type banner struct{ *Page }

// menus are the views that the banner links to, and those under Teach.
func (b banner) menus() (main, teach []link.View) {
	for _, v := range []link.View{link.Lab, link.Lessons, link.Hosts, link.Compare, link.Servers} {
		if v != link.Servers || !b.Students {
			main = append(main, v)
		}
	}
	for _, v := range b.inOrder {
		if b.views[v].Teach != "" && !b.Students {
			teach = append(teach, v)
		}
	}
	return main, teach
}

func (b banner) isCurrent(v link.View) bool {
	return v == b.State.View || v == cmp.Or(menuEntry[b.State.View], b.State.View)
}

func (b banner) links(views []link.View) (links []ui.Link) {
	for _, v := range views {
		view := b.views[v]
		links = append(links, ui.Link{Label: view.Name, Hint: view.Teach, Href: MoveTo(b.State, v), Current: b.isCurrent(v)})
	}
	return links
}

// menu defers drawing a closed menu in the lab, which has a second, deferred drawing for its tables anyway.
func (b banner) menu(id string, element templ.Component) templ.Component {
	if b.State.View == link.Lab {
		return ui.Deferrable("div", id, element)
	}
	return ui.Diffed("div", id, element)
}

// hasRun reports whether the view is about the run that Export JSON would write.
func (b banner) hasRun() bool { return b.State.View == link.Lab || b.State.View == link.Compare }

// sharesRuns is false where files are the user's own: no link carries them, and each view has its own button for them.
func (b banner) sharesRuns() bool {
	return b.State.View != link.Servers && b.State.View != link.OpenAPI
}

func themes(theme string) ui.Control {
	return ui.Control{Name: "theme", Action: "theme", Label: "Theme", Value: theme, Options: []ui.Option{
		{Value: "", Label: "As the system"}, {Value: "light", Label: "Light"}, {Value: "dark", Label: "Dark"},
	}}
}

// LessonLink opens a screen of a lesson, or the list if id is empty. It keeps the lab's set-up.
func LessonLink(s link.State, id string, screen int) string {
	to := link.To(s.Scenario, s.Inputs)
	to.View, to.Lesson, to.Screen = link.Lessons, id, screen
	return to.Fragment()
}
