package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// writeCampus makes a scenario from a blank one. Its two servers offer book_room, and its one call is for the first.
func (t *tab) writeCampus() {
	t.teach("Scenario editor")
	t.press("New scenario")
	t.fillIn("Title", "Rooms on campus")
	t.fillIn("Story", "An assistant books rooms.\nThe campus is fiction.")
	t.fillIn("Short name", "campus")
	for i, server := range [][2]string{{"library", "A quiet room on {day}."}, {"sports", "A squash court on {day}."}} {
		if i == 0 {
			t.press("server-1…")
		} else {
			t.press("Add a server")
		}
		t.fillIn("Server name", server[0])
		t.press("tool_1")
		t.fillIn("Reply", server[1])
		t.fillIn("Tool name", "book_room")
	}
	t.press("1. book_room…")
	t.fillIn("The user says", "Book me a room to study in")
	t.press("Add an argument")
	t.fillIn("Argument name", "day")
	t.fillIn("Value", "Monday")
	t.sees("Call 1 is meant for library")
}

func TestTheWholeRoundFromABlankPageToASheetOfMarks(t *testing.T) {
	p, dir := visit(t, laptop, ""), t.TempDir()
	save := func(button string) string {
		name, content := p.download(button)
		return writeFile(dir, name, content)
	}
	p.writeCampus()
	scenario := save("Download scenario")
	p.follow("Open in the lab")
	p.sees("1 of 1 calls wrong")

	p.teach("Make this a task")
	p.fillIn("Title", "Find the quiet room")
	p.fillIn("Question", "Choose a policy that gets the student a quiet room.")
	p.click("checkbox", "Policy")
	p.sees("The engine found no solution")
	p.click("checkbox", "Policy")
	p.sees("The engine found a solution with 1 change")
	task := save("Download task")

	p.teach("Lesson editor")
	p.retype(lessonName, strings.Replace(p.find("textbox", lessonName).MustProperty("value").Str(), "My lesson", "Two rooms", 1))
	p.find("button", "Discard") // it comes once the draft is kept, and moves the other buttons
	p.sees("No faults", "Call 1 is meant for library. Which server gets it?")
	lesson := save("Download lesson")

	p.MustReload()
	p.press("Put it on a class page")
	p.sees("Find the quiet room", "Two rooms", "it cannot keep them secret")
	page, exported := save("Download class page"), filepath.Join(dir, "exported.html")
	cli(t, "export", exported, "--students", "--scenario", scenario, "--lesson", lesson, "--task", task)
	sameFiles(t, page, exported)

	student := newTab(t, laptop)
	student.must(proto.NetworkEmulateNetworkConditions{Offline: true}.Call(student))
	student.load("file://" + page)
	student.lacks("Teach")
	student.lacks("Your servers")
	student.follow("Learn")
	student.follow("Task Find the quiet room…")
	student.sees("Choose a policy that gets the student a quiet room.")
	student.click("radio", "prefix")
	student.follow("Learn")
	student.follow("Lesson A1…")
	student.click("radio", "library")
	student.press("Check my prediction")
	student.follow("Learn")
	handedIn := student.handIn("José Müller", "s1", dir)

	// The instructor marks on a computer that has none of the drafts.
	marker := visit(t, laptop, "")
	marker.teach("Marking")
	marker.pick("Choose files", handedIn, page)
	marker.sees("1 student.")
	_, sheet := marker.download("Download gradebook")
	testkit.Equal(t, "the gradebook", sheet, "\uFEFFname,id,points,of,lesson A1,task-1\nJosé Müller,s1,1,3,0,1\n")

	// Next term, the students' file is all that is left.
	marker.teach("Class page")
	marker.pick("Open an earlier class page", page)
	marker.sees("with “Rooms on campus”, 1 lesson and 1 task")
	_, again := marker.download("Download class page")
	sameFiles(t, writeFile(dir, "again.html", again), page)
}

const lessonName = "Lesson, in JSON or YAML"

func sameFiles(t *testing.T, a, b string) {
	t.Helper()
	lines := func(path string) []string { return strings.Split(string(testkit.Must(os.ReadFile(path))), "<") }
	testkit.Equal(t, filepath.Base(a), lines(a), lines(b))
}

