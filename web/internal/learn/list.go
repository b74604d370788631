package learn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// furtherFold holds the lessons that are not on the path.
const furtherFold = "further-lessons"

// An overview is the whole course, and the learner's place in it.
type overview struct {
	// path starts with an instructor's own work, if there is any.
	path    []stretch
	further []row
	// next is nil when the path is done.
	next        *row
	done, steps int
	// handInDue is set when all of an instructor's work is done.
	handInDue bool
	handIn    string

	idForm  templ.Component
	needsID bool
	opened  ui.Opened
}

type stretch struct {
	title string
	rows  []row
}

// A row is one lesson or task.
type row struct {
	href, noun, kind, title, summary, status string
	done, isNext                             bool
}

func (v *view) overview() *overview {
	p := v.page
	o := &overview{further: v.rows(p.Course.Further()), handIn: v.handInLink(), idForm: v.idForm(), needsID: p.NeedsID(), opened: p.Opened}
	if set := v.rows(p.Course.Set()); len(set) > 0 {
		o.path = append(o.path, stretch{"From your instructor", set})
		o.handInDue = !slices.ContainsFunc(set, func(r row) bool { return !r.done })
	}
	for _, s := range p.Course.Path() {
		o.path = append(o.path, stretch{s.Title, v.rows(s.Steps)})
	}
	for _, s := range o.path {
		for i := range s.rows {
			o.count(&s.rows[i])
		}
	}
	return o
}

func (o *overview) count(r *row) {
	o.steps++
	if r.done {
		o.done++
	} else if o.next == nil {
		o.next, r.isNext = r, true
	}
}

// invitation is the label of the button that opens the step.
func (r *row) invitation() string {
	if r.status != "" {
		return "Continue this " + r.noun
	}
	return "Start this " + r.noun
}

func (v *view) rows(steps []lesson.Step) (rows []row) {
	for _, s := range steps {
		rows = append(rows, v.row(s))
	}
	return rows
}

func (v *view) row(s lesson.Step) row {
	r := row{href: v.linkTo(s), noun: s.Noun(), kind: marking.Item(s).Kind()}
	if l := s.Lesson; l != nil {
		r.title, r.summary, r.done = l.Title, l.Summary, v.progress(l).Finished(l)
		r.status = cmp.Or(ui.When(r.done, "Finished"), ui.When(v.progress(l).Started(l), "Started"))
	} else {
		r.title, r.summary = s.Task.Title, summaryOf(s.Task)
		r.status, r.done = v.tasks.Status(s.Task)
	}
	return r
}

func summaryOf(t *task.Task) string {
	switch {
	case t.Challenge() == 0:
		return text.Clip(strings.ReplaceAll(t.Text, "`", ""), 120)
	case t.Goal.Attacks():
		return "You attack."
	}
	return "You defend."
}

// linkTo opens a step where the learner left it.
func (v *view) linkTo(s lesson.Step) string {
	if s.Task != nil {
		return v.tasks.Link(s.Task)
	}
	return v.resume(s.Lesson)
}

func (v *view) resume(l *lesson.Lesson) string {
	return page.LessonLink(v.page.State, l.ID, v.progress(l).Resume(l))
}

// after is where a lesson's last screen leads.
func (v *view) after(l *lesson.Lesson) ui.Link {
	if next, found := v.page.Course.After(lesson.Step{Lesson: l}); found {
		return ui.Link{Label: "Next " + next.Noun(), Href: v.linkTo(next)}
	}
	return ui.Link{Label: "All lessons", Href: page.LessonLink(v.page.State, "", 0)}
}

// unfoldFurther shows the further lessons to a learner who has begun one.
func (v *view) unfoldFurther() {
	if slices.ContainsFunc(v.page.Course.Further(), func(s lesson.Step) bool { return v.progress(s.Lesson).Started(s.Lesson) }) {
		v.page.Opened[furtherFold] = true
	}
}
