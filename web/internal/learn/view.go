// Package learn is the list of lessons and challenges, and each lesson's screens.
package learn

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/lab"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

type view struct {
	page  *page.Page
	tasks *lab.Tasks
	// former is the id that was last changed, in case it was mistyped.
	former formerID
	// assigned has the ids of the built-in work that any class page in this browser has set.
	assigned []string
	// visited is the last screen that this tab opened.
	visited place
}

type place struct {
	lesson string
	screen int
}

// Add gives the page its lessons.
func Add(p *page.Page, from *lab.Lab) {
	v := &view{page: p, tasks: from.Tasks}
	p.Add(link.Lessons, page.View{Name: "Learn", Draw: v.draw, Enter: v.enter, Moment: v.moment, Title: v.title})
	p.Add(link.HandIn, page.View{Name: "Hand in", Draw: v.drawHandIn, Import: v.reopen})
	page.Store(p, "progress", &p.Student.Lessons, nil)
	page.Store(p, "assigned", &v.assigned, v.noteAssigned)
	p.On(loop.Actions{
		"predict":        v.predict,
		"challenge":      v.challenge,
		"restart-lesson": v.restart,
		"clear-progress": v.clearProgress,
		"retry":          v.retry,
		"student-id":     v.identify,
		"copy-work":      v.copyWork,
		"hand-in":        v.handIn,
	})
}

func (v *view) progress(l *lesson.Lesson) lesson.Progress { return v.page.WorkOn(l.ID).Lessons }

// screen is the open lesson and its screen, or nils.
func (v *view) screen() (*lesson.Lesson, *lesson.Screen) {
	l, _ := v.page.Course.Find(v.page.State.Lesson)
	if l == nil {
		return nil, nil
	}
	return l, &l.Screens[v.page.State.Screen-1]
}

func (v *view) title() string {
	if l, _ := v.screen(); l != nil {
		return l.Title
	}
	return ""
}

func (v *view) moment() (stage.Moment, bool) {
	l, screen := v.screen()
	if l == nil {
		return stage.Moment{}, false
	}
	return MomentOf(l, screen, v.page.State.At), true
}

// MomentOf is the step that a screen shows: its own, or the given position if the learner can step there.
func MomentOf(l *lesson.Lesson, screen *lesson.Screen, at link.Position) stage.Moment {
	r := loop.Must(l.Run(screen.Run))
	if step, err := at.In(r); err == nil && step > 0 && screen.Kind == lesson.Watch {
		return stage.Moment{Run: r, Step: step}
	}
	return stage.Moment{Run: r, Step: loop.Must(screen.At.In(r))}
}

// enter limits the screen to [lesson.Progress.Reach], so that no link skips a prediction.
func (v *view) enter() {
	p, s := v.page, &v.page.State
	l, _ := p.Course.Find(s.Lesson)
	if l == nil {
		if s.Lesson != "" {
			p.Warn("The link has an " + text.Unknown("lesson", s.Lesson, p.Course.IDs()).Error() + ". Showing the list.")
		}
		s.Lesson, s.Screen, v.visited = "", 0, place{}
		v.unfoldFurther()
		return
	}
	if reach := v.progress(l).Reach(l); s.Screen > reach {
		s.Screen, s.At = reach, link.Position{}
	}
	s.Screen = max(s.Screen, 1)
	// Another tab's save also leads here. If that counted as a visit, two tabs would save in turn for ever.
	if here := (place{l.ID, s.Screen}); here != v.visited {
		v.visited = here
		if v.progress(l).Visit(l, s.Screen) {
			p.Save()
		}
	}
}

func (v *view) draw() templ.Component {
	p := v.page
	l, _ := v.screen()
	if l == nil {
		return list(v.overview())
	}
	shown := newLessonPage(p, l, p.State.Screen, v.progress(l), p.Moment())
	if shown.screen.Kind == lesson.Try {
		shown.next, shown.handIn = v.after(l), v.handInLink()
		shown.marks, shown.latest = v.progress(l).Marks(l), v.progress(l).LatestMarks(l)
	}
	if l.ID == p.Trial.Lesson {
		shown.editor = p.Trial.Back
	}
	if shown.task != nil {
		shown.taskLink = v.tasks.Link(shown.task)
		shown.taskStatus, shown.taskSolved = v.tasks.Status(shown.task)
	}
	return lessonScreen(shown)
}

func (v *view) handInLink() string { return page.MoveTo(v.page.Home, link.HandIn) }
