package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func (t *tab) handIn(name, id, dir string) string {
	t.tb.Helper()
	t.follow("Hand in")
	t.find("textbox", "Your name").MustSelectAllText().MustInput(name)
	if id != "" {
		t.find("textbox", "Your student id").MustSelectAllText().MustInput(id)
	}
	file, content := t.download("Save my hand-in")
	return writeFile(dir, file, content)
}

// classZip is what Moodle would give for a class in which each student has played some challenges
// on their variant, and answered some lessons. The further paths and texts are added as they are.
func classZip(students, challenges, lessons int, further ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	add := func(path string, file []byte) { testkit.Must(testkit.Must(w.Create(path)).Write(file)) }
	var solutions []task.Solution
	for _, t := range task.BuiltIn()[:challenges] {
		solutions = append(solutions, t.Solve(nil))
	}
	course := testkit.Must(lesson.Load())
	for n := range students {
		work := marking.Work{Name: fmt.Sprintf("Student %03d", n), ID: fmt.Sprint("s", n), Variant: true}
		variant := task.BuiltIn()[0].For(work.ID).Scenario
		for i, solution := range solutions {
			work.Tasks = append(work.Tasks, marking.Attempt{Task: task.BuiltIn()[i].ID, Inputs: variant.RenamedInputs(solution.Inputs)})
		}
		progress := lesson.Progress{}
		for _, l := range course.Lessons()[:lessons] {
			for i, s := range l.Screens {
				if s.Kind == lesson.Predict {
					progress.Commit(l, i+1, s.Choices[n%len(s.Choices)].Value)
				}
			}
			work.Answers = append(work.Answers, marking.AnswersOf(l, progress)...)
		}
		add(fmt.Sprintf("%s_%d_assignsubmission_file/work.json", work.Name, n), work.File())
	}
	for i := 0; i < len(further); i += 2 {
		add(further[i], []byte(further[i+1]))
	}
	testkit.Must(0, w.Close())
	return b.String()
}

// troubledZip has a second file with the id s1, and one that cannot be read.
func troubledZip(dir string) string {
	return writeFile(dir, "class.zip", classZip(3, 2, 1,
		"Ben_8_assignsubmission_file/work.json", string(marking.Work{Name: "Ben", ID: "s1"}.File()),
		"Cy_9_assignsubmission_file/essay.pdf", "%PDF-1.7"))
}

func TestACourseSystemsZipBecomesAGradebook(t *testing.T) {
	p, class := visit(t, laptop, ""), troubledZip(t.TempDir())
	p.drop(class)
	p.sees("3 students.", "2 files have the id “s1”", "From Cy: it is a PDF document")
	_, csv := p.download("Download gradebook")
	testkit.Equal(t, "the command's gradebook", csv, "\uFEFF"+cli(t, "verify", "--format", "gradebook", class))

	p.press("Student 001 and Ben")
	p.all("textbox", "Student id")[1].MustSelectAllText().MustInput("s8")
	p.use(p.all("button", "Correct the id")[1])
	p.sees("4 students.", "Gave the id s1")
	p.press("Undo")
	p.press("Remove class.zip/Ben_8…")
	p.lacks("No points yet")
	// Undo needs the zip's bytes after the page has gone quiet.
	p.press("Clear the sheet")
	p.expect(reloadIsHeldUp, "false")
	p.press("Undo")
	p.press("Student 001")
	p.sees("Challenge 1: A name alone. 1 of 1.")
	p.press("Open the run of First in line")
	p.sees("0 of 10 calls wrong")
	p.expect(reloadIsHeldUp, "true")
	p.press("Back to Marking")
	p.expect("document.activeElement.ariaLabel", "Open the run of First in line")
	p.press("Open the run of First in line")
	p.js("history.back()")
	p.expect("document.activeElement.ariaLabel", "Open the run of First in line")
}

const reloadIsHeldUp = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`

func TestAStudentGoesOnWithTheirVariantOnAnotherComputer(t *testing.T) {
	page := filepath.Join(t.TempDir(), "class.html")
	cli(t, "export", page, "--students", "--variants")
	p := newTab(t, laptop)
	p.load("file://" + page + "#task=first-in-line")
	p.find("textbox", "Your student id").MustInput("S1024")
	p.press("Start")
	p.sees("First in line", "book_refund")
	p.goTo("#task=first-in-line&policy=first-wins&at.rename=off&student=s1024")
	p.press("Keep it as mine")
	p.sees("Solved.")
	file := p.handIn("José Müller", "", t.TempDir())
	testkit.Equal(t, "its name", filepath.Base(file), "toolmerge_hand-in_José-Müller_S1024.json")

	home := newTab(t, laptop)
	home.load("file://" + page + "#view=lessons")
	home.pick("Open an earlier hand-in", file)
	home.sees("Opened the work of José Müller, with 1 task", "Solved")
	testkit.Equal(t, "the mark", strings.Contains(cli(t, "verify", "--task", page, file), "first-in-line: pass"), true)
}

func TestSlowMarksBreakNoWCAGRule(t *testing.T) {
	class := troubledZip(t.TempDir())
	auditTour(t, func(p *tab, look func(string)) {
		p.goTo("#task=first-in-line&policy=first-wins&at.rename=off")
		p.press("Keep it as mine")
		p.follow("Hand in")
		look("handing in")
		p.drop(class)
		p.press("Student 000")
		p.press("What counts…")
		look("marks")
	})
}

// BenchmarkMarking runs from the drop of a large class's zip until its sheet is on the page.
func BenchmarkMarking(b *testing.B) {
	class := writeFile(b.TempDir(), "class.zip", classZip(300, 5, 3))
	for b.Loop() {
		p := visit(b, laptop, "#view=marking")
		longest, took := p.longestTask(func() { p.drop(class) }, `document.querySelector("#sheet")?.textContent.includes("300 students")`)
		reportLongestTask(b, longest, took)
	}
}
