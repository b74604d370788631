package e2e

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// storage.json is what the released page kept in Chromium, after one use of each thing that it keeps.
func TestWhatTheReleaseKeptInTheBrowserOpensWhole(t *testing.T) {
	t.Parallel()
	stored := testkit.Released("storage.json")
	var kept struct{ Drafts []struct{ Text, Key string } }
	testkit.Must(0, json.Unmarshal([]byte(stored), &kept))
	testkit.Equal(t, "drafts in the sample", len(kept.Drafts), 2)

	p := visit(t, laptop, "")
	p.MustEval(`(text) => localStorage.setItem("toolmerge", text)`, stored)
	check := func() {
		p.load(served())
		p.expect("document.documentElement.dataset.theme", "dark")
		p.goTo("#view=present")
		p.find("button", "Next step")
		p.expect(`[...document.querySelectorAll("[aria-keyshortcuts]")].some((e) => /^\w\b/.test(e.ariaKeyShortcuts))`, "false")
		p.goTo("#view=lessons")
		p.expect(`document.body.innerText.match(/Started|Finished/g).sort()`, "Finished,Started,Started")
		p.goTo("#view=lessons&lesson=1&screen=3")
		p.sees("You predicted")
		for _, draft := range kept.Drafts {
			p.load(served() + "#view=edit&scenario=" + draft.Key)
			p.press("Text")
			testkit.Equal(t, "the draft", p.find("textbox", sourceName).MustProperty("value").Str(), draft.Text)
		}
	}
	check()

	// A new draft makes the page write all that it keeps, in today's form.
	p.load(served() + "#view=edit&scenario=two-servers")
	p.press("Text")
	p.retype(sourceName, testkit.Released("cli/scenario.yaml"))
	p.expect(`Object.values(localStorage).join().includes("Rooms on campus")`, "true")
	check()
}

// 6712856/storage.json adds a draft of each kind, the class page's choices and the progress in tasks.
func TestStoredDraftsAndTaskProgressOpenWhole(t *testing.T) {
	stored := testkit.Released("6712856/storage.json")
	var kept struct{ Drafts, LessonDrafts, TaskDrafts []struct{ Text, Key string } }
	testkit.Must(0, json.Unmarshal([]byte(stored), &kept))
	scenario := "&scenario=" + kept.Drafts[0].Key

	p := visit(t, laptop, "")
	p.MustEval(`(text) => localStorage.setItem("toolmerge", text)`, stored)
	p.load(served() + "#view=lessons")
	p.expect(`document.body.innerText.match(/Started|Solved with help|Solved/g).sort()`, "Solved,Solved with help,Started")
	p.goTo("#view=lessons&lesson=1&screen=3")
	p.sees("You predicted")
	p.follow("Learn")
	p.follow("Challenge 1 …")
	p.sees("Solved.", "Your moves: 1")

	p.goTo("#view=edit" + scenario)
	p.press("Text")
	testkit.Equal(t, "the scenario", p.find("textbox", sourceName).MustProperty("value").Str(), kept.Drafts[0].Text)
	p.goTo("#view=edit-lesson" + scenario)
	testkit.Equal(t, "the lesson", p.find("textbox", lessonName).MustProperty("value").Str(), kept.LessonDrafts[0].Text)
	p.goTo("#view=edit-task" + scenario)
	_, task := p.download("Download task")
	testkit.Equal(t, "the task", task, kept.TaskDrafts[0].Text)
	p.goTo("#view=class-page" + scenario)
	p.sees("Two rooms", "Find the quiet room")
	testkit.Equal(t, "the edition", p.find("checkbox", "Students' edition").MustProperty("checked").Bool(), false)
}

func TestStoredComparisonsAnswersAndClassPagesOpenWhole(t *testing.T) {
	sample := func(name string) string { return testkit.ReleasedPath("6712856/" + name) }
	p := visit(t, laptop, "")
	p.drop(sample("comparison.json"))
	p.sees("Both runs match", "The first call that goes to a different place is call 6.")
	testkit.Equal(t, "differences", p.rows("Inputs that differ"), []string{"policy allowlist prefix+pin"})

	p.goTo("#view=class-page")
	p.drop(sample("class-page.html"))
	p.sees("with “Rooms on campus”, 1 lesson and 1 task", "Two rooms", "Find the quiet room")

	p.goTo("#view=check")
	p.drop(sample("run-task.json"), sample("answers.json"), sample("class-page.html"))
	p.press("José Müller")
	p.sees("Find the quiet room. 1 of 1.", "Call 1 is meant for library. Which server gets it?")
}

func TestAReleasedScenarioAndLessonStillMakeAClassPage(t *testing.T) {
	t.Parallel()
	page := filepath.Join(t.TempDir(), "class.html")
	cli(t, "export", page, "--scenario", testkit.ReleasedPath("cli/scenario.yaml"), "--lesson", testkit.ReleasedPath("cli/lesson.yaml"))
	p := newTab(t, laptop)
	p.load("file://" + page + "#view=lessons&lesson=rooms")
	p.sees("Two ways to book a room", "A student says “Book me a quiet room to study in”.")
}
