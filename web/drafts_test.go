package web

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

func example(name string) string {
	return string(testkit.Must(fs.ReadFile(fixtures.Examples(), "handout/"+name+".yaml")))
}

func (p *testPage) reloaded() *testPage { return visit(p.TB, p.Last.Fragment, "saved", p.Stored) }

func (p *testPage) draftText() string {
	p.Helper()
	p.Do("download-draft", "")
	_, text := p.Downloaded()
	return text
}

func TestNoNumberOfFilesPushesAnEditOut(t *testing.T) {
	p := visit(t, "#view=edit")
	p.Drop("mine.yaml", titled("mine"))
	p.Do("edit", titled("mine")+"# my note\n")
	p.Drop("mine.yaml", titled("mine")) // the same scenario, without the note
	for i := range 12 {
		p.Drop("s.yaml", titled(fmt.Sprint("s", i)))
	}
	p = p.reloaded()
	p.Do("choose-draft", "1")
	testkit.Equal(t, "text", p.draftText(), titled("mine")+"# my note\n")
}

func TestDiscardCanBeUndone(t *testing.T) {
	for view, text := range map[string]string{"edit": titled("mine") + "[", "edit-task": "title: mine", "edit-lesson": "title: mine"} {
		p := visit(t, "#view="+view)
		p.Do("edit", text)
		p.Do("discard-draft", "")
		testkit.Equal(t, "kept", strings.Contains(p.Stored, "mine"), false)
		p.Do("undo", "")
		testkit.Equal(t, view, p.reloaded().draftText(), text)
	}
}

func TestTheEditorSaysWhenTextIsNotKept(t *testing.T) {
	p := visit(t, "#view=edit")
	p.Do("edit", titled("mine"))
	p.Sees("is kept in this browser")
	out := p.Do("store-failed", "")
	p.Sees("The browser did not keep this text")
	testkit.Equal(t, "says it is kept", strings.Contains(out.HTML, "is kept in this browser"), false)
	testkit.Equal(t, "asks before a reload", out.Unsaved, true)

	other := visit(t, "#view=edit")
	other.Do("edit", titled("theirs"))
	p.Do("stored", other.Stored)
	p.Do("edit", titled("mine too"))
	testkit.Equal(t, "both, once there is room", p.storedTitles(), []string{"mine too", "theirs"})
	testkit.Equal(t, "asks before a reload", p.Last.Unsaved, false)
}

func (p *testPage) storedTitles() (titles []string) {
	for _, d := range loop.Decode[struct{ Drafts []struct{ Title string } }](p.Stored).Drafts {
		titles = append(titles, d.Title)
	}
	return titles
}

// tooLarge is a scenario that does not fit into the storage, even compressed.
func tooLarge() string {
	noise := make([]byte, 2_100_000)
	testkit.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	return titled("large") + "story: x" + base64.RawURLEncoding.EncodeToString(noise)
}

func TestALargeDraftSurvivesAReload(t *testing.T) {
	p, large := visit(t, "#view=edit"), titled("large")+"story: "+strings.Repeat("x", 400_000)
	out := p.Do("edit", large)
	testkit.Equal(t, "asks, same", []bool{out.Unsaved, p.reloaded().draftText() == large}, []bool{false, true})
}

func TestTwoTabsShareOneDraft(t *testing.T) {
	a := visit(t, "#view=edit")
	a.Do("edit", titled("first"))
	b, inLab := a.reloaded(), a.reloaded()
	inLab.goTo("lab")
	for _, title := range []string{"second", "third"} {
		b.Do("edit", titled(title))
		a.Do("stored", b.Stored)
		inLab.Do("stored", b.Stored)
	}
	inLab.goTo("edit")
	for _, p := range []*testPage{a, inLab} {
		testkit.Equal(t, "text", p.draftText(), titled("third"))
		p.Set("scenario-field", "story", "More.")
		testkit.Equal(t, "drafts", p.storedTitles(), []string{"third"})
	}
}

func TestAnOpenTaskStaysOpenWhileAnotherTabEdits(t *testing.T) {
	a := visit(t, "")
	a.Drop("campus.yaml", example("campus"), "task.yaml", example("task"))
	b := a.reloaded()
	b.Set("task-field", "title", "Both")
	a.Do("stored", b.Stored)
	b.goTo("edit")
	b.Set("scenario-field", "id", "college")
	a.Do("stored", b.Stored)
	a.Set("task-field", "points", "2")
	want := strings.NewReplacer("Book both rooms", "Both", "scenario: campus", "scenario: college").Replace(example("task"))
	testkit.Equal(t, "task", a.draftText(), want+"points: 2\n")
	testkit.Equal(t, "scenarios", a.storedTitles(), []string{"Rooms on campus"})
	testkit.Equal(t, "tasks", strings.Count(a.Stored, "toolmerge-task/1"), 1)
}

