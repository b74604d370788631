package author

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A scenarioEditor edits the page's scenario. While the text has a fault, the page keeps the last one that had none.
type scenarioEditor struct {
	page  *page.Page
	work  *work
	shelf *shelf

	fault error
	// neverRight is set while the text has had no version without a fault.
	neverRight bool
	// open is the path of the innermost open item of the forms, such as "servers/1/tools/0".
	open    string
	refused refusal
	streak  streak[version]
	aside   setAside
}

// A version is the open draft at some moment, with the lessons and tasks that follow it.
type version struct {
	draft      draft
	scenario   *sim.Scenario
	inputs     sim.Inputs
	dependents []dependent
}

func (v *scenarioEditor) now() version {
	return version{v.shelf.open, v.page.State.Scenario, v.page.State.Inputs, v.work.onlyAbout(v.shelf.open)}
}

func addScenarioEditor(p *page.Page, work *work) {
	v := &scenarioEditor{page: p, work: work, shelf: &work.scenarios, aside: setAside{}}
	p.Add(link.Editor, page.View{
		Name: "Scenario editor", Teach: "Write your own servers and calls",
		Draw: v.draw, Enter: v.enter, Import: work.importFiles, LinkWarning: v.linkWarning,
	})
	v.shelf.editor = editor{
		view: link.Editor, noun: "scenario", heading: "Edit the scenario", textLabel: "Scenario",
		loaded: v.loaded, edit: v.edit, start: v.start, afterDiscard: v.afterDiscard,
	}
	p.On(loop.Actions{"scenario-field": v.change, "scenario-item": v.toggle})
}

func (v *scenarioEditor) enter() {
	if !v.work.enter() {
		return
	}
	v.page.State.At = link.Position{}
	if v.shelf.open.ID == 0 {
		v.show(v.page.State.Scenario)
	}
	v.refused = refusal{}
	v.streak.end()
	v.shelf.refill()
}

func (v *scenarioEditor) linkWarning() string {
	d, _ := v.shelf.find(func(d draft) bool { return d.Key == link.Key(v.page.State.Scenario) })
	if _, fault := sim.ParseScenario([]byte(d.Text)); fault != nil && d.Text != "" {
		return "Your scenario's text has a fault, so the link leaves out your latest edits. It holds the last version that had no fault."
	}
	return ""
}

func draftOfScenario(sc *sim.Scenario) draft {
	return draft{Title: sc.Title, Text: string(sc.JSON()), Key: link.Key(sc), From: link.Key(sc)}
}

// show opens the latest draft of a scenario, if it has one.
func (v *scenarioEditor) show(sc *sim.Scenario) {
	d, found := v.shelf.find(func(d draft) bool { return d.Key == link.Key(sc) })
	if !found {
		d = draftOfScenario(sc)
	}
	v.shelf.load(d)
}

// copyOf stands before a scenario's key, to start a new draft of it even if it has one.
const copyOf = "copy:"

// start opens a draft. from is a scenario's key, or copyOf and a key for a new copy, or "" for a blank scenario.
func (v *scenarioEditor) start(from string) {
	key, fresh := strings.CutPrefix(from, copyOf)
	sc, err := v.page.Scenario(key)
	v.open = ""
	switch {
	case err != nil:
		sc = loop.Must(blankScenario(unusedName("scenario-", v.shelf.valuesOf("id"))))
		v.shelf.load(draftOfScenario(v.page.Adopt(sc)))
		v.page.Out.Focus = controlID("title")
	case fresh:
		v.shelf.load(draftOfScenario(sc))
	default:
		v.show(sc)
	}
}

// afterDiscard leads to the scenario that the user began with, if that can still be opened.
func (v *scenarioEditor) afterDiscard(gone draft) string {
	if sc, err := v.page.Scenario(gone.From); err == nil && (link.IsBuiltIn(sc) || slices.Contains(v.work.writtenScenarios(), sc)) {
		return gone.From
	}
	return link.Key(v.page.Home.Scenario)
}

func (v *scenarioEditor) loaded() {
	p, d := v.page, v.shelf.open
	v.read(d.Text)
	v.refused, v.aside = refusal{}, setAside{}
	v.streak.end()
	v.neverRight = v.fault != nil
	if d.LastGood != "" {
		_, err := p.ReadScenario(d.LastGood)
		v.neverRight = err != nil
	}
	if sc, err := p.Scenario(d.Key); err == nil && sc != p.State.Scenario && p.State.View == link.Editor {
		v.work.catchUp()
		if sc != p.State.Scenario {
			p.GoTo(link.State{View: link.Editor, Scenario: sc, Inputs: sc.Defaults()})
		}
	}
}

func (v *scenarioEditor) read(file string) (sc *sim.Scenario) {
	sc, v.fault = v.page.ReadScenario(file)
	return sc
}

func (v *scenarioEditor) edit(file string) {
	v.streak.end()
	clear(v.aside)
	v.write(file, v.now())
}