func TestAPageThatIsAFileMakesTheSameClassPageAsExport(t *testing.T) {
	dir, examples := t.TempDir(), filepath.Join(root, "fixtures/examples/handout")
	files := []string{filepath.Join(examples, "campus.yaml"), filepath.Join(examples, "lesson.yaml"), filepath.Join(examples, "task.yaml")}
	plain, class := filepath.Join(dir, "plain.html"), filepath.Join(dir, "class.html")
	cli(t, "export", plain, "--base-url", "https://example.edu/a&b/")
	cli(t, "export", class, "--base-url", "https://example.edu/a&b/", "--scenario", files[0], "--lesson", files[1], "--task", files[2])
	p := newTab(t, laptop)
	p.load("file://" + plain + "#view=class-page")
	p.drop(files...)
	p.sees("Opened 3 files")
	p.click("checkbox", "Students' edition")
	name, page := p.download("Download class page")
	sameFiles(t, writeFile(dir, name, page), class)
}

func TestADoubleClickRemovesOneThing(t *testing.T) {
	p, dir := visit(t, laptop, "#view=edit"), t.TempDir()
	for _, title := range []string{"First", "Second"} {
		p.drop(writeFile(dir, title+".yaml", strings.Replace(kitchen, "Two ovens", title, 1)))
		p.sees("Opened the scenario in " + title)
	}
	discard := p.find("button", "Discard").MustShape().OnePointInside()
	p.must(p.Mouse.MoveTo(*discard))
	for count := 1; count <= 2; count++ {
		p.must(p.Mouse.Click(proto.InputMouseButtonLeft, count))
		p.settle()
	}
	p.sees("Discarded “Second”")
	p.press("Undo")
	p.expect(`JSON.parse(localStorage.toolmerge).drafts.map((d) => d.title).join()`, "Second,First")
}

func TestTypingIsKeptWithoutAPause(t *testing.T) {
	p := visit(t, laptop, "#view=edit")
	const isSentAtOnce = `(() => {
		const field = document.getElementById("input-title")
		field.value = "Mine"
		field.dispatchEvent(new Event("input", {bubbles: true}))
		return document.documentElement.hasAttribute("data-busy")
	})()`
	testkit.Equal(t, "sent at once", p.js(isSentAtOnce), "true")
	p.settle()
	p.expect(`JSON.parse(localStorage.toolmerge).drafts[0].title`, "Mine")
}

func TestWithStorageFullTheEditorSaysSo(t *testing.T) {
	p := visit(t, laptop, "#view=edit")
	p.js(`(() => { for (let n = 1 << 22, i = 0; n; ) try { localStorage.setItem(i++, "x".repeat(n)) } catch { n >>= 1 } })()`)
	p.fillIn("Title", "Mine")
	p.sees("The browser did not keep this text")
	p.lacks("is kept in this browser")
	p.expect(reloadIsHeldUp, "true")
}

func TestSlowTheEditorsBreakNoWCAGRule(t *testing.T) {
	auditTour(t, func(p *tab, look func(string)) {
		p.teach("Scenario editor")
		p.press("refunds…")
		p.fillIn("Server name", "orders")
		p.sees("another server has the name")
		look("the forms, with a refused name")
		p.teach("Make this a task")
		p.click("checkbox", "A server adds a tool")
		p.sees("The engine found a solution")
		look("a task")
		p.teach("Lesson editor")
		look("a lesson")
		p.press("Put it on a class page")
		look("the class page")
	})
}

func TestAClickSurvivesTheMessageThatItBrings(t *testing.T) {
	p := visit(t, laptop, "")
	p.teach("Scenario editor")
	p.press("New scenario")
	p.press("Add a server")
	p.find("textbox", "Server name").MustSelectAllText()
	p.keys(input.Backspace) // an empty name is refused only when the user leaves it
	p.find("button", "Add a server").MustHover()
	p.Mouse.MustDown("left")
	p.settle() // a slow press gives the engine time to answer the field
	p.Mouse.MustUp("left")
	p.sees("server-2", "server-3")
}
