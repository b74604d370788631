// Package lessons is the view of the course, and of each lesson's screens.
package lessons

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A View has the learner's progress.
type View struct {
	page     *frame.Page
	progress lesson.Progress
	declined bool
	// handsOn holds the learner's edits on the last hands-on screen, for as long as the page is open.
	handsOn engine.Memo[*Bench]
}

// Add gives the page its lessons.
func Add(p *frame.Page) *View {
	v := &View{page: p, progress: lesson.Progress{}}
	p.Add(link.Lessons, frame.View{Draw: v.draw, Enter: v.enter, Moment: v.moment, Title: v.title})
	frame.Store(p, "declinedFirstLesson", &v.declined, nil)
	frame.Store(p, "progress", &v.progress, func() {
		if v.progress == nil {
			v.progress = lesson.Progress{}
		}
	})
	p.On(engine.Actions{
		"decline":        func(message.Request) { v.declined = true; p.Save() },
		"predict":        v.predict,
		"challenge":      v.challenge,
		"restart-lesson": v.restart,
		"clear-progress": v.clearProgress,
		"bench-add":      v.addToBench,
		"bench-rename":   v.renameOnBench,
		"bench-remove":   v.removeFromBench,
		"bench-policy":   v.setBenchPolicy,
		"bench-reset":    v.resetBench,
	})
	return v
}

// Offer links to the lesson that a first visit is offered, or is empty.
func (v *View) Offer() string {
	return ui.When(!v.declined && len(v.progress) == 0, frame.LessonLink(v.page.State, v.page.Course.IDs()[0], 1))
}

// screen is the open lesson and its screen, or nils.
func (v *View) screen() (*lesson.Lesson, *lesson.Screen) {
	l, _ := v.page.Course.Find(v.page.State.Lesson)
	if l == nil {
		return nil, nil
	}
	return l, &l.Screens[v.page.State.Screen-1]
}

func (v *View) title() string {
	if l, _ := v.screen(); l != nil {
		return l.Title
	}
	return ""
}

func (v *View) moment() (stage.Moment, bool) {
	l, screen := v.screen()
	if l == nil {
		return stage.Moment{}, false
	}
	r, at := engine.Must(l.Run(screen.Run)), v.page.State.At
	if step, err := at.In(r); err == nil && step > 0 && screen.Kind == lesson.Watch {
		return stage.Moment{Run: r, Step: step}, true
	}
	return stage.Moment{Run: r, Step: engine.Must(screen.At.In(r))}, true
}

// enter keeps the screen within reach, so that no link skips a prediction.
func (v *View) enter() {
	p, s := v.page, &v.page.State
	l, _ := p.Course.Find(s.Lesson)
	if l == nil {
		if s.Lesson != "" {
			p.Warn("The link has an " + text.Unknown("lesson", s.Lesson, p.Course.IDs()).Error() + ". Showing the list.")
		}
		s.Lesson, s.Screen = "", 0
		return
	}
	if reach := v.progress.Reach(l); s.Screen > reach {
		s.Screen, s.At = reach, link.Position{}
	}
	s.Screen = max(s.Screen, 1)
	if s.Screen == len(l.Screens) && !v.progress[l.ID].Finished {
		v.progress.Finish(l)
		p.Save()
	}
}

func (v *View) draw() templ.Component {
	p := v.page
	l, next := p.Course.Find(p.State.Lesson)
	if l == nil {
		return Lessons(p.State, engine.Must(Units(p.Course)), v.progress)
	}
	page := &LessonPage{State: p.State, Lesson: l, Next: next, Progress: v.progress, Moment: p.Moment(), Opened: p.Opened}
	if _, screen := v.screen(); screen.Kind == lesson.HandsOn {
		page.Bench = v.openBench()
	}
	engine.Check(page.Shape())
	return Lesson(page)
}

func (v *View) commit(answer string) {
	l, _ := v.screen()
	v.progress.Commit(l, v.page.State.Screen, answer)
	v.page.Save()
}

func (v *View) turnTo(screen int) {
	p := v.page
	p.Open(frame.LessonLink(p.State, p.State.Lesson, screen))
	p.Out.Push = true
}

func (v *View) predict(r message.Request) {
	v.commit(r.Fields["choice"])
	v.turnTo(v.page.State.Screen + 1)
}

func (v *View) challenge(r message.Request) {
	v.commit(grid.Defence{Policy: sim.Policy(r.Fields["policy"]), Allowlist: r.Fields["allowlist"] != ""}.String())
	v.page.Out.Focus = "judgement"
}

func (v *View) restart(message.Request) {
	delete(v.progress, v.page.State.Lesson)
	v.handsOn = engine.Memo[*Bench]{}
	v.page.Save()
	v.turnTo(1)
}

func (v *View) clearProgress(message.Request) {
	clear(v.progress)
	v.declined = false
	v.page.Save()
	v.page.Tell(ui.Good, "Your progress is cleared.")
}