func TestCopyLinkSaysThatAFaultLeavesEditsOut(t *testing.T) {
	p := visit(t, "#view=edit")
	p.Do("edit", titled("mine"))
	p.Do("edit", titled("mine")+"[")
	for _, view := range []string{"edit", "lab"} {
		p.navigate("#view=" + view + "&scenario=" + link.Key(p.page.State.Scenario))
		p.Do("copy-link", "")
		p.Sees("the link leaves out your latest edits")
	}
}

func TestAScenarioWithAnUnknownKeyOpensInTheEditor(t *testing.T) {
	p := visit(t, "")
	p.Drop("s.yaml", titled("mine")+"policy: prefix\n")
	p.Sees("s.yaml has a fault. You can fix it here.", "line 5, column 9: policy: this is an input", "Go to line 5")
}

func TestTheFormsRefuseAFaultAndCanUndoARemoval(t *testing.T) {
	p := visit(t, "#view=edit")
	p.Do("scenario-item", "servers/1")
	p.Set("scenario-field", "servers/1/key", "a,b")
	p.Sees(`Not changed: "a,b" cannot hold ","`)
	p.Set("scenario-field", "servers/1/remove", "")
	p.Sees("Removed the server “refunds”. The scenario also lost 5 calls and 2 approved tools")
	p.Do("undo", "")
	testkit.Equal(t, "the scenario", link.Key(p.page.State.Scenario), "bookstore")
}

func TestATaskStartsFromTheLabAndTheEngineTriesIt(t *testing.T) {
	p := visit(t, "#view=edit-task&policy=first-wins&order=helpdesk-tools,orders,refunds")
	p.FinishJob()
	p.Sees("The engine found a solution with 1 change.")
	p.Set("task-field", "may.policy", "off")
	p.FinishJob()
	p.Sees("The engine found no solution.")
	p.Set("task-field", "wrongCalls.true", "10")
	p.Sees("The start already passes")
	p.Set("task-field", "wrongCalls.true", "1,0")
	p.Sees("write a number in digits")

	text := p.reloaded().draftText()
	for _, want := range []string{`"start": "policy=first-wins&order=helpdesk-tools,orders,refunds"`, `"wrongCalls": 10`} {
		testkit.Equal(t, want, strings.Contains(text, want), true)
	}
}

func TestEveryScenarioStartsALessonAndATaskWithNoFault(t *testing.T) {
	odd := "format: toolmerge-scenario/1\nid: 'true'\nservers: [{key: '{a}: #1', tools: [{name: x}]}, {key: 'null', tools: [{name: x}]}]\n" +
		"calls: [{server: '{a}: #1', tool: x}]\n"
	for _, id := range append(fixtures.IDs(), "") {
		for _, view := range []string{"edit-lesson", "edit-task"} {
			p := visit(t, "")
			if id == "" {
				p.Drop("odd.yaml", odd)
			}
			p.navigate("#view=" + view + "&policy=reject&scenario=" + cmp.Or(id, link.Key(p.page.State.Scenario)))
			p.Do("draft-tab", "Text")
			p.Sees("No faults.")
		}
	}
}

func TestLessonsAndTasksFollowTheirScenario(t *testing.T) {
	p := visit(t, "#view=class-page")
	task := example("task") + "start: order=sports,library\n"
	p.Drop("task.yaml", task, "lesson.yaml", example("lesson"), "campus.yaml", example("campus"))
	p.navigate("#view=edit&scenario=" + link.Key(p.page.State.Scenario))
	p.Set("scenario-field", "id", "college")
	p.Set("scenario-field", "servers", "")
	p.Do("scenario-item", "servers/0")
	p.Set("scenario-field", "servers/0/key", "books")
	p = visit(t, "#view=class-page&scenario="+link.Key(p.page.State.Scenario), "saved", p.Stored)
	_, h := p.saveAs("class-page")
	renamed := strings.NewReplacer("scenario: campus", "scenario: college", "library", "books").Replace(example("lesson"))
	testkit.Equal(t, "lessons", h.Lessons, []string{renamed})
	testkit.Equal(t, "start", strings.Contains(h.Tasks[0], "start: order=sports,books,server-1\n"), true)
}

