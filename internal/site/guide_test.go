package site

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

var guideSource = testkit.Must(os.ReadFile("../../docs/teaching.md"))

func TestTheGuidesLinksOpenAndItsFiguresAreTheEngines(t *testing.T) {
	course := testkit.Must(lesson.Load())
	testkit.Must(0, course.Add(testkit.Must(lesson.Read(testkit.Must(os.ReadFile("../../fixtures/lessons/demonstration.json")), nil))))
	for _, l := range linksIn(goldmark.DefaultParser().Parse(text.NewReader(guideSource))) {
		fragment, inside := strings.CutPrefix(string(l.Destination), guideBase+"#")
		file, _, _ := strings.Cut(string(l.Destination), "#")
		if _, err := os.Stat("../../docs/" + file); !inside && err == nil {
			continue
		}
		state, notices := link.Parse(fragment, nil)
		r := testkit.Must(sim.Run(state.Scenario, state.Inputs))
		_, err := state.At.In(r)
		found, _ := course.Find(state.Lesson)
		lacksLesson := state.Lesson != "" && (found == nil || state.Screen > len(found.Screens))
		if !inside || len(notices) > 0 || err != nil || lacksLesson || state.Task != "" && course.Task(state.Task) == nil {
			t.Errorf("%s does not open: %v %v", l.Destination, notices, err)
		}
		if len(l.Title) > 0 {
			var quoted []byte
			for n := l.FirstChild(); n != nil; n = n.NextSibling() {
				quoted = append(quoted, n.(*ast.Text).Value(guideSource)...)
			}
			testkit.Equal(t, fragment, string(quoted), testkit.Must(lesson.Fact(r, string(l.Title))).Text)
		}
	}
}

func TestEveryAnswerAndAmountInTheGuideIsChecked(t *testing.T) {
	checked := regexp.MustCompile(`\[[^]]+\]\(\S+ "\S+"\)`)
	if strings.Contains(checked.ReplaceAllString(string(guideSource), ""), "₹") {
		t.Error("an amount stands outside a checked link")
	}
	_, rest, _ := strings.Cut(string(guideSource), "## Exercises")
	exercises, answers, _ := strings.Cut(rest, "## Answers")
	items := regexp.MustCompile(`(?m)^\d+\. .*`)
	answered := 0
	for _, answer := range items.FindAllString(answers, -1) {
		if checked.MatchString(answer) {
			answered++
		}
	}
	if asked := len(items.FindAllString(exercises, -1)); asked == 0 || answered != asked {
		t.Errorf("%d exercises, %d checked answers", asked, answered)
	}
}

func TestTheRenderedGuideStaysInsideThePage(t *testing.T) {
	html := testkit.Must(renderGuide(guideSource))
	if strings.Contains(html, "title=") || strings.Contains(html, ".md") ||
		!strings.Contains(html, "page on testing hosts has") || !strings.Contains(html, `<a href="#view=compare">`) {
		t.Error(html)
	}
}
