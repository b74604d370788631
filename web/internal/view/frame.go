package view

import (
	"cmp"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
)

// A Frame is what surrounds every view.
type Frame struct {
	State     link.State
	Notices   []Notice
	Signature sim.Signature
	Theme     string
	Glossary  []lesson.Term
}

// A Notice tells the user what came of a link, a file or a button.
type Notice struct {
	Tone Tone
	Text string
	// Link is shown for the user to copy by hand.
	Link string
}

// A Tone colours a notice or a row. Words always say the same thing.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// Titles are the views' names.
var Titles = map[link.View]string{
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

// moveTo links to another view with the same set-up.
func moveTo(s link.State, v link.View) string {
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

func (f Frame) menu(views []link.View) []linkItem {
	current := cmp.Or(menuEntry[f.State.View], f.State.View)
	items := make([]linkItem, len(views))
	for i, v := range views {
		items[i] = linkItem{label: Titles[v], href: moveTo(f.State, v), current: v == current}
	}
	return items
}

// hasRun reports whether the view is about the run that Export JSON would write.
func (f Frame) hasRun() bool { return f.State.View == link.Lab || f.State.View == link.Compare }

// sharesRuns is false where files are the user's own: no link carries them, and each view has its own button for them.
func (f Frame) sharesRuns() bool { return f.State.View != link.Servers && f.State.View != link.OpenAPI }

func (f Frame) themes() control {
	return control{name: "theme", action: "theme", label: "Theme", value: f.Theme, options: []option{
		{value: "", label: "As the system"}, {value: "light", label: "Light"}, {value: "dark", label: "Dark"},
	}}
}
