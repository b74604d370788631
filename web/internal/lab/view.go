// Package lab is the main view: one run, with its inputs, its picture and its evidence.
package lab

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/toolmerge/toolmerge/internal/show/grid"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Lab is the view, with the parts of it that Learn shows too.
type Lab struct {
	Tasks *Tasks

	page  *page.Page
	moves *moveEditor
	story *story
	// panel names the one that is open beside the picture, if any.
	panel string
	// panelOf is the id of the task in which it was opened, or "".
	panelOf string
	// setup is the one that the bar was last drawn for.
	setup *sim.Inputs
}

// Add gives the page its lab. assets are for the recordings that it saves.
func Add(p *page.Page, assets func() RecordingAssets) *Lab {
	v := &Lab{page: p, story: newStory(p)}
	v.Tasks, v.moves = newTasks(p), newMoveEditor(p, &v.panel)
	p.Add(link.Lab, page.View{Name: "Lab", Draw: v.draw, Enter: v.enter, Reel: v.reel, Share: newShareMenu(p, assets).draw})
	p.On(loop.Actions{"panel": v.togglePanel, "preset": v.choosePreset, "calls-csv": v.downloadCalls})
	return v
}

func (v *Lab) reel() page.Reel {
	if v.story.isOn() {
		return v.story
	}
	return nil
}

func (v *Lab) enter() {
	if id := v.page.State.Task; id != v.panelOf {
		v.panel, v.panelOf = "", id // this task may have no such panel
	}
	v.Tasks.arrive()
	v.moves.arrive()
	if v.story.isOn() {
		v.story.enter()
	}
	if in := v.page.State.Inputs; in.Model != "" || in.Style != "" || !slices.Contains(grid.Policies(), in.Policy) {
		v.page.Opened["further"] = true
	}
}

func (v *Lab) togglePanel(r loop.Request) {
	p := v.page
	if v.panel == r.Value {
		v.panel, p.Out.Focus = "", "open-"+r.Value
	} else {
		v.panel, p.Out.Focus = r.Value, "panel-heading"
	}
}

func (v *Lab) choosePreset(r loop.Request) {
	next := v.page.State
	next.Inputs = next.Scenario.Presets[loop.Must(strconv.Atoi(r.Value))].Inputs
	v.page.Replay(next)
}

func (v *Lab) downloadCalls(loop.Request) {
	r := v.page.Side().Run
	v.page.Download(strings.TrimSuffix(report.FileName(r, ""), ".json")+"_calls.csv", []byte("\ufeff"+report.CallsCSV(r)))
}

func (v *Lab) stage() templ.Component {
	p := v.page
	m := p.Moment()
	if p.Embedded {
		return stage.With(m, stage.Options{Play: true, Playing: p.Player.Playing, Presenting: true})
	}
	options := stage.Options{Play: true, Playing: p.Player.Playing, Beside: v.moves.Beside(m.Current()), OverTimeline: v.moves.Handles(m.Run)}
	options.Story = v.story.beginsHere()
	if v.panel == movesPanel {
		options.Choosing, options.Chosen = true, v.moves.Chosen()
	}
	return stage.With(m, options)
}

func (v *Lab) draw() templ.Component {
	p := v.page
	if p.Embedded {
		return embedded(p, v.stage())
	}
	if v.story.isOn() {
		return v.story.draw()
	}
	m, task := p.Moment(), v.Tasks.current()
	offer, isClassWork := v.offer()
	shown := labPage{Moment: m, opened: p.Opened, bar: v.bar(m.Run, task)}
	shown.intro = ui.Region("div", "intro", introduce, intro{m.Run, offer, isClassWork})
	shown.controls = ui.Region("div", "bar", controlBar, shown.bar)
	if task != nil {
		shown.intro = taskPanel(v.Tasks.shape(task))
	}
	switch v.panel {
	case setupPanel:
		shown.panel = ui.Diffed("div", "panel-body", setup(v.setupPage(shown.bar)))
	case movesPanel:
		shown.panel = v.moves.Draw()
	}
	shown.run = v.stage()
	return lab(shown)
}

func (v *Lab) setupPage(b bar) setupPage {
	p := v.page
	shown := setupPage{Setup: p.Side().Setup(), bar: b, state: p.State, opened: p.Opened}
	shown.scenarios = scenarios(p.State.Scenario, v.ownScenarios())
	return shown
}

// ownScenarios are the one that the page opens on, and those that the user has written or opened.
func (v *Lab) ownScenarios() []*sim.Scenario {
	all := []*sim.Scenario{v.page.Home.Scenario}
	for _, key := range v.page.Drafted {
		if sc, err := v.page.Scenario(key); err == nil {
			all = append(all, sc)
		}
	}
	return all
}

// offer leads to a class page's own work, or else to the first lesson.
func (v *Lab) offer() (to ui.Link, isClassWork bool) {
	p := v.page
	if p.Class.Handout.SetsWork() {
		return ui.Link{Label: "Open the work for your class", Href: page.LessonLink(p.State, "", 0)}, true
	}
	return ui.Link{Label: "New to MCP? Start the first lesson", Href: page.LessonLink(p.State, p.Course.IDs()[0], 1)}, false
}