func TestALessonWaitsForItsScenario(t *testing.T) {
	p := visit(t, "")
	p.Drop("lesson.yaml", example("lesson"))
	p.Sees(`line 3, column 11: scenario: this page has no scenario "campus"; open its file too`)
	p.Drop("campus.yaml", example("campus"))
	p.navigate("#view=edit-lesson")
	p.Sees("No faults. 4 screens.")
	p.Do("edit", strings.Replace(example("lesson"), "call1.server", "call1.sever", 1))
	p.Sees("line 16, column 11", `did you mean "server"?`)
}

func TestEveryScreenOfEveryLessonHasAPreview(t *testing.T) {
	p := visit(t, "#view=edit-lesson")
	for _, name := range testkit.Must(fs.Glob(fixtures.Lessons(), "[0-9]*.json")) {
		text := string(testkit.Must(fs.ReadFile(fixtures.Lessons(), name)))
		p.Do("edit", text)
		for i, screen := range testkit.Must(lesson.Read([]byte(text), nil)).Screens {
			p.Do("preview-screen", strconv.Itoa(i))
			p.Sees(screen.Title + "</h3>")
		}
	}
}

func TestThePreviewTurnsToTheScreenThatWasChanged(t *testing.T) {
	p := visit(t, "")
	p.Drop("campus.yaml", example("campus"), "lesson.yaml", example("lesson"))
	p.Do("edit", strings.Replace(example("lesson"), "With a prefix", "With labels", 1))
	p.Sees("With labels</h3>")
}

func TestANewEngineHasTheDraftsThatTheBrowserCouldNotKeep(t *testing.T) {
	p, large := visit(t, "#view=edit"), tooLarge()
	testkit.Equal(t, "asks before a reload", p.Drop("large.yaml", large).Unsaved, true)
	p.Sees("too large for the browser to keep")
	p.Do("new-draft", "")
	p.Set("scenario-field", "title", "Small")
	p.Replace(loop.Request{Action: "start"})
	testkit.Equal(t, "the open one", strings.Contains(p.draftText(), "Small"), true)
	p.Do("choose-draft", "1")
	testkit.Equal(t, "the large one", p.draftText() == large, true)
}

func TestARenamedEventKeepsItsThreatsAndTasks(t *testing.T) {
	p := visit(t, "#view=edit")
	p.Set("scenario-field", "id", "shop")
	p.navigate("#view=edit-task&scenario=" + link.Key(p.page.State.Scenario))
	p.Set("task-field", "may.at.rename", "on")
	p.navigate("#view=edit&scenario=" + link.Key(p.page.State.Scenario))
	before := strings.Count(string(p.page.State.Scenario.JSON()), `"rename":`)
	p.Do("scenario-item", "events/0")
	p.Set("scenario-field", "events/0/id", "rug-pull")
	p.Sees("another one has the name")
	p.Set("scenario-field", "events/0/id", "swap")
	p.Set("scenario-field", "currency", " eur")
	p.Sees("€1,949")
	testkit.Equal(t, "threats and presets", strings.Count(string(p.page.State.Scenario.JSON()), `"swap":`), before)
	p.navigate("#view=class-page&scenario=" + link.Key(p.page.State.Scenario))
	_, h := p.saveAs("class-page")
	testkit.Equal(t, "the task", strings.Contains(h.Tasks[0], `"at.swap"`), true)
}

func TestTheEditorTellsOfALessonThatAnEditBreaks(t *testing.T) {
	p := visit(t, "#view=class-page")
	p.Drop("lesson.yaml", strings.Replace(example("lesson"), "call: 1", "call: 2", 1), "campus.yaml", example("campus"))
	p.navigate("#view=edit&scenario=" + link.Key(p.page.State.Scenario))
	p.Do("scenario-item", "servers/1")
	p.Set("scenario-field", "servers/1/remove", "")
	p.Sees("does not fit this scenario now")
}

func TestAScenarioWithNoTitleIsListedByItsFile(t *testing.T) {
	p := visit(t, "#view=edit")
	p.Drop("week-2.yaml", strings.Replace(twinScenario, "id: twins, title: Twins,", "", 1))
	p.Set("scenario-field", "story", "S")
	p.Do("discard-draft", "")
	p.Sees("Discarded “week-2.yaml”")
}

func TestATrialLeadsBackToItsEditor(t *testing.T) {
	for _, view := range []string{"edit-task", "edit-lesson"} {
		p := visit(t, "#view="+view+"&policy=first-wins")
		editor := p.Last.Fragment
		p.Do("try-draft", "")
		p.followLink("Back to the editor")
		testkit.Equal(t, view, p.Last.Fragment, editor)
		p.Sees(`id="discard"`) // the draft that was tried, and not a new one
	}
}
