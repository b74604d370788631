package web

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// readThrough adds an instructor's lesson, and returns the HTML of the list and of each screen.
func readThrough(t *testing.T, file string) (pages []string) {
	t.Helper()
	a, l := visit(t, ""), testkit.Must(lesson.Read([]byte(file), nil))
	loop.Check(a.page.Course.Add(l))
	pages = append(pages, a.navigate("#view=lessons").HTML)
	for i, s := range l.Screens {
		pages = append(pages, a.navigate("#view=lessons&lesson="+l.ID+"&screen="+strconv.Itoa(i+1)).HTML)
		testkit.Equal(t, "screen", a.page.State.Screen, i+1)
		switch s.Kind {
		case lesson.Predict:
			a.Submit("predict", "choice", s.Choices[0].Value)
		case lesson.Challenge:
			a.Submit("challenge", "policy", "prefix")
		}
	}
	return pages
}

func TestAnInstructorsTextStaysText(t *testing.T) {
	pages := readThrough(t, strings.ReplaceAll(`{"format": "toolmerge-lesson/1", "id": "own", "scenario": "bookstore",
		"title": "X", "summary": "X", "takeaway": "X", "runs": {"main": ""}, "screens": [
		{"kind": "predict", "title": "X", "run": "main", "text": "X [X|host]", "question": "X", "fact": "calls",
			"choices": [{"value": "X", "label": "X", "reply": "X"}, {"value": 10, "label": "X"}],
			"listing": {"caption": "X", "text": "X X", "mark": "X "}, "source": {"title": "X", "url": "https://example.edu/X"}},
		{"kind": "challenge", "title": "X", "run": "main", "question": "X"},
		{"kind": "try", "title": "X", "run": "main"}]}`, "X", `\"><img src=x>`))
	for i, page := range pages {
		if strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
			t.Errorf("page %d has the text unescaped, or not at all", i)
		}
	}
}

// Some real hosts fail to load or never list again, which leaves a panel little to show.
func TestALessonThatWasReadCanBeDrawnUnderAnyHost(t *testing.T) {
	readThrough(t, string(testkit.Must(os.ReadFile("../internal/teach/lesson/testdata/lesson-v1.yaml"))))
	for _, id := range merge.IDs() {
		pages := readThrough(t, `{"format": "toolmerge-lesson/1", "id": "own", "scenario": "flat-list", "title": "Hosts",
			"runs": {"main": "host=`+id+`&at.crash=1&at.rug-pull=2"}, "screens": [
			{"kind": "watch", "title": "A", "run": "main", "step": "list",
"show": ["servers", "clients", "definitions", "handed", "names", "cost", "messages"]},
			{"kind": "explain", "title": "B", "run": "main", "text": "{main:blame} {main:call3.handed}",
"show": ["handed", "names", "cost", "calls"]},
			{"kind": "hands-on", "title": "C", "run": "main"},
			{"kind": "try", "title": "D", "run": "main"}]}`)
		testkit.Equal(t, id+": the way to the lab", strings.Contains(pages[3], `href="#task=lesson-own.3"`), true)
	}
}

func TestEveryFindingLinksToALesson(t *testing.T) {
	for _, check := range scan.Checks() {
		fragment := "#view=lessons&lesson=" + check.Lesson
		testkit.Equal(t, check.Code, visit(t, fragment).Last.Fragment, fragment)
	}
}

func TestALessonReopensWhereItWasLeftAndNothingIsLost(t *testing.T) {
	p := visit(t, "#view=lessons&lesson=3&screen=2")
	p.Submit("predict", "choice", "refunds")
	page := p.Last.HTML
	reply, right := strings.Index(page, "It worked a moment ago"), strings.Index(page, "The right answer:")
	testkit.Equal(t, "the reply stands before the right answer", 0 < reply && reply < right, true)
	p.followLink("Continue")

	p = visit(t, "#view=lessons", "saved", p.Stored)
	p.followLink("Lesson 3")
	testkit.Equal(t, "reopened", p.Last.Fragment, "#view=lessons&lesson=3&screen=4")
	p.Submit("predict", "choice", "merge")
	p.followLink("Continue")
	p.Submit("predict", "choice", "prefix")
	p.Sees("Your answers: 2 of 3 right")
	p.Do("retry", "2")
	p.Submit("predict", "choice", "helpdesk-tools")
	p.followLink("To the recap")
	p.Sees("Your answers: 2 of 3 right at the first try", "Your later try was right")
	testkit.Equal(t, "asks for another try", p.shows("Try again"), false)

	before, recap := p.Stored, p.Last.Fragment
	for _, action := range []string{"restart-lesson", "clear-progress"} {
		p.Do(action, "")
		p.Do(action, "") // a double click
		testkit.Equal(t, action+" changes the storage", p.Stored != before, true)
		p.Do("undo", "")
		p.navigate(recap)
		testkit.Equal(t, action+", undone", []string{p.Stored, p.Last.Fragment}, []string{before, recap})
	}

	p.followLink("Now try it in the lab")
	p.Set("set", "at.rename", "7")
	p.Sees("Solved.")
	p.followLink("Back to lesson 3")
	p.Sees("Your answers: 2 of 3 right", ">Solved<")
}

func TestTwoTabsOnOneLessonDoNotSaveInTurn(t *testing.T) {
	one := visit(t, "#view=lessons&lesson=0&screen=2")
	other := visit(t, "#view=lessons&lesson=0&screen=3", "saved", one.Stored)
	one.Do("stored", other.Stored)
	testkit.Equal(t, "saved again", one.Effect("store") != nil, false)
}

func TestAStoredHandsOnScreenLeadsToTheLabAndBack(t *testing.T) {
	p := visit(t, "")
	file := testkit.Must(os.ReadFile("../internal/teach/lesson/testdata/lesson-v1.yaml"))
	loop.Check(p.page.Course.Add(testkit.Must(lesson.Read(file, nil))))
	p.navigate("#view=lessons&lesson=101&screen=2")
	p.Submit("predict", "choice", "4")
	p.navigate("#view=lessons&lesson=101&screen=6")
	p.Submit("challenge", "policy", "prefix")
	p.followLink("Continue")
	p.followLink("Now try it in the lab")
	testkit.Equal(t, "tools", len(p.page.Side().Run.Merges[0].Entries), 2)
	p.Set("set", "policy", "prefix")
	testkit.Equal(t, "policy, and a verdict", []any{grid.DefenceName(p.page.State.Inputs), p.shows("Solved")}, []any{"prefix", false})
	p.followLink("Back to lesson 101")
	p.Sees("By hand")
}
