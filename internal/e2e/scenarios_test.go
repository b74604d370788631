package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

const kitchen = `# A comment, which JSON could not keep.
format: toolmerge-scenario/1
id: kitchen
title: Two ovens
servers:
  - {key: left, tools: [{name: bake}]}
  - {key: right, tools: [{name: bake}]}
calls:
  - {server: left, tool: bake, says: Bake the bread}
`

const sourceName = "Scenario, in JSON or YAML"

// retype replaces all the text of a text box.
func (t *tab) retype(name, text string) {
	t.tb.Helper()
	t.find("textbox", name).MustSelectAllText()
	t.MustInsertText(text)
	t.settle()
}

func TestFurtherPoliciesAndModelsAreFoldedAway(t *testing.T) {
	p := visit(t, laptop, "")
	p.lacks("keep-both")
	p.press("More set-up")
	p.press("More policies and models")
	p.click("radio", "alias…")
	p.choose("Name style", "label.tool")
	p.isAt("#policy=alias&style=label.tool")
	p.sees("The tool refund_status from refunds is now called refunds.refund_status, though that server changed nothing.")

	p.choose("Real host", "Codex")
	p.sees("Run in release 0.177.3", "The rules of Codex are in force", "Stale: its server no longer offers it")
	_, exported := p.download("Export JSON")
	testkit.Equal(t, "export", exported, cli(t, "run", "--policy", "alias", "--style", "label.tool", "--host", "codex", "--format", "json"))

	p.click("radio", "prefix")
	p.choose("The model picks", "By description")
	p.isAt("#policy=prefix&model=descriptions&style=label.tool")
	p.press("3. …")
	testkit.Equal(t, "top scores", len(p.rows("Top scores")), 5)
}

func TestWhatTheModelIsHandedFollowsTheStep(t *testing.T) {
	p := visit(t, laptop, "#policy=prefix&step=1")
	p.press("What the model is handed")
	p.sees("0 tools, ~0 tokens", "only when needed pays less")
	p.press("Show all")
	p.sees(`"name": "helpdesk-tools__refund_status"`)
	p.lacks(`"name": "helpdesk-tools__case_status"`)
	text := tidy(cli(t, "run", "--policy", "prefix"))
	for _, row := range p.rows("Context cost") {
		if !strings.Contains(row, "__") && !strings.Contains(text, row) {
			t.Errorf("the CLI does not say %q", row)
		}
	}
}

func TestEditShareAndDownloadAScenario(t *testing.T) {
	p := visit(t, laptop, "")
	p.press("More set-up")
	p.press("Other scenarios, and your own")
	p.follow("Edit this scenario")
	p.press("Text")
	p.sees("No faults. 3 servers, 10 calls")
	p.retype(sourceName, kitchen)
	p.sees("No faults. 2 servers, 1 call", "went to the wrong server")

	p.MustInsertText("  - {server: rigth, tool: bake}")
	p.sees(`line 10, column 14: calls[1].server: unknown server "rigth"; did you mean "right"?`, "went to the wrong server")
	p.MustReload()
	p.press("Go to line 10")
	p.keys(input.Backspace)
	p.sees("No faults")
	name, text := p.download("Download scenario")
	testkit.Equal(t, "download", []string{name, text}, []string{"kitchen.yaml", kitchen})

	p.follow("Open in the lab")
	p.copyLink()
	shared := p.MustElement(".whole").MustText()
	stranger := newTab(t, phone)
	stranger.load(shared)
	stranger.sees("Two ovens", "1 of 1 calls wrong")
	stranger.openMenu()
	_, exported := stranger.download("Export JSON")
	testkit.Equal(t, "export", exported, cli(t, "run", "--scenario", writeFile(t.TempDir(), name, text), "--format", "json"))

	p.load(served())
	p.press("More set-up")
	p.press("Other scenarios, and your own")
	p.choose("Scenario", "Two ovens (yours)")
	p.follow("Edit this scenario")
	p.press("Text")
	p.expect(`document.getElementById("source").value`, kitchen)
	p.press("Discard")
	p.sees("Discarded “Two ovens”", "helpdesk-tools")
}

func TestADroppedScenarioOpensAndAFaultyOneCanBeMended(t *testing.T) {
	p, dir := visit(t, laptop, ""), t.TempDir()
	p.drop(writeFile(dir, "good.yaml", kitchen))
	p.sees("Opened the scenario in good.yaml", "Two ovens")
	p.drop(writeFile(dir, "bad.yaml", strings.Replace(kitchen, "says:", "say:", 1)))
	p.sees("bad.yaml has a fault", `unknown key "say"; did you mean "says"?`)
	p.retype(sourceName, kitchen)
	p.follow("Open in the lab")
	p.sees("Two ovens")
}

func TestAHandoutOpensOnItsOwnScenarioAndLesson(t *testing.T) {
	examples := filepath.Join(root, "fixtures/examples/handout")
	scenario, page := filepath.Join(examples, "campus.yaml"), filepath.Join(t.TempDir(), "class.html")
	cli(t, "export", page, "--scenario", scenario, "--lesson", filepath.Join(examples, "lesson.yaml"))
	title, _, _ := strings.Cut(cli(t, "run", "--scenario", scenario), "\n")
	if !strings.Contains(string(testkit.Must(os.ReadFile(page))), ">"+title+"</h1>") {
		t.Errorf("the first view is not of %q", title)
	}
	p := newTab(t, laptop)
	p.load("file://" + page)
	p.find("heading", title)
	p.press("More set-up")
	p.press("Other scenarios, and your own")
	p.choose("Scenario", "Belgavi's Book Store")
	p.isAt("#scenario=bookstore")
	p.press("Reset")
	p.find("heading", title)
	p.follow("Open the work for your class")
	p.follow("Lesson rooms…")
	p.find("button", "Check my prediction")
}

func TestSlowALongSessionStepsAndTakesATypedPosition(t *testing.T) {
	path := writeFile(t.TempDir(), "large.json", string(testkit.WideScenario(50, 1000, 1000)))
	p := visit(t, laptop, "")
	p.drop(path)
	p.sees("of 1000 calls wrong", "0 to 1000, or off")
	p.fillIn("rename", "1001")
	p.sees(`rename cannot happen after call "1001"`)
	p.fillIn("rename", "7")
	p.press("Start trace")
	p.press("Next step")
	p.lacks("cannot happen")
	_, exported := p.download("Export JSON")
	testkit.Equal(t, "the export is the CLI's", exported == cli(t, "run", "--scenario", path, "--at", "rename=7", "--format", "json"), true)
}
