package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

var samples = filepath.Join(root, "internal/released/testdata")

// storage.json is what the released page kept in Chromium, after one use of each thing that it keeps.
func TestWhatTheReleaseKeptInTheBrowserOpensWhole(t *testing.T) {
	t.Parallel()
	stored := testkit.Must(os.ReadFile(filepath.Join(samples, "storage.json")))
	var kept struct{ Drafts []struct{ Text, Key string } }
	testkit.Must(0, json.Unmarshal(stored, &kept))
	testkit.Equal(t, "drafts in the sample", len(kept.Drafts), 2)

	p := visit(t, laptop, "")
	p.MustEval(`(text) => localStorage.setItem("toolmerge", text)`, string(stored))
	check := func() {
		p.load(served())
		p.expect("document.documentElement.dataset.theme", "dark")
		p.lacks("New to MCP?")
		p.load(served() + "#view=present")
		p.find("button", "Next step")
		p.expect(`[...document.querySelectorAll("[aria-keyshortcuts]")].some((e) => /^\w\b/.test(e.ariaKeyShortcuts))`, "false")
		p.load(served() + "#view=lessons")
		p.expect(`document.body.innerText.match(/Started|Finished/g).sort()`, "Finished,Started,Started")
		p.load(served() + "#view=lessons&lesson=1&screen=3")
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
	p.retype(sourceName, string(testkit.Must(os.ReadFile(filepath.Join(samples, "cli/scenario.yaml")))))
	p.expect(`Object.values(localStorage).join().includes("Rooms on campus")`, "true")
	check()
}

func TestAReleasedScenarioAndLessonStillMakeAClassPage(t *testing.T) {
	t.Parallel()
	page := filepath.Join(t.TempDir(), "class.html")
	cli(t, "export", page, "--scenario", samples+"/cli/scenario.yaml", "--lesson", samples+"/cli/lesson.yaml")
	p := newTab(t, laptop)
	p.load("file://" + page + "#view=lessons&lesson=rooms")
	p.sees("Two ways to book a room", "A student says “Book me a quiet room to study in”.")
}
