package app

import (
	"errors"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// An editor holds the text that is being typed. While that has a fault, the page keeps the last scenario that had none.
type editor struct {
	draft   draft
	problem error
	// loads counts the times that the text came from elsewhere than the keyboard.
	loads int
}

var editorActions = actionSet{
	"edit":              (*App).edit,
	"download-scenario": (*App).downloadScenario,
	"discard-draft":     (*App).discardDraft,
}

func (a *App) editorPage() templ.Component {
	if key := link.Key(a.state.Scenario); a.editor.draft.Key != key {
		d, found := a.saved.Drafts.find(key)
		if !found {
			d = draft{Key: key, From: key, Text: string(a.state.Scenario.JSON())}
		}
		a.load(d)
	}
	e := &a.editor
	_, isSaved := a.saved.Drafts.find(e.draft.Key)
	page := view.EditorPage{State: a.state, Moment: a.moment(), Text: e.draft.Text, Loads: e.loads, CanDiscard: isSaved, TooLarge: !e.draft.fits()}
	if e.problem != nil {
		page.Problem = e.problem.Error()
	}
	if place, ok := errors.AsType[*jsondoc.Error](e.problem); ok {
		page.Line = place.Line
	}
	return view.Editor(page)
}

func (a *App) load(d draft) {
	_, problem := sim.ParseScenario([]byte(d.Text))
	a.editor = editor{d, problem, a.editor.loads + 1}
}

// edit takes the whole text after each keystroke.
func (a *App) edit(r request) {
	d, before := &a.editor.draft, a.editor.draft
	sc, problem := sim.ParseScenario([]byte(r.Value))
	if d.Text = r.Value; problem == nil {
		d.Key, d.LastGood = link.Key(sc), ""
		a.replaceScenario(sc, before.Key != before.From)
	} else if a.editor.problem == nil && !link.IsBuiltIn(a.state.Scenario) {
		d.LastGood = before.Text
	}
	a.editor.problem, a.notices = problem, nil
	a.saved.Drafts = a.saved.Drafts.without(before.Key).with(*d)
	a.save()
}

// replaceScenario keeps the inputs that the new scenario still knows.
func (a *App) replaceScenario(sc *sim.Scenario, forgetOld bool) {
	old := a.state
	if forgetOld {
		delete(a.imported, link.Key(old.Scenario)) // or each keystroke would keep a scenario
	}
	a.state = link.To(a.adopt(sc), sc.Defaults())
	a.state.View = old.View
	for _, setting := range link.Changed(old.Scenario, sim.Inputs{}, old.Inputs) {
		_ = a.state.Set(setting)
	}
}

func (a *App) downloadScenario(request) {
	text := a.editor.draft.Text
	a.out.Download = &download{Name: marking.ScenarioFileName(a.state.Scenario, text), Text: text}
}

func (a *App) discardDraft(request) {
	d := a.editor.draft
	a.saved.Drafts = a.saved.Drafts.without(d.Key)
	a.save()
	next := a.home
	if sc, err := link.Scenario(d.From, a.imported); err == nil {
		next = link.To(sc, sc.Defaults())
	}
	next.View, a.editor.draft = link.Editor, draft{}
	a.goTo(next)
	a.out.Focus = "heading"
}

// openScenario opens a scenario in the lab.
func (a *App) openScenario(data []byte) error {
	sc, err := sim.ParseScenario(data)
	if err == nil {
		a.goTo(link.To(a.adopt(sc), sc.Defaults()))
		a.out.Arrived = true
	}
	return err
}

// openScenarioFile also keeps the file's text. One with a fault opens in the editor, where it can be mended.
func (a *App) openScenarioFile(name string, text []byte) {
	inEditor, from := a.state.View == link.Editor, link.Key(a.state.Scenario)
	err := a.openScenario(text)
	if errors.Is(err, limit.ErrScenarioBytes) {
		a.restore(marking.Failed(name, err)) // it is too long to mend in the editor
		return
	}
	d := draft{Key: link.Key(a.state.Scenario), From: from, Text: string(text)}
	if err == nil {
		a.saved.Drafts = a.saved.Drafts.without(d.Key)
		a.tell(view.Good, "Opened the scenario in "+name+".")
	} else {
		a.tell(view.Bad, name+" has a fault. You can mend it here.")
		if !link.IsBuiltIn(a.state.Scenario) {
			d.LastGood = string(a.state.Scenario.JSON())
		}
	}
	if inEditor || err != nil {
		a.state = link.State{View: link.Editor, Scenario: a.state.Scenario, Inputs: a.state.Inputs}
		a.out.Push = true
	}
	a.saved.Drafts = a.saved.Drafts.with(d)
	a.save()
	a.load(d)
}
