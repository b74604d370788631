package app

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

var lessonActions = actionSet{
	"predict":        (*App).predict,
	"challenge":      (*App).challenge,
	"restart-lesson": (*App).restartLesson,
	"clear-progress": (*App).clearProgress,
	"bench-add":      (*App).addToBench,
	"bench-rename":   (*App).renameOnBench,
	"bench-remove":   (*App).removeFromBench,
	"bench-policy":   (*App).setBenchPolicy,
	"bench-reset":    (*App).resetBench,
}

// screen is the open lesson and its screen, or nils.
func (a *App) screen() (*lesson.Lesson, *lesson.Screen) {
	l, _ := a.course.Find(a.state.Lesson)
	if l == nil {
		return nil, nil
	}
	return l, &l.Screens[a.state.Screen-1]
}

// enterLesson keeps the screen within reach, so that no link skips a prediction.
func (a *App) enterLesson() {
	s := &a.state
	l, _ := a.course.Find(s.Lesson)
	if l == nil {
		if s.Lesson != "" {
			a.warn("The link has an " + text.Unknown("lesson", s.Lesson, a.course.IDs()).Error() + ". Showing the list.")
		}
		s.Lesson, s.Screen = "", 0
		return
	}
	if reach := a.saved.Progress.Reach(l); s.Screen > reach {
		s.Screen, s.At = reach, link.Position{}
	}
	s.Screen = max(s.Screen, 1)
	if s.Screen == len(l.Screens) && !a.saved.Progress[l.ID].Finished {
		a.saved.Progress.Finish(l)
		a.save()
	}
}

func (a *App) lessonPage() templ.Component {
	l, next := a.course.Find(a.state.Lesson)
	if l == nil {
		return view.Lessons(a.state, must(view.Units(a.course)), a.saved.Progress)
	}
	page := &view.LessonPage{State: a.state, Lesson: l, Next: next, Progress: a.saved.Progress, Moment: a.moment(), Opened: a.opened}
	if _, screen := a.screen(); screen.Kind == lesson.HandsOn {
		page.Bench = a.openBench()
	}
	check(page.Shape())
	return view.Lesson(page)
}

func (a *App) commit(answer string) {
	l, _ := a.screen()
	a.saved.Progress.Commit(l, a.state.Screen, answer)
	a.save()
}

func (a *App) turnTo(screen int) {
	a.open(view.LessonLink(a.state, a.state.Lesson, screen))
	a.out.Push = true
}

func (a *App) predict(r request) {
	a.commit(r.Fields["choice"])
	a.turnTo(a.state.Screen + 1)
}

func (a *App) challenge(r request) {
	a.commit(grid.Defence{Policy: sim.Policy(r.Fields["policy"]), Allowlist: r.Fields["allowlist"] != ""}.String())
	a.out.Focus = "judgement"
}

func (a *App) restartLesson(request) {
	delete(a.saved.Progress, a.state.Lesson)
	a.bench = benchState{}
	a.save()
	a.turnTo(1)
}

func (a *App) clearProgress(request) {
	clear(a.saved.Progress)
	a.saved.Declined = false
	a.save()
	a.tell(view.Good, "Your progress is cleared.")
}
