package present

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/learn"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// The demonstration is no part of the learners' course.
const demonstrationID = "demonstration"

var demonstration = sync.OnceValue(func() *lesson.Lesson {
	return loop.Must(lesson.Read(loop.Must(fs.ReadFile(fixtures.Lessons(), demonstrationID+".json")), nil))
})

func (v *view) find(id string) *lesson.Lesson {
	l, _ := v.page.Course.Find(id)
	if l == nil && id == demonstrationID {
		return demonstration()
	}
	return l
}

// lesson is the one that is being presented, or nil.
func (v *view) lesson() *lesson.Lesson { return v.find(v.page.State.Lesson) }

func (v *view) screen() *lesson.Screen { return &v.lesson().Screens[v.page.State.Screen-1] }

func (v *view) title() string {
	if l := v.lesson(); l != nil {
		return l.Title
	}
	return ""
}

func (v *view) lessonIDs() []string {
	ids := v.page.Course.IDs()
	if slices.Contains(ids, demonstrationID) {
		return ids
	}
	return append([]string{demonstrationID}, ids...)
}

func (v *view) lessonLinks() (links []ui.Link) {
	for _, id := range v.lessonIDs() {
		l, to := v.find(id), link.To(v.page.State.Scenario, v.page.State.Inputs)
		to.View, to.Lesson = link.Present, id
		links = append(links, ui.Link{Label: ui.When(id != demonstrationID, id+". ") + l.Title, Hint: l.Summary, Href: to.Fragment()})
	}
	return links
}

func (v *view) enterTalk() {
	p, s := v.page, &v.page.State
	switch l := v.lesson(); {
	case s.Lesson == "":
		s.Screen = 0
	case p.Students: // a talk would show each answer before the student gives one
		p.Open(page.LessonLink(*s, s.Lesson, s.Screen))
	case l == nil:
		p.Warn("The link has an " + text.Unknown("lesson", s.Lesson, v.lessonIDs()).Error() + ".")
		s.Lesson, s.Screen, v.panel = "", 0, lessonsPanel
	default:
		s.Screen = min(max(s.Screen, 1), len(l.Screens))
	}
}

func (v *view) moment() (stage.Moment, bool) {
	l := v.lesson()
	if l == nil {
		return stage.Moment{}, false
	}
	return learn.MomentOf(l, v.screen(), v.page.State.At), true
}

// stops are the steps of a "watch" screen that a clicker goes through: the screen's own step, and what the host then does
// before the next call. If the next screen asks about the same run, there is only the first, so as not to give the answer away.
func (v *view) stops() []int {
	l, s := v.lesson(), v.screen()
	if s.Kind != lesson.Watch {
		return nil
	}
	r := loop.Must(l.Run(s.Run))
	first := stage.Moment{Run: r, Step: loop.Must(s.At.In(r))}.N()
	following := &l.Screens[v.page.State.Screen] // there is one, since a lesson always ends on a screen of the kind "try"
	stops, end := []int{first}, len(r.Steps)
	if s.At.Call > 0 || following.Asks() && following.Run == s.Run {
		return stops
	}
	if step, _ := following.At.In(r); following.Run == s.Run && step > first {
		end = step
	}
	pauses := picture.Pauses(r)
	for step := first + 1; step < end && r.Steps[step-1].Kind != sim.StepCall; step++ {
		if pauses[step-1] > 0 {
			stops = append(stops, step)
		}
	}
	return stops
}

func (v *view) turnTo(screen int) {
	v.page.State.Screen, v.page.State.At, v.revealed = screen, link.Position{}, false
}

func (v *view) next(loop.Request) {
	p, l := v.page, v.lesson()
	if l == nil {
		return
	}
	stops, now := v.stops(), p.Moment().N()
	switch i := slices.IndexFunc(stops, func(step int) bool { return step > now }); {
	case v.screen().Asks() && !v.revealed:
		v.revealed = true
	case i >= 0:
		p.Seek(stops[i])
	case p.State.Screen < len(l.Screens):
		v.turnTo(p.State.Screen + 1)
	}
}

// back undoes one click of next.
func (v *view) back(loop.Request) {
	p := v.page
	if v.lesson() == nil {
		return
	}
	now := p.Moment().N()
	switch earlier := slices.DeleteFunc(v.stops(), func(step int) bool { return step >= now }); {
	case v.revealed:
		v.revealed = false
	case len(earlier) == 1:
		v.turnTo(p.State.Screen)
	case len(earlier) > 1:
		p.Seek(earlier[len(earlier)-1])
	case p.State.Screen > 1:
		v.turnTo(p.State.Screen - 1)
		v.revealed = v.screen().Asks()
		if stops := v.stops(); len(stops) > 1 {
			p.Seek(stops[len(stops)-1])
		}
	}
}
