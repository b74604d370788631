// Package editor is the view in which people write a scenario of their own.
package editor

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// A View holds the text that is being typed. While that has a fault, the page keeps the last scenario that had none.
type View struct {
	page    *frame.Page
	saved   drafts
	draft   draft
	problem error
	// loads counts the times that the text came from elsewhere than the keyboard.
	loads  int
	loaded loadedText
}

// Add gives the page its editor.
func Add(p *frame.Page) *View {
	v := &View{page: p}
	p.Add(link.Editor, frame.View{Draw: v.draw, Enter: v.enter, Import: v.take})
	p.On(engine.Actions{"edit": v.edit, "download-scenario": v.download, "discard-draft": v.discard})
	frame.Store(p, "drafts", &v.saved, v.adoptSaved)
	p.Keep("editor", &v.draft, func() { v.load(v.draft) })
	return v
}

func (v *View) enter() {
	v.page.State.At = link.Position{}
	v.refill()
}

func (v *View) adoptSaved() {
	for _, d := range v.saved {
		if sc, err := sim.ParseScenario([]byte(cmp.Or(d.LastGood, d.Text))); err == nil {
			v.page.Adopt(sc)
		}
	}
}

// Scenarios lists those of the stored drafts.
func (v *View) Scenarios() (all []*sim.Scenario) {
	for _, d := range v.saved {
		if sc, err := v.page.Scenario(d.Key); err == nil {
			all = append(all, sc)
		}
	}
	return all
}

func (v *View) draw() templ.Component {
	s := v.page.State
	if key := link.Key(s.Scenario); v.draft.Key != key {
		d, found := v.saved.find(key)
		if !found {
			d = draft{Key: key, From: key, Text: string(s.Scenario.JSON())}
		}
		v.load(d)
	}
	_, isSaved := v.saved.find(v.draft.Key)
	page := EditorPage{State: s, Moment: v.page.Moment(), Text: v.draft.Text, Loaded: v.loaded, CanDiscard: isSaved, TooLarge: !v.draft.fits()}
	if v.problem != nil {
		page.Problem = v.problem.Error()
	}
	if place, ok := errors.AsType[*jsondoc.Error](v.problem); ok {
		page.Line = place.Line
	}
	return Editor(page)
}

func (v *View) load(d draft) {
	_, v.problem = sim.ParseScenario([]byte(d.Text))
	v.draft = d
	v.refill()
}

func (v *View) refill() {
	v.loads++
	v.loaded = loadedText{"text-" + strconv.Itoa(v.loads), v.draft.Text}
}

// edit takes the whole text after each keystroke.
func (v *View) edit(r message.Request) {
	d, before := &v.draft, v.draft
	sc, problem := sim.ParseScenario([]byte(r.Value))
	if d.Text = r.Value; problem == nil {
		d.Key, d.LastGood = link.Key(sc), ""
		v.replaceScenario(sc, before.Key != before.From)
	} else if v.problem == nil && !link.IsBuiltIn(v.page.State.Scenario) {
		d.LastGood = before.Text
	}
	v.problem, v.page.Notices = problem, nil
	v.saved = v.saved.without(before.Key).with(*d)
	v.page.Save()
}

// replaceScenario keeps the inputs that the new scenario still knows.
func (v *View) replaceScenario(sc *sim.Scenario, forgetOld bool) {
	p, old := v.page, v.page.State
	if forgetOld {
		p.Forget(old.Scenario) // or each keystroke would keep a scenario
	}
	p.State = link.To(p.Adopt(sc), sc.Defaults())
	p.State.View = old.View
	for _, setting := range link.Changed(old.Scenario, sim.Inputs{}, old.Inputs) {
		_ = p.State.Set(setting)
	}
}

func (v *View) download(message.Request) {
	v.page.Download(marking.ScenarioFileName(v.page.State.Scenario, v.draft.Text), []byte(v.draft.Text))
}

func (v *View) discard(message.Request) {
	p := v.page
	v.saved = v.saved.without(v.draft.Key)
	p.Save()
	next := p.Home
	if sc, err := p.Scenario(v.draft.From); err == nil {
		next = link.To(sc, sc.Defaults())
	}
	next.View, v.draft = link.Editor, draft{}
	p.GoTo(next)
	p.Out.Focus = "heading"
}
