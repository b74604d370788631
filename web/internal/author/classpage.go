package author

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

type classPageEditor struct {
	page *page.Page
	work *work
	// firstView draws the page of a handout as it is before its module loads.
	firstView func(handout string) templ.Component
	choices   choices
	// These take seconds to find. solved says, by a task's fingerprint, whether the engine found a solution.
	protection loop.Memo[protection]
	solved     map[string]bool
}

// choices are the class page's options, which the browser stores. The scenario is not among them: it is the one that is open.
type choices struct {
	Everything bool `json:"everything,omitempty"`
	Variants   bool `json:"variants,omitempty"`
	// BuiltIn has the ids of the built-in work that is set.
	BuiltIn []string `json:"builtIn,omitempty"`
	// Ticks has, by an entry's name, the check boxes that the user has set.
	Ticks map[string]bool `json:"ticks,omitempty"`
}

func addClassPageEditor(p *page.Page, work *work, firstView func(string) templ.Component) {
	v := &classPageEditor{page: p, work: work, firstView: firstView, solved: map[string]bool{}}
	p.Add(link.ClassPage, page.View{
		Name: "Class page", Teach: "Hand out your work as one file", Draw: v.draw, Enter: func() { work.enter() }, Import: v.reopen,
	})
	page.Store(p, "classPage", &v.choices, nil)
	p.On(loop.Actions{
		"class-field":  v.change,
		"class-page":   v.withOwnFile("class-page", v.download),
		"offline-copy": v.withOwnFile("offline-copy", v.offlineCopy),
	})
}

// An entry is a lesson or a task that may go on the page.
type entry struct {
	draft
	name string
	on   bool
	// why says what keeps it off the page if it is barred, and otherwise what to bear in mind.
	why    string
	barred bool
}

func entryName(kind string, d draft) string { return kind + "-" + strconv.Itoa(d.ID) + d.From }

// entries lists a shelf's drafts. Those that were written for the page's scenario are ticked until the user says otherwise.
func (v *classPageEditor) entries(kind string, shelf *shelf) (all []entry) {
	sc, latest := v.page.State.Scenario, map[string]int{}
	for _, d := range slices.Backward(shelf.all()) {
		latest[topValue(d.Text, "id")] = d.ID
	}
	for _, d := range shelf.inOrder() {
		e := entry{draft: d, name: entryName(kind, d)}
		written, unknown := v.work.scenarioOf(d.Text, d.Key)
		switch err := v.work.check(shelf, d.Text, sc); {
		case unknown == nil && written.ID != sc.ID && !link.IsBuiltIn(written):
			e.barred, e.why = true, "It is about “"+written.Title+"”. Choose that scenario to include it."
		case unknown != nil || err != nil:
			e.barred, e.why = true, "It has a fault: "+cmp.Or(unknown, err).Error()
		case written.ID != sc.ID:
			e.why = "It is about “" + written.Title + "”."
		case written != sc:
			e.why = "It was written for another version of this scenario. Try it before you hand it out."
		case latest[topValue(d.Text, "id")] != d.ID:
			e.why = "A later " + kind + " has the same short name, and only one of them can be on the page."
		default:
			e.on = true
		}
		if on, set := v.choices.Ticks[e.name]; set {
			e.on = on && !e.barred
		}
		all = append(all, e)
	}
	return all
}

func (v *classPageEditor) tick(name string, on bool) {
	if v.choices.Ticks == nil {
		v.choices.Ticks = map[string]bool{}
	}
	v.choices.Ticks[name] = on
}

func (v *classPageEditor) change(r loop.Request) {
	f := &form{}
	v.fields(f)
	_, _ = f.apply(r) // check boxes and a menu of known scenarios cannot fail
	v.page.Save()
}

func (v *classPageEditor) draw() templ.Component {
	return classPage(v.fields(&form{action: "class-field"}))
}

