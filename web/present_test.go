package web

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestEveryLessonIsPresentedWithAClickerAndLeavesNoProgress(t *testing.T) {
	p := visit(t, "")
	results := regexp.MustCompile(`class="(metrics|picture|grid)"|data-revealed|The answer:|data-tone="good"`)
	for _, id := range append(p.page.Course.IDs(), "demonstration") {
		p.navigate("#view=present&lesson=" + id)
		place := func() string {
			return p.Last.Fragment + map[bool]string{true: " revealed"}[strings.Contains(p.Last.HTML, "The answer:")]
		}
		var path []string
		for !slices.Contains(path, place()) {
			path = append(path, place())
			asking, before := strings.Contains(p.Last.HTML, "Reveal the answer"), p.Last
			p.Do("talk-next", "")
			if !asking {
				continue
			}
			testkit.Equal(t, "a question, then its answer", place(), before.Fragment+" revealed")
			// A "why" question may show the results that it asks about.
			if l, _ := p.page.Course.Find(id); l == nil || l.Screens[p.page.State.Screen-1].Answer == "" {
				testkit.Equal(t, before.Fragment+" gives away", results.FindString(before.HTML), "")
			}
		}
		p.Sees(`data-kind="try"`)
		for _, want := range slices.Backward(path) {
			testkit.Equal(t, "on the way back", place(), want)
			p.Do("talk-back", "")
		}
	}
	testkit.Equal(t, "stored", p.Stored, "")
}

// The demonstration's words take these answers for granted.
func TestTheDemonstrationsAnswers(t *testing.T) {
	p, revealed := visit(t, "#view=present&lesson=demonstration"), regexp.MustCompile(`The answer: ([^<]+)`)
	var answers []string
	for range 60 {
		if found := revealed.FindStringSubmatch(p.Do("talk-next", "").HTML); found != nil {
			answers = append(answers, found[1])
		}
	}
	testkit.Equal(t, "answers", answers, []string{"C", "A", "B", "A", "B", "C", "A", "prefix+pin, allowlist on"})
}

func TestHiddenMetricsStayHiddenAtTheLastStep(t *testing.T) {
	results := regexp.MustCompile(`1,949|4 of 10|✗`)
	for _, position := range []string{"", "&step=30"} {
		p := visit(t, "#view=present&metrics=off"+position)
		testkit.Equal(t, "hidden", results.FindString(p.Last.HTML), "")
		testkit.Equal(t, "revealed", results.MatchString(p.Do("metrics", "").HTML), true)
	}
}

func TestATalkLeadsToItsTask(t *testing.T) {
	visit(t, "#view=present&lesson=1&screen=99").Sees(`href="#task=lesson-1"`)
}

func TestATalksLinkIsMended(t *testing.T) {
	testkit.Equal(t, "past the end", visit(t, "#view=present&lesson=demonstration&screen=99").Last.Fragment,
		"#view=present&lesson=demonstration&screen=23")
	visit(t, "#view=present&lesson=demo").Sees(`unknown lesson "demo"`, "Present a lesson")
	forStudents := visit(t, "#view=present&lesson=1&screen=4", "handout", classpage.Handout{Students: true}.String())
	testkit.Equal(t, "for students", forStudents.Last.Fragment, "#view=lessons&lesson=1&screen=2")
}

func TestATalkListsItsOwnKeys(t *testing.T) {
	p := visit(t, "#view=present&lesson=demonstration")
	p.Sees(`aria-keyshortcuts="?"`, "reveal the answer", "Use letter and number keys")
	testkit.Equal(t, "a key that only a run has", p.shows("<kbd>M</kbd>"), false)
}

func TestAWhatIfLeavesTheLessonOneBackAway(t *testing.T) {
	p := visit(t, "#view=present&lesson=demonstration&screen=4")
	p.followLink("Change this run")
	out := p.Set("set", "policy", "prefix")
	testkit.Equal(t, "changed, and a new entry", []bool{strings.Contains(out.Fragment, "policy=prefix"), out.Push}, []bool{true, false})
}