// write gives the draft a text that was made from a version of it.
func (v *scenarioEditor) write(file string, from version) {
	p, d, last := v.page, &v.shelf.open, v.page.State.Scenario
	sc := v.read(file)
	if v.fault != nil {
		v.shelf.write(file, "", true)
		return
	}
	sc = p.Adopt(sc)
	d.Key, v.neverRight = link.Key(sc), false
	follow(from.dependents, from.scenario, sc)
	v.shelf.write(file, titleOf(sc, d.Title), false)
	in, _ := renamingOf(from.scenario, sc).inputs(from.inputs) // what the new version has no place for is dropped
	p.State = link.State{View: p.State.View, Scenario: sc, Inputs: in}
	if len(from.dependents) > 0 {
		v.work.publish()
	}
	if key := link.Key(last); !slices.Contains(p.Drafted, key) && key != d.From && last != p.Home.Scenario {
		p.Forget(last) // or each keystroke would keep a scenario
	}
}

// change makes one edit from the forms. They refuse an edit that would give the scenario a fault.
func (v *scenarioEditor) change(r loop.Request) {
	if v.fault != nil {
		return
	}
	p, base := v.page, v.streak.from(r, v.now)
	f := v.forms(base.scenario)
	f.all() // making the fields tells the form what each does
	known, err := f.apply(r)
	takesBack := v.streak.after(r, &f.form)
	if !known {
		return
	}
	var sc *sim.Scenario
	var alsoGone []string
	if err == nil {
		sc, alsoGone, err = f.doc.finish()
	}
	v.refused = refusal{}
	if err != nil {
		v.refused = refuse(r, err)
		if !takesBack {
			return
		}
		sc, alsoGone = base.scenario, nil
	} else {
		v.open, p.Out.Focus = f.open, f.focus
	}
	if sc.SHA256 == p.State.Scenario.SHA256 {
		return
	}
	p.Notices = nil // an earlier Undo would take this edit back too
	v.write(base.rewritten(sc), base)
	said := f.did + ui.When(alsoGone != nil, " The scenario also lost "+text.List(alsoGone)+" that could no longer work.")
	if said != "" && err == nil {
		v.shelf.offerUndo(strings.TrimSpace(said), base.draft)
	}
}

// rewritten is the version's text, changed to hold another scenario.
func (from version) rewritten(sc *sim.Scenario) string {
	switch {
	case sc.SHA256 == from.scenario.SHA256:
		return from.draft.Text
	case jsondoc.Valid([]byte(from.draft.Text)):
		return string(sc.JSON()) // which keeps within the size that can be read back
	}
	return jsondoc.Rewrite(from.draft.Text, outlineOf(sc).Tree, limit.Depth)
}

func (v *scenarioEditor) toggle(r loop.Request) {
	v.refused = refusal{}
	v.streak.end()
	if isWithin(v.open, r.Value) {
		v.open = parent(parent(r.Value))
	} else {
		v.open = r.Value
	}
}

func (v *scenarioEditor) draw() templ.Component {
	p := v.page
	sc := p.State.Scenario
	if v.shelf.open.Key != link.Key(sc) {
		v.open = ""
		v.show(sc)
	}
	m := p.Moment()
	if i, ok := v.openCall(); ok && i < len(m.Run.Calls) {
		m.Step = m.Run.Calls[i].Step
	}
	sheet := editorSheet{
		main: openInLab(page.MoveTo(p.State, link.Lab)), side: beside(m, v.shelf.showText),
		fault: v.fault, warnings: v.work.faultsWith(sc), summary: scenarioSummary(sc), forms: templ.NopComponent,
	}
	if !v.shelf.showText {
		sheet.forms = v.forms(sc).all()
	}
	if v.neverRight { // the page's scenario is not this one
		sheet.main, sheet.side, sheet.summary, sheet.warnings = templ.NopComponent, scenarioKeys, "", nil
	}
	for _, id := range fixtures.IDs() {
		sheet.starts = append(sheet.starts, ui.Option{Value: copyOf + id, Label: "A copy of " + loop.Must(fixtures.Scenario(id)).Title})
	}
	return v.shelf.draw(sheet)
}

// openCall is the index of the call whose form is on show.
func (v *scenarioEditor) openCall() (i int, ok bool) {
	rest, isCall := strings.CutPrefix(v.open, "calls/")
	index, _, _ := strings.Cut(rest, "/")
	i, err := strconv.Atoi(index)
	return i, isCall && err == nil && i >= 0 && !v.shelf.showText
}

func scenarioSummary(sc *sim.Scenario) string {
	return text.List([]string{
		text.Count(len(sc.Servers), "server"), text.Count(len(sc.Script), "call"),
		strconv.Itoa(len(sc.Switches)) + text.Pick(len(sc.Switches), " switch", " switches"), text.Count(len(sc.Events), "event"),
	}) + "."
}
