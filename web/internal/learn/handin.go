package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A bundle is the student's work so far, with what they are told of it before they hand it in.
type bundle struct {
	marking.Work
	// set has each lesson and task that the instructor set. further has the others that were begun.
	set, further []line
	// untouched counts the other built-in ones.
	untouchedLessons, untouchedChallenges int
}

// A line is one lesson or task.
type line struct {
	kind, title, href, status string
	begun, done               bool
}

func (v *view) bundle() *bundle {
	p := v.page
	b := &bundle{Work: marking.Work{Name: p.Student.Name, ID: p.Student.ID, Variant: p.Class.Handout.Variants}}
	place := func(ln line, optional bool, untouched *int) {
		switch {
		case !optional:
			b.set = append(b.set, ln)
		case ln.begun:
			b.further = append(b.further, ln)
		case untouched != nil:
			*untouched++
		}
	}
	add := func(s lesson.Step, optional bool) {
		if s.Task != nil {
			place(v.addTask(b, s.Task), optional, &b.untouchedChallenges)
			return
		}
		if len(s.Lesson.Questions()) > 0 {
			place(v.addLesson(b, s.Lesson), optional, &b.untouchedLessons)
		}
		for _, t := range s.Lesson.Tasks() {
			place(v.addTask(b, t), s.Lesson.IsBuiltIn(), nil)
		}
	}
	for _, s := range p.Course.Set() {
		add(s, false)
	}
	for _, s := range p.Course.Unset() {
		add(s, true)
	}
	return b
}

func (v *view) addLesson(b *bundle, l *lesson.Lesson) line {
	written, _ := v.page.Course.Original().Find(l.ID) // a hand-in has each question's words without a variant's names
	answers, asked := marking.AnswersOf(written, v.progress(l)), len(l.Questions())
	b.Answers = append(b.Answers, answers...)
	ln := line{kind: "Lesson " + l.ID, title: l.Title, href: v.resume(l), begun: len(answers) > 0, done: len(answers) == asked}
	ln.status = ui.When(ln.begun, fmt.Sprintf("%d of %d answered", len(answers), asked))
	return ln
}

func (v *view) addTask(b *bundle, t *task.Task) line {
	ln := line{kind: marking.Item{Task: t}.Kind(), title: t.Title, href: v.tasks.Link(t)}
	if in, found := v.tasks.Attempt(t); found {
		b.Tasks = append(b.Tasks, marking.Attempt{Task: t.ID, Rules: t.Fingerprint(), Inputs: in})
		ln.begun, ln.done, ln.status = true, t.Judge(t.Scenario, in).Passed, "Not solved yet"
	}
	_, wasSolved := v.tasks.Status(t)
	if ln.done {
		ln.status = "Solved"
	} else if wasSolved {
		ln.begun, ln.status = true, "Solve it again" // the browser has no attempt that passes now
	}
	return ln
}

func (b *bundle) isEmpty() bool { return len(b.Tasks)+len(b.Answers) == 0 }

// lacking tells of the instructor's work that is not done, or is "".
func (b *bundle) lacking() string {
	var titles []string
	for _, ln := range b.set {
		if !ln.done {
			titles = append(titles, "“"+text.Clip(ln.title, 60)+"”")
		}
	}
	return ui.When(len(titles) > 0, "Not finished: "+text.List(slices.Compact(titles))+".")
}

func (b *bundle) untouched() string {
	var parts []string
	if b.untouchedLessons > 0 {
		parts = append(parts, text.Count(b.untouchedLessons, "built-in lesson"))
	}
	if b.untouchedChallenges > 0 {
		parts = append(parts, text.Count(b.untouchedChallenges, "challenge"))
	}
	return ui.When(len(parts) > 0, "Not begun, and not in the file: "+text.List(parts)+".")
}

func contents(w marking.Work) string {
	return text.Count(len(w.Tasks), "task") + " and " + text.Count(len(w.Answers), "answer")
}

func (v *view) drawHandIn() templ.Component {
	return handInPage(v.bundle(), page.LessonLink(v.page.Home, "", 0))
}

func (v *view) handIn(r loop.Request) {
	p := v.page
	who := page.Identity{Name: strings.TrimSpace(r.Fields["name"]), ID: strings.TrimSpace(r.Fields["id"])}
	if p.Class.Handout.Variants {
		who.ID = p.Student.ID // the variant was made from this id
	}
	if who.Name == "" || who.ID == "" {
		p.Tell(ui.Bad, "Type your name and your student id, so that your instructor knows whose file this is.")
		return
	}
	if p.Student.IsAnother(who.ID) {
		changed := v.changeID(who)
		changed.Tone, changed.Text = ui.Warn, "No file was saved yet. "+changed.Text
		p.Notices = []ui.Notice{changed}
		return
	}
	p.Identify(who)
	b := v.bundle()
	if b.isEmpty() {
		p.Tell(ui.Warn, "You have not answered a question or begun a task, so there is nothing to hand in yet.")
		return
	}
	b.Note = strings.TrimSpace(r.Fields["note"])
	name := report.SignedName("hand-in "+p.Class.Name(), who.Name+"_"+who.ID)
	p.Download(name, b.File())
	saved := "Saved " + name + ", with " + contents(b.Work) + ". "
	if lacking := b.lacking(); lacking != "" {
		p.Tell(ui.Warn, saved+lacking)
	} else {
		p.Tell(ui.Good, saved+"Give the file to your instructor.")
	}
}
