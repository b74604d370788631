package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

const (
	twinScenario = `{format: toolmerge-scenario/1, id: twins, title: Twins,
		servers: [{key: a, tools: [{name: x}]}, {key: b, tools: [{name: x}]}], calls: [{server: a, tool: x}]}`
	twinTask = `{format: toolmerge-task/1, id: part, title: Part them, text: T, scenario: twins, points: 2,
		may: {inputs: [policy]}, goal: {atMost: {wrongCalls: 0}}}`
)

var twinClass = classpage.Handout{Scenario: twinScenario, Tasks: []string{twinTask}}

func handedIn(sc *sim.Scenario, in sim.Inputs, forTask, name string) string {
	return string(testkit.Must(sim.Run(sc, in)).File(sim.Signature{Name: name, Task: forTask}))
}

func twinRun(policy sim.Policy, name string) string {
	return handedIn(testkit.Must(sim.ParseScenario([]byte(twinScenario))), sim.Inputs{Policy: policy}, "", name)
}

func twinWork(name, id string) string {
	attempt := marking.Attempt{Task: "part", Inputs: sim.Inputs{Policy: sim.Prefix}}
	return string(marking.Work{Name: name, ID: id, Tasks: []marking.Attempt{attempt}}.File())
}

func markingSample(name string) string {
	return string(testkit.Must(os.ReadFile("../internal/teach/marking/testdata/" + name)))
}

// gradebook fails the test unless the download has these lines.
func (p *testPage) gradebook(want ...string) {
	p.Helper()
	p.Do("marks-gradebook", "")
	_, content := p.Downloaded()
	testkit.Equal(p, "the gradebook", content, "\uFEFF"+strings.Join(want, "\n")+"\n")
}

// pressMark presses the button of the sheet that has an accessible name.
func (p *testPage) pressMark(name string) {
	p.Helper()
	button := regexp.MustCompile(`data-action="([^"]+)" data-value="([^"]+)"[^>]* aria-label="` + regexp.QuoteMeta(name) + `"`)
	found := button.FindStringSubmatch(p.Last.HTML)
	if found == nil {
		p.Fatalf("there is no button %q", name)
	}
	p.Do(found[1], found[2])
}

func TestFilesAreMarkedAgainstTheClassPageOrTheTasksThatTheyName(t *testing.T) {
	easy := task.BuiltIn()[0]
	challenge := handedIn(easy.Scenario, easy.Solve(nil).Inputs, easy.ID, "C")
	files := []string{"a.json", twinWork("A", "1"), "b.json", twinRun(sim.LastWins, "B"), "c.json", challenge}

	p := visit(t, "#view=check", "handout", twinClass.String())
	p.Drop(files...)
	p.gradebook("name,id,points,of,part", "A,1,2,2,2", "B,,0,2,0", "C,,0,2,0")
	p.Do("marks-reasons", "name c")
	p.Sees("Challenge 1: A name alone. It does not count.", "It meets the goal with 1 move.", "Task: Part them</b> was not handed in")
	p.Set("marks-count", "count-name-alone", "on")
	p.gradebook("name,id,points,of,part,name-alone", "A,1,2,3,2,0", "B,,0,3,0,0", "C,,1,3,0,1")

	p = visit(t, "")
	p.Drop(files...)
	p.Sees("The task “part” is not marked", "it names no task", "2 have no points yet")
	p.gradebook("name,id,points,of,name-alone", "A,1,,1,", "B,,,1,", "C,,1,1,1")
	p.Drop("task.yaml", twinTask)
	p.Sees("Not used: line 1")
	p.Drop("twins.yaml", twinScenario)
	p.Replace(loop.Request{Action: "start"})
	p.gradebook("name,id,points,of,part", "A,1,2,2,2", "B,,0,2,0", "C,,0,2,0")
	p.Do("marks-reasons", "id 1")
	p.pressMark("Open the run of Part them")
	testkit.Equal(t, "the lab", []bool{p.shows(`id="marking"`), strings.Contains(p.Last.Fragment, "policy=prefix")}, []bool{false, true})
	p.Sees("This is the run of A for “Part them”. It meets the goal", "Back to Marking")
	p.Do("marks-back", "")
	p.Sees("Reasons for A")
}

