package e2e

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

var course = testkit.Must(lesson.Load())

// cutNames is an expression for the names that do not fit, on a server's card or in the host's table.
const cutNames = `[...document.querySelectorAll(".showing .card > :is(b, small, code), .showing .name > .fit:first-child > span")]
	.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent).join()`

// cutBubbles is the same for the picture's request and reply.
const cutBubbles = `[...document.querySelectorAll(".bubble")]
	.filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent).join()`

// finish goes from the list of lessons to the lab, with right or with wrong answers.
func finish(p *tab, l *lesson.Lesson, right bool) {
	p.tb.Helper()
	p.openMenu()
	p.follow("Learn")
	if len(p.all("link", "Lesson "+l.ID+" …")) == 0 {
		p.press("Go further…")
	}
	p.follow("Lesson " + l.ID + " " + l.Title + "…")
	for i := range l.Screens {
		s := &l.Screens[i]
		p.find("heading", s.Title)
		p.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		p.expect(cutNames, "")
		if s.Asks() {
			if s.Answer == "" { // a question about why may show the results
				p.lacks("calls wrong")
			}
			testkit.Equal(p.tb, "ways on before an answer", len(p.all("link", "Continue")), 0)
		}
		switch s.Kind {
		case lesson.Predict:
			answer := testkit.Must(l.Answer(s))
			p.use(p.all("radio", "…")[slices.IndexFunc(s.Choices, func(c lesson.Choice) bool { return (c == *answer) == right })])
			p.press("Check my …")
			p.sees(map[bool]string{true: "Right. You ", false: "Not quite. You "}[right])
		case lesson.Challenge:
			challenge(p, right)
			p.follow("Continue")
		case lesson.Watch:
			r := testkit.Must(l.Run(s.Run))
			p.sees(r.Steps[testkit.Must(s.At.In(r))-1].Sentence.String())
			p.expect(cutBubbles, "")
			p.press("Previous step")
			p.follow("Continue")
		case lesson.Try:
			questions := strconv.Itoa(len(lesson.Progress{}.Marks(l)))
			p.sees("Your answers: " + map[bool]string{true: questions, false: "0"}[right] + " of " + questions + " right")
			p.follow("Now try it in the lab")
			p.sees(l.Task(i+1).Text, "Back to lesson "+l.ID)
		default:
			p.follow("Continue")
		}
	}
}

func challenge(p *tab, right bool) {
	p.click("radio", "prefix+pin…")
	if right {
		p.click("checkbox", "Also require the allowlist")
		p.press("Test my set-up")
		p.sees("stops all 6 threats")
		return
	}
	p.press("Test my set-up")
	p.sees("beaten by 2 of 6 threats")
	p.follow("Watch a run that beats it")
	p.sees("3 of 10 calls wrong")
	p.js("history.back()")
}

// The tests of web finish every lesson too, but only a browser can tell that each screen fits.
func TestSlowEveryLessonFitsALaptopAndAPhone(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name   string
		device device
		right  bool
	}{{"right", laptop, true}, {"wrong, by touch", phone, false}} {
		t.Run(tt.name, func(t *testing.T) {
			p := visit(t, tt.device, "")
			for _, l := range course.Lessons() {
				finish(p, l, tt.right)
			}
			p.load(served() + "#view=lessons")
			p.expect("document.body.innerText.match(/Finished/g).length", strconv.Itoa(len(course.Lessons())))
		})
	}
}

func TestProgressIsKeptAndCanBeCleared(t *testing.T) {
	p := visit(t, laptop, "")
	p.follow("New to MCP? Start the first lesson")
	p.press("server")
	p.sees("A program that offers tools")
	p.press("Close")
	finish(p, course.Lessons()[0], true)
	p.load(served() + "#view=lessons")
	p.sees("Finished")
	p.press("Clear progress")
	p.lacks("Finished")
	p.press("Undo")
	p.sees("Finished")
	p.press("Clear progress")
	p.load(served() + "#view=lessons&lesson=0&screen=7")
	p.isAt("#view=lessons&lesson=0&screen=4")
}

func TestLessonsWorkWithoutStorage(t *testing.T) {
	p := newTab(t, laptop)
	p.MustEvalOnNewDocument(`Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } })`)
	p.load(served())
	p.goTo("#view=lessons&lesson=1&screen=2")
	p.click("radio", "The store refunds…")
	p.press("Check my prediction")
	p.follow("Learn")
	p.sees("Started")
}

func TestAnInstructorsLessonCanBeFinishedOffline(t *testing.T) {
	examples := root + "/fixtures/examples/handout/"
	page := filepath.Join(t.TempDir(), "class.html")
	cli(t, "export", page, "--scenario", examples+"campus.yaml", "--lesson", examples+"lesson.yaml")
	p := newTab(t, laptop)
	p.load("file://" + page)
	p.follow("Learn")
	p.find("heading", "From your instructor")
	p.follow("Lesson rooms…")
	p.click("radio", "To library")
	p.press("Check my prediction")
	p.sees("The right answer: To sports", "You have a room on Monday. Bring indoor shoes.")
	p.follow("Continue")
	p.sees("2 of 2 calls arrive")
	p.follow("Continue")
	p.follow("Now try it in the lab")
	p.sees("1 of 2 calls wrong")
}
