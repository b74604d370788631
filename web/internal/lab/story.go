package lab

import (
	"io/fs"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A story is what Play tells while the defaults are untouched. It is a lesson, and each of its screens
// puts the lab at a run and a step. So whoever leaves it has that run before them.
type story struct {
	page   *page.Page
	lesson func() *lesson.Lesson
}

func newStory(p *page.Page) *story {
	s := &story{page: p, lesson: sync.OnceValue(func() *lesson.Lesson {
		return loop.Must(lesson.Read(loop.Must(fs.ReadFile(fixtures.Lessons(), page.Story+".json")), nil))
	})}
	p.On(loop.Actions{"story": s.turn, "story-leave": s.leave, "story-link": s.copyLink})
	return s
}

func (s *story) isOn() bool {
	return s.page.State.View == link.Lab && s.page.State.Lesson == page.Story
}

// beginsHere reports whether Play would tell the story, and not play the run.
func (s *story) beginsHere() bool {
	p, home := s.page, link.Home()
	untouched := p.State.Scenario == home.Scenario && len(link.Changed(home.Scenario, home.Inputs, p.State.Inputs)) == 0
	return untouched && p.Task() == nil && p.Moment().AtEnd()
}

func (s *story) screen() *lesson.Screen { return &s.lesson().Screens[s.page.State.Screen-1] }

// show goes to screen n, from 1.
func (s *story) show(n int) {
	l := s.lesson()
	n = min(max(n, 1), len(l.Screens))
	run := loop.Must(l.Run(l.Screens[n-1].Run))
	next := link.To(run.Scenario, run.Inputs.Clone())
	next.At, next.Lesson, next.Screen = link.At(run, loop.Must(l.Screens[n-1].At.In(run))), page.Story, n
	s.page.State = next
}

// enter follows a link into the story, which plays from there.
func (s *story) enter() {
	s.show(s.page.State.Screen)
	if s.page.ByUser() {
		s.page.Player.Resume()
	}
}

// turn takes a screen's number. A button with the name "play" plays on from there.
func (s *story) turn(r loop.Request) {
	p := s.page
	p.Out.Push, p.Notices = !s.isOn(), nil
	s.show(index(r.Value))
	if r.Name == "play" {
		p.Player.Resume()
		p.Out.Focus = "play"
	}
	s.focusTheWayOn()
}

func (s *story) leave(loop.Request) {
	p := s.page
	if s.isOn() {
		p.State.Lesson, p.State.Screen = "", 0
		p.Out.Push, p.Out.Focus = true, "play"
	}
}

func (s *story) copyLink(loop.Request) {
	start := link.Home()
	start.Lesson = page.Story
	s.page.CopyLink(start)
}

// waits reports whether the screen on show ends a chapter.
func (s *story) waits() bool {
	return s.screen().Next != "" || s.page.State.Screen == len(s.lesson().Screens)
}

// focusTheWayOn focuses the button that goes on, at a chapter's end. That screen has no Pause button, so the focus would be lost.
func (s *story) focusTheWayOn() {
	if s.waits() {
		s.page.Out.Focus = "story-on"
	}
}

// Start, Pause and Advance make the story a [page.Reel].

func (s *story) Start() {}

func (s *story) Pause() (milliseconds int, more bool) {
	const toLook, perWord = 2200, 250
	words := len(strings.Fields(s.lesson().Plain(strings.Join(s.screen().Text, " "))))
	return toLook + perWord*words, !s.waits()
}

func (s *story) Advance() {
	s.show(s.page.State.Screen + 1)
	s.focusTheWayOn()
}

// A storyScreen is one drawing of the story.
type storyScreen struct {
	*lesson.Screen
	number int
	// chapter counts from 1. told has, for each chapter, the percentage of it that has been shown.
	chapter        int
	told           []int
	playing, isEnd bool
	words          [][]ui.Span
	// defence names the policy, once the story has changed it.
	defence string
	scene   []templ.Component
	// lessons is where the first lesson is.
	lessons string
}

func (s *story) draw() templ.Component {
	p, l, m := s.page, s.lesson(), s.page.Moment()
	shown := &storyScreen{Screen: s.screen(), number: p.State.Screen, playing: p.Player.Playing, isEnd: p.State.Screen == len(l.Screens)}
	shown.chapter, shown.told = chapters(l, shown.number)
	shown.lessons = page.LessonLink(p.Home, p.Course.IDs()[0], 1)
	for _, paragraph := range shown.Text {
		shown.words = append(shown.words, page.LessonSpans(m.Run.Scenario, loop.Must(l.Text(paragraph))))
	}
	if defence := grid.Of(m.Run.Inputs); defence != grid.Of(m.Run.Scenario.Defaults()) {
		shown.defence = defence.String()
	}
	shown.scene = sceneOf(shown.Screen, m)
	return storyPage(shown)
}

// chapters gives the chapter that has screen n, and the percentage of each chapter that has been shown by then.
func chapters(l *lesson.Lesson, n int) (current int, told []int) {
	first := 0
	for i, screen := range l.Screens {
		if screen.Next == "" && i+1 < len(l.Screens) {
			continue
		}
		length := i + 1 - first
		told = append(told, 100*min(max(n-first, 0), length)/length)
		if n > first {
			current = len(told)
		}
		first = i + 1
	}
	return current, told
}

func sceneOf(screen *lesson.Screen, m stage.Moment) (parts []templ.Component) {
	if screen.Kind == lesson.Watch {
		parts = append(parts, stage.Drawing("picture", stage.NewPicture(m)))
	}
	panels := map[lesson.Panel]templ.Component{lesson.Chat: stage.Chat(m), lesson.Accounts: stage.Ledger(m), lesson.Hosts: RecordedHosts()}
	for _, name := range screen.Show {
		parts = append(parts, panels[name])
	}
	return parts
}