func TestAZipIsSettledAndEachStepCanBeUndone(t *testing.T) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for pair := range slices.Chunk([]string{
		"Asha_1_assignsubmission_file/w.json", twinWork("Asha", "s1"),
		"Ben_2_assignsubmission_file/w.json", twinWork("<img>", "s1"),
		"Cy_3_assignsubmission_file/task.yaml", strings.Replace(twinTask, "id: part", "id: easy", 1),
	}, 2) {
		testkit.Must(testkit.Must(w.Create(pair[0])).Write([]byte(pair[1])))
	}
	testkit.Must(0, w.Close())
	p := visit(t, "", "handout", twinClass.String())
	testkit.Equal(t, "a reload would lose the pile", p.Drop("all.zip", b.String()).Unsaved, true)
	p.Sees("2 files have the id “s1”, and 2 students sent them.", "From Cy: it is a task")
	p.Escapes()
	p.gradebook("name,id,points,of,part", "Asha and <img>,s1,,2,")
	p.Sees("1 row has no points yet")

	p.pressMark("Keep only this one: all.zip/Asha_1_assignsubmission_file/w.json")
	p.Do("undo", "")
	p.pressMark("Remove all.zip/Ben_2_assignsubmission_file/w.json")
	p.pressMark("Remove all.zip/Cy_3_assignsubmission_file/task.yaml")
	testkit.Equal(t, "more to settle", p.shows("To settle"), false)
	testkit.Equal(t, "an empty sheet may be left", p.Do("marks-clear", "").Unsaved, false)
	p.Do("undo", "")
	p.gradebook("name,id,points,of,part", "Asha,s1,2,2,2")
}

func TestAWholeFolderMayBeDroppedOnTheLab(t *testing.T) {
	p := visit(t, "")
	p.Drop("class/a.json", twinRun(sim.Prefix, "A"), "class/b.json", twinRun(sim.Prefix, "B"),
		"class/task.yaml", twinTask, "class/twins.yaml", twinScenario, "class/photo.png", "\x89PNG")
	p.Sees("It is an image", "Same as A", "Same as B", "An easy task has few answers")
	p.gradebook("name,id,points,of,part", "A,,2,2,2", "B,,2,2,2")
}

func TestALargeClassIsShownInParts(t *testing.T) {
	p := visit(t, "#view=marking", "handout", twinClass.String())
	var files []string
	for n := 1000; n < 1700; n++ {
		files = append(files, fmt.Sprint(n, ".json"), twinWork(fmt.Sprint("S", n), fmt.Sprint(n)))
	}
	shown := func(out loop.Response) []bool {
		return []bool{strings.Contains(out.HTML, "<td>1000"), strings.Contains(out.HTML, "<td>1699")}
	}
	testkit.Equal(t, "the first part", shown(p.Drop(files...)), []bool{true, false})
	testkit.Equal(t, "the last part", shown(p.Do("marks-part", "99")), []bool{false, true})
	p.Do("marks-gradebook", "")
	_, content := p.Downloaded()
	testkit.Equal(t, "lines in the gradebook", strings.Count(content, "\n"), 701)
}

func TestAnswerFiles(t *testing.T) {
	p, answers := visit(t, ""), markingSample("answers-v1.json")
	p.Drop("a.json", answers)
	p.Sees("The lesson “quiz” has 2 answers that cannot be marked")
	forged := strings.NewReplacer("José Müller", "B", `"refunds"`, `"helpdesk-tools"`).Replace(answers)
	p.Drop("lesson.yaml", markingSample("lesson.yaml"), "b.json", forged, "cut.json", answers[:99])
	p.Sees("1 of 1 wrong.", "Where does call 3 go?", "cut short", "Edited file")
	p.gradebook("name,id,points,of,lesson quiz", "B,,1,3,1", "José Müller,,1,3,1")

	p = visit(t, "", "handout", classpage.Handout{Lessons: []string{markingSample("lesson.yaml")}, Students: true}.String())
	p.Drop("a.json", answers)
	p.Sees("Give it to your instructor")
	p.Drop("a.json", answers, "b.json", answers)
	p.Sees("Marking is not in this edition")
}

func TestTheSheetFollowsAnEditOfADraft(t *testing.T) {
	p := visit(t, "")
	p.Drop("twins.yaml", twinScenario, "task.yaml", twinTask)
	p.navigate("#view=marking")
	p.Drop("1.json", twinWork("A", "1"))
	p.gradebook("name,id,points,of,part", "A,1,2,2,2")
	p.navigate("#")
	p.Drop("task.yaml", strings.Replace(twinTask, "atMost: {wrongCalls: 0}", "atLeast: {failedCalls: 1}", 1))
	p.navigate("#view=marking")
	p.gradebook("name,id,points,of,part", "A,1,0,2,0")
}

func TestAnImportedRunKeepsItsNameAndLendsItToNoOther(t *testing.T) {
	p, home := visit(t, ""), link.Home()
	exportedBy := func(file string) string {
		p.Drop("run.json", file)
		p.Do("export", "")
		_, content := p.Downloaded()
		signed := testkit.Must(sim.Verify([]byte(content))).Signature
		return "{" + signed.Name + " " + signed.Note + "}"
	}
	unsigned := handedIn(home.Scenario, home.Inputs, "", "")
	testkit.Equal(t, "signed", exportedBy(runFile(home.Scenario.JSON(), sim.Signature{Name: "A", Note: "Late"})), "{A Late}")
	testkit.Equal(t, "unsigned", exportedBy(unsigned), "{ }")
	p.Set("sign", "name", "Typed")
	testkit.Equal(t, "after typing a name", exportedBy(unsigned), "{Typed }")
}

