// Package lab is the main view: one run, with its inputs, its picture and its evidence.
package lab

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
)

// Sources are what the lab shows of other views.
type Sources struct {
	// Drafts lists the scenarios that the user has written or opened.
	Drafts func() []*sim.Scenario
	// FirstLesson links to the lesson that a first visit is offered, or is empty.
	FirstLesson func() string
}

type view struct {
	page *frame.Page
	Sources
	presets engine.Memo[Presets]
}

// Add gives the page its lab.
func Add(p *frame.Page, sources Sources) {
	v := &view{page: p, Sources: sources}
	p.Add(link.Lab, frame.View{Draw: v.draw, Enter: v.enter})
}

func (v *view) enter() {
	if in := v.page.State.Inputs; in.Host != "" || in.Model != "" || in.Style != "" || !slices.Contains(sim.Policies(), in.Policy) {
		v.page.Opened["further"] = true
	}
}

func (v *view) draw() templ.Component {
	p, s := v.page, v.page.State
	return Lab(LabPage{
		State: s, Moment: p.Moment(), Setup: p.Side().Setup(), Opened: p.Opened, FirstLesson: v.FirstLesson(),
		Own:     append([]*sim.Scenario{p.Home.Scenario}, v.Drafts()...),
		Presets: v.presets.Get(s.Scenario.SHA256, func() Presets { return NewPresets(s.Scenario) }),
	})
}
