package author

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
)

// A dependent is a lesson or a task that was written for a scenario.
type dependent struct {
	draft
	shelf *shelf
}

func (d dependent) String() string { return d.shelf.editor.noun + " “" + d.Title + "”" }

// dependents lists what is about the scenario with a key. That includes an open draft that is not kept yet.
func (w *work) dependents(key string) (all []dependent) {
	for _, s := range []*shelf{&w.lessons, &w.tasks} {
		drafts := slices.Clone(s.drafts)
		if s.open.ID == 0 && s.open.Text != "" {
			drafts = append(drafts, s.open)
		}
		for _, d := range drafts {
			if d.Key == key {
				all = append(all, dependent{d, s})
			}
		}
	}
	return all
}

// onlyAbout lists the lessons and tasks that would lose their scenario without this draft. There are none
// if the scenario is built in, or another draft has it too.
func (w *work) onlyAbout(d draft) []dependent {
	sc, err := w.page.Scenario(d.Key)
	_, shared := w.scenarios.find(func(other draft) bool { return other.Key == d.Key && other.ID != d.ID })
	if err != nil || link.IsBuiltIn(sc) || shared {
		return nil
	}
	return w.dependents(d.Key)
}

// follow updates lessons and tasks to the next version of their scenario, with its new names. The caller saves them.
func follow(dependents []dependent, old, next *sim.Scenario) {
	if len(dependents) == 0 {
		return
	}
	r := renamingOf(old, next)
	r.findTools()
	for _, d := range dependents {
		d.Key, d.Text, d.LastGood = link.Key(next), r.file(d.Text), r.file(d.LastGood)
		d.shelf.replace(d.draft)
	}
}

// file gives the text of a lesson or a task with the new names. One that is neither JSON nor YAML stays as it is.
func (r renaming) file(file string) string {
	root, err := jsondoc.ParseAny([]byte(file), limit.Depth+1)
	if err != nil {
		return file
	}
	tree := root.Tree()
	r.task(tree)
	r.lesson(tree)
	return jsondoc.Rewrite(file, tree, limit.Depth+1)
}

// faultsWith tells of the lessons and tasks that were written for a scenario, and have a fault with it as it is now.
func (w *work) faultsWith(sc *sim.Scenario) (faults []error) {
	for _, d := range w.dependents(link.Key(sc)) {
		if d.ID != 0 && d.LastGood == "" && w.check(d.shelf, d.Text, sc) != nil {
			faults = append(faults, fmt.Errorf("your %s does not fit this scenario now; open it under Teach to see why", d))
		}
	}
	return faults
}

// changedElsewhere takes note of a scenario's draft that another tab has edited. That tab has mended the stored
// lessons and tasks, so only those that are not kept yet follow here.
func (w *work) changedElsewhere(was, now draft) {
	p := w.page
	old, errOld := p.Scenario(was.Key)
	next, errNext := p.Scenario(now.Key)
	if errOld != nil || errNext != nil || link.IsBuiltIn(old) || slices.Contains(p.Drafted, was.Key) {
		return
	}
	w.outdated[was.Key] = now.ID
	follow(slices.DeleteFunc(w.dependents(was.Key), func(d dependent) bool { return d.ID != 0 }), old, next)
	if old != p.State.Scenario && old != p.Home.Scenario && was.Key != was.From {
		p.Forget(old) // or each of that tab's keystrokes would keep a scenario
		delete(w.outdated, was.Key)
	}
}

// catchUp moves to the latest version of the page's scenario, if another tab has edited it. Otherwise an edit here would fork the draft.
func (w *work) catchUp() {
	p := w.page
	key := link.Key(p.State.Scenario)
	d, found := w.scenarios.withID(w.outdated[key])
	if next, err := p.Scenario(d.Key); found && err == nil && !slices.Contains(p.Drafted, key) {
		in, _ := renamingOf(p.State.Scenario, next).inputs(p.State.Inputs)
		p.State = link.State{View: p.State.View, Scenario: next, Inputs: in}
	}
}