func TestARunWithADamagedFormatLineIsNotTakenForAScenario(t *testing.T) {
	for _, view := range []string{"#", "#view=edit"} {
		p := visit(t, view)
		out := p.Drop("run.json", strings.Replace(twinRun("", "The sender"), "toolmerge-run", "toolmerge-rn", 1))
		p.Sees("run.json was not opened", "its format line is damaged")
		testkit.Equal(t, "the address and the storage", []any{out.Fragment, strings.Contains(p.Stored, "The sender")}, []any{view, false})
	}
}

func TestAMistypedIDCanBeCorrected(t *testing.T) {
	p := visit(t, "", "handout", twinClass.String())
	correct := func(row, path, id string) {
		t.Helper()
		p.Do("marks-reasons", row)
		key := regexp.MustCompile(`aria-label="The id in ` + path + `"><input type="hidden" name="file" value="([^"]+)"`)
		p.Submit("marks-id", "file", key.FindStringSubmatch(p.Last.HTML)[1], "id", id)
	}
	p.Drop("a.json", twinWork("Asha", "s1"), "b.json", twinWork("Ben", "s1"), "again.json", twinWork("Ben", "s1"))
	correct("id s1", "b.json", " <img> ")
	p.Sees("Gave the id s1", "Reasons for Ben")
	p.Escapes()
	p.Do("undo", "")
	p.gradebook("name,id,points,of,part", "Asha and Ben,s1,,2,")

	correct("id s1", "b.json", "s2")
	p.Replace(loop.Request{Action: "start", Fields: map[string]string{"handout": twinClass.String()}})
	p.gradebook("name,id,points,of,part", "Asha,s1,2,2,2", "Ben,s2,2,2,2")
	correct("id s2", "b.json", "S1")
	p.Sees("2 files have the id “s1”")
}

func TestWhatWasSettledStandsWhenTheFolderIsAddedAgain(t *testing.T) {
	folder := []string{"asha.json", twinWork("Asha", "s1"), "chen.json", twinWork("Chen", "s1"), "old.json", twinWork("Dev", "s1")}
	p := visit(t, "#view=marking", "handout", twinClass.String())
	p.Drop(folder...)
	p.pressMark("Remove old.json")
	chen := regexp.MustCompile(`data-value="([^"]+)" data-once aria-label="Remove chen.json"`).FindStringSubmatch(p.Last.HTML)[1]
	p.Submit("marks-id", "file", chen, "id", "s2")
	p.Drop(folder[2:4]...)
	p.gradebook("name,id,points,of,part", "Asha,s1,2,2,2", "Chen,s2,2,2,2")
	p.Drop(append(folder, "late.json", twinWork("Late", "s3"))...)
	p.Sees("Left out again: 1 file")
	p.gradebook("name,id,points,of,part", "Asha,s1,2,2,2", "Chen,s2,2,2,2", "Late,s3,2,2,2")
	p.Drop(folder[4:]...)
	p.Sees("2 files have the id “s1”")
}

func TestTheInstructorsFileAddedAgainLeavesWhatCountsAlone(t *testing.T) {
	p := visit(t, "#view=marking")
	folder := []string{"twins.yaml", twinScenario, "task.yaml", twinTask, "a.json", twinWork("A", "1")}
	p.Drop(folder...)
	p.Set("marks-count", "count-name-alone", "on")
	p.Drop(folder...)
	testkit.Equal(t, "times listed", strings.Count(p.Last.HTML, "Remove task.yaml"), 1)
	p.gradebook("name,id,points,of,part,name-alone", "A,1,2,3,2,0")
}

func TestAnIDGivenToAFileWithNoNameStaysOffAnEqualOne(t *testing.T) {
	p := visit(t, "#view=marking", "handout", twinClass.String())
	p.Drop("a.json", twinRun(sim.Prefix, ""))
	p.Do("marks-reasons", "file a.json")
	p.Submit("marks-id", "file", regexp.MustCompile(`name="file" value="([^"]+)"`).FindStringSubmatch(p.Last.HTML)[1], "id", "s1")
	p.Drop("a.json", twinRun(sim.Prefix, ""), "b.json", twinRun(sim.Prefix, ""))
	p.gradebook("name,id,points,of,part", "a.json,s1,2,2,2", "b.json,,2,2,2")
}
