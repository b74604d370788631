package author

import (
	"bytes"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

// A taskEditor keeps the page's set-up at the open task's start, so that a reload, or a visit to the lab, leads back to it.
type taskEditor struct {
	page  *page.Page
	work  *work
	shelf *shelf

	// fromLab is the set-up that the user came with.
	fromLab link.State
	refused refusal
	// measures has those that the goal's form shows. One stays while its boxes are empty.
	measures map[string]bool
	// streak has the text that a field's edits are made to.
	streak streak[string]
	solver solver
}

func addTaskEditor(p *page.Page, work *work) {
	v := &taskEditor{page: p, work: work, shelf: &work.tasks, measures: map[string]bool{}}
	p.Add(link.TaskEditor, page.View{Name: "Make this a task", Teach: "Set homework from the lab as it is now", Draw: v.draw, Enter: v.enter})
	v.shelf.editor = editor{
		view: link.TaskEditor, noun: "task", heading: "Make this a task", textLabel: "Task",
		loaded: v.loaded, edit: func(file string) { v.streak.end(); v.write(file) }, start: v.start,
	}
	p.On(loop.Actions{"task-field": v.change})
	v.solver.add(p)
}

func setupOf(sc *sim.Scenario, in sim.Inputs) string { return link.To(sc, in).Fragment() }

// enter goes on with the latest task that starts from the lab's set-up, or else begins one.
func (v *taskEditor) enter() {
	if !v.work.enter() {
		v.goToStart()
		return
	}
	s := v.page.State
	v.fromLab = s
	fits := func(d draft) bool {
		if t, err := v.work.readTask(d.goodText(), d.Key); err == nil {
			return setupOf(t.Scenario, t.Start) == setupOf(s.Scenario, s.Inputs)
		}
		return d.Text != "" && (d.Key == link.Key(s.Scenario) || d.Key == "")
	}
	if v.shelf.open.ID != 0 && fits(v.shelf.open) {
		v.shelf.load(v.shelf.open)
	} else if d, found := v.shelf.find(fits); found {
		v.shelf.load(d)
	} else {
		v.shelf.showText = false
		v.start("")
	}
}

// start guesses at the task: to stop the harm if the run has some, and else to do some.
func (v *taskEditor) start(string) {
	s, run := v.page.State, v.page.Side().Run
	t := task.Task{
		ID: unusedName("task-", v.shelf.valuesOf("id")), Title: "My task", Points: 1, Scenario: s.Scenario, Start: s.Inputs,
		May: task.May{Inputs: []string{"policy"}},
		Goal: task.Goal{Bounds: []task.Bound{
			{Metric: task.WrongCalls, AtMost: true, Value: "0"},
			{Metric: "failedCalls", AtMost: true, Value: "0"},
		}},
	}
	if run.Metrics.WrongCalls+run.Metrics.FailedCalls == 0 {
		t.May = task.May{Moves: usualMoves(s.Scenario)}
		t.May.Moves.Kinds = []sim.MoveKind{sim.MoveAdd, sim.MoveRename}
		t.Goal.Bounds = []task.Bound{{Metric: task.WrongCalls, Value: "1"}}
	}
	v.shelf.load(draft{Title: t.Title, Text: string(t.File()), Key: link.Key(s.Scenario)})
}

func usualMoves(sc *sim.Scenario) task.Moves {
	return task.Moves{Server: sc.Servers[len(sc.Servers)-1], When: task.Any, Most: 2}
}

func (v *taskEditor) loaded() {
	v.refused = refusal{}
	v.streak.end()
	clear(v.measures)
	v.goToStart()
}

// task is the last version that had no fault, or nil.
func (v *taskEditor) task() *task.Task {
	t, _ := v.work.readTask(v.shelf.open.goodText(), v.shelf.open.Key)
	return t
}

func (v *taskEditor) goToStart() {
	if t, p := v.task(), v.page; t != nil && p.State.View == link.TaskEditor {
		p.State = link.State{View: link.TaskEditor, Scenario: t.Scenario, Inputs: t.Start}
	}
}

func (v *taskEditor) write(file string) {
	v.work.write(v.shelf, file)
	v.goToStart()
}

// change makes one edit from the form, which refuses an edit that would give the task a fault.
func (v *taskEditor) change(r loop.Request) {
	base := v.streak.from(r, func() string { return v.shelf.open.Text })
	t, err := v.work.readTask(base, v.shelf.open.Key)
	if err != nil {
		return
	}
	f := v.form(t)
	f.all() // making the fields tells the form what each does
	_, err = f.apply(r)
	takesBack := v.streak.after(r, &f.form)
	v.page.Out.Focus = f.focus
	root, _ := jsondoc.ParseAny([]byte(base), limit.Depth+1) // it has just given the task
	written := root.Tree()
	carryChanges(written, jsondoc.NewTree(bytes.TrimSpace(t.File())), jsondoc.NewTree(bytes.TrimSpace(f.File())))
	file := jsondoc.Rewrite(base, written, limit.Depth+1)
	if err == nil {
		err = v.work.check(v.shelf, file, f.Scenario)
	}
	v.refused = refusal{}
	if err != nil {
		v.refused, file = refuse(r, err), base
	}
	if file != v.shelf.open.Text && (err == nil || takesBack) {
		v.page.Notices, v.shelf.open.Key = nil, link.Key(f.Scenario)
		v.write(file)
	}
}

// carryChanges changes an object as another was changed. So a task's file keeps its notes, and the defaults that it left out.
func carryChanges(written, before, after *jsondoc.Tree) {
	for _, was := range before.Members() {
		if after.Member(was.Key()) == nil {
			written.Unset(was.Key())
		}
	}
	for _, now := range after.Members() {
		switch own, was := written.Get(now.Key()), before.Get(now.Key()); {
		case jsondoc.Same(was.JSON(), now.JSON()):
		case own.IsObject() && was.IsObject() && now.IsObject():
			carryChanges(own, was, now)
		default:
			written.Set(now.Key(), jsondoc.NewTree(now.JSON()))
		}
	}
}

func (v *taskEditor) draw() templ.Component {
	d := v.shelf.open
	sheet := editorSheet{main: tryAndHandOut(), side: templ.NopComponent, forms: templ.NopComponent}
	_, sheet.fault = v.work.readTask(d.Text, d.Key)
	if t := v.task(); t != nil {
		m := v.page.Moment()
		sheet.forms, sheet.summary = v.form(t).all(), t.Allowed()
		sheet.side = templ.Join(
			v.solver.status(t), fieldGroup("The start", "", stage.InputsInForce(m.Run)),
			stage.Drawing("picture", stage.NewPicture(m)), stage.Sentence("sentence", m),
		)
	}
	return v.shelf.draw(sheet)
}