func (v *classPageEditor) fields(f *form) templ.Component {
	p := v.page
	scenario := formField{Name: "class-scenario", Label: "Scenario", Help: "The page opens on it.", Value: link.Key(p.State.Scenario)}
	return templ.Join(
		f.menu(scenario, v.scenarios(), func(key string) error {
			sc, err := p.Scenario(key)
			if err == nil {
				v.show(sc)
			}
			return err
		}),
		fieldRow(
			v.group(f, "Lessons", "lesson", &v.work.lessons, link.LessonEditor),
			v.group(f, "Tasks", "task", &v.work.tasks, link.TaskEditor),
		),
		v.builtInFields(f),
		fieldGroup("Edition", "", f.checkBox(formField{
			Name: "students", Label: "Students' edition",
			Help: "It leaves out the guide, the solved grid, the attack search, solutions, your comments, Your servers and the Teach menu. " +
				"This hides the answers, but it cannot keep them secret. A student can find them in the file, or in any other copy of toolmerge.",
		}, !v.choices.Everything, func(on bool) { v.choices.Everything = !on }), v.variantFields(f)),
	)
}

// builtInFields has a box for each built-in lesson and challenge.
func (v *classPageEditor) builtInFields(f *form) templ.Component {
	boxes := map[string][]templ.Component{}
	for _, s := range v.page.Course.Assignable() {
		item := marking.Item(s)
		field := formField{Name: "built-in-" + s.ID(), Label: item.Kind() + ": " + item.Title()}
		boxes[s.Noun()] = append(boxes[s.Noun()], f.checkBox(field, slices.Contains(v.choices.BuiltIn, s.ID()), func(on bool) {
			v.choices.BuiltIn = toggled(v.choices.BuiltIn, s.ID(), on)
		}))
	}
	label := "Choose lessons and challenges" + ui.When(len(v.choices.BuiltIn) > 0, ": "+text.Number(len(v.choices.BuiltIn))+" set")
	return fieldGroup("Built-in work", "All of it is on the page. What you set comes first under Learn, and counts in the marks.",
		builtInWork(v.page.Opened, label, boxes["lesson"], boxes["challenge"]))
}

func (v *classPageEditor) show(sc *sim.Scenario) {
	v.page.GoTo(link.State{View: link.ClassPage, Scenario: sc, Inputs: sc.Defaults()})
}

func (v *classPageEditor) scenarios() (options []ui.Option) {
	all := append(v.work.writtenScenarios(), v.page.State.Scenario, v.page.Home.Scenario)
	for _, id := range fixtures.IDs() {
		all = append(all, loop.Must(fixtures.Scenario(id)))
	}
	for i, sc := range all {
		if slices.Index(all, sc) == i {
			options = append(options, ui.Option{Value: link.Key(sc), Label: text.Clip(sc.Title, 60) + ui.When(!link.IsBuiltIn(sc), " (yours)")})
		}
	}
	return options
}

func (v *classPageEditor) group(f *form, title, kind string, shelf *shelf, editor link.View) templ.Component {
	var rows []templ.Component
	for _, e := range v.entries(kind, shelf) {
		if e.barred {
			rows = append(rows, note("Left out: “"+e.Title+"”. "+e.why))
			continue
		}
		rows = append(rows, f.checkBox(formField{Name: e.name, Label: e.Title, Help: e.why}, e.on, func(on bool) { v.tick(e.name, on) }))
		if !e.on || f.action == "" { // a form with no action is never drawn, so it can skip the search
			continue
		}
		if warning := v.unsolvedIn(shelf, e.Text); warning != "" {
			rows = append(rows, verdict("unsolved-"+e.name, ui.Warn, warning))
		}
	}
	return fieldGroup(title, ui.When(rows == nil, "You have none of your own yet."),
		append(rows, fieldRow(ui.Links([]ui.Link{{Label: "Write a " + kind, Href: page.MoveTo(v.page.State, editor)}})))...)
}
