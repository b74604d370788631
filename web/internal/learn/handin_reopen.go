package learn

import (
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// reopen lets a student go on from their hand-in. It adds to what this browser has under the file's id.
func (v *view) reopen(files []loop.File) {
	p, name := v.page, files[0].Name
	data, err := p.Read(files[0])
	f := marking.Failed(name, err)
	if err == nil {
		f = new(marking.Reader).Read(name, data)
	}
	if f.Err != nil {
		p.NotOpened(name, f.Err.Error())
		return
	}
	if f.Variant && !p.Class.Handout.Variants {
		p.Tell(ui.Bad, name+" was made on a class page with variants. To go on with it, open it there."+v.orMarkIt())
		return
	}
	undo := p.KeepStudent()
	said := "Opened the work of " + text.Clip(f.Name, 100) + ", with " + contents(f.Work) + "."
	if p.Student.IsAnother(f.ID) {
		said += " " + keptUnder(p.Student.ID)
	}
	p.Identify(page.Identity{Name: f.Name, ID: f.ID})
	leftOut := v.restoreTasks(f.Tasks) + v.restoreAnswers(f.Answers)
	p.Save()
	p.Open(v.handInLink())
	p.Out.Push, p.Out.Arrived = true, true
	p.Undoable(said+v.orMarkIt(), func() {
		undo()
		p.Open(v.handInLink())
	})
	if leftOut > 0 {
		p.Warn(text.Number(leftOut) + " of them " + text.Pick(leftOut, "is", "are") + " for work that this page does not have, " +
			"and would be missing from a new hand-in. Open the file on the class page where it was made.")
	}
}

func (v *view) orMarkIt() string {
	return ui.When(!v.page.Students, " To mark it instead, add it under Teach, Marking.")
}

func (v *view) restoreTasks(attempts []marking.Attempt) (leftOut int) {
	for _, attempt := range attempts {
		t := v.page.Course.Task(attempt.Task)
		// A built-in task stays the same task when a release mends it.
		asked := t != nil && (attempt.Rules == t.Fingerprint() || t.Challenge() > 0 || v.page.Course.TaskKey(t) == t.ID)
		if !asked || !v.tasks.Restore(t, attempt.Inputs) {
			leftOut++
		}
	}
	return leftOut
}

func (v *view) restoreAnswers(answers []marking.Answer) (leftOut int) {
	course := v.page.Course.Original()
	for _, answer := range answers {
		l, _ := course.Find(answer.Lesson)
		if l == nil {
			leftOut++
			continue
		}
		questions := l.Questions()
		i := marking.QuestionOf(questions, answer)
		if i < 0 || !l.IsBuiltIn() && l.Mark(questions[i].Screen, answer.Value).Given != answer.Label {
			leftOut++
			continue
		}
		v.progress(l).Restore(l, questions[i].Screen, answer.Value)
	}
	return leftOut
}
