package marking

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestTheGradebookHasARowForEachStudent(t *testing.T) {
	const good, bad = "policy=prefix", "policy=first-wins&at.rename=1"
	a := assignment(Item{Task: defend}, Item{Task: attack}, Item{Lesson: quiz()})
	sheet := a.Sheet(a.markAll(
		"Zoë Adams_1_assignsubmission_file/work.json", handIn("Zoë Adams", "S1", good),
		"Zoë Adams_1_assignsubmission_file/work (1).json", handIn("Zoë Adams", "S1", good),
		"Zoë Adams_1_assignsubmission_file/extra.json", runFile("at.rename=1", sim.Signature{Task: "attack"}),
		"Émile Roy_2_assignsubmission_file/work.json", handIn("Émile Roy", "s2", bad),
		"Eve Tan_3_assignsubmission_file/essay.pdf", "%PDF-1.7",
		"mullerjose_LATE_44_9001_answers.json", sample("answers-v1.json"),
		"mullerjose_LATE_44_9002_run.json", runFile(good, sim.Signature{Name: "José Müller"}),
		"__MACOSX/._work.json", "clutter",
	))
	testkit.Equal(t, "the gradebook", lines(sheet.Gradebook()), []string{
		"name|id|points|of|defend|attack|lesson quiz",
		"Émile Roy|s2|0|7|0|0|0",
		"José Müller||4|7|3|0|1",
		"Zoë Adams|S1|4|7|3|1|0",
	})
	testkit.Equal(t, "unreadable", []any{len(sheet.Unreadable), sheet.Unreadable[0].Sender.Name}, []any{1, "Eve Tan"})
	wantStart(t, sheet.Cautions()[0], "1 student has no id")
	miss := sheet.MissedMost()[0]
	testkit.Equal(t, "missed most", []any{miss.Screen, miss.Wrong, miss.Tried, miss.Given}, []any{1, 1, 1, "To refunds"})
}

func TestFilesThatShareAnIDEarnNothingUntilTheyAreSettled(t *testing.T) {
	a, file := assignment(Item{Task: defend}), handIn("Asha", "s1", "policy=prefix")
	run := func(fragment string) string { return runFile(fragment, sim.Signature{Name: "Asha"}) }
	for _, tt := range []struct{ first, firstFile, second, secondFile, row, clash string }{
		{"a", file, "b", handIn("Ben", " S1 ", "policy=prefix"), "Asha and Ben|s1||3|", "2 files have the id “s1”."},
		{"a", file, "b", handIn("Asha", "s1", "policy=reject"), "Asha|s1||3|", "2 files have the id “s1”."},
		{"asha_1_101_w.json", file, "ben_2_102_w.json", file, "Asha|s1||3|", "2 files have the id “s1”, and 2 students sent them."},
		{"a", run("policy=prefix"), "b", run(""), "Asha|||3|", "2 files come from one student, and “defend” is in more than one."},
	} {
		sheet := a.Sheet(a.markAll(tt.first, tt.firstFile, tt.second, tt.secondFile))
		testkit.Equal(t, "the row", append(lines(sheet.Gradebook()[1:]), sheet.Students[0].Clash), []string{tt.row, tt.clash})
	}
}

func TestWhatCounts(t *testing.T) {
	const solved = "policy=first-wins&at.rename=off"
	header := func(a *Assignment) string {
		sheet := a.Sheet(a.markAll("a", runFile(solved, sim.Signature{Task: "first-in-line"})))
		return fmt.Sprint(sheet.Gradebook()[0][4:], sheet.Points(sheet.Students[0]), len(sheet.Uncounted))
	}
	testkit.Equal(t, "with nothing set", header(assignment()), "[first-in-line] 1 0")
	a := assignment(Item{Task: defend})
	testkit.Equal(t, "an easy challenge earns nothing", header(a), "[defend] 0 1")
	a.Counted = []string{"first-in-line", "lesson 1"}
	testkit.Equal(t, "by choice", header(a), "[lesson 1 first-in-line] 1 0")
}

func TestAStudentWhoseWorkCannotBeMarkedGetsNoZero(t *testing.T) {
	a := assignment(Item{Task: attack})
	sheet := a.Sheet(a.markAll("a", handIn("A", "1", "policy=prefix")))
	testkit.Equal(t, "the row", lines(sheet.Gradebook()[1:]), []string{"A|1||1|"})
	wantStart(t, sheet.Cautions()[0], "In 1 file: The task “defend” is not marked")
}

func TestABuiltInChallengeGivesNoTotalWhileTheClassPageIsMissing(t *testing.T) {
	solved := Attempt{Task: "defend", Inputs: inputs("policy=prefix")}
	file := Work{Name: "A", ID: "1", Tasks: []Attempt{solved, {Task: nameAlone.ID, Inputs: nameAlone.Start}}}.File()
	row := func(a *Assignment) []string { return lines(a.Sheet(a.markAll("a", string(file))).Gradebook()[1:]) }
	testkit.Equal(t, "with nothing set", row(assignment()), []string{"A|1||1|"})
	testkit.Equal(t, "with only the challenge set", row(assignment(Item{Task: nameAlone})), []string{"A|1|0|1|0"})
}

func TestRowsSortByTheirLettersWithoutAccents(t *testing.T) {
	want := []string{"adam", "Åsa", "Đặng", "Dev", "Émile", "E\u0301mma", "Eve", "Łukasz", "Luna", "O’Brien", "Ødegård", "Zoë", "गीता"}
	var files []string
	for i := range want {
		n := i * 5 % len(want)
		files = append(files, fmt.Sprint(i), handIn(want[n], fmt.Sprint(i), ""))
	}
	a := assignment()
	var got []string
	for _, s := range a.Sheet(a.markAll(files...)).Students {
		got = append(got, s.Name)
	}
	testkit.Equal(t, "names", got, want)
}

func TestTheSenderIsReadFromACourseSystemsPaths(t *testing.T) {
	for path, want := range map[string]Sender{
		"x.zip/Jane Doe_12_assignsubmission_file/w.json":  {"Jane Doe_12", "Jane Doe"},
		"Jane Doe_12_assignsubmission_file_/sub/w.json":   {"Jane Doe_12", "Jane Doe"},
		`c:\x\Jane Doe_12_assignsubmission_file_w.json`:   {"Jane Doe_12", "Jane Doe"},
		"Participant_87681_assignsubmission_file/w.json":  {"Participant_87681", ""},
		"x.zip/doejane_12_3456_toolmerge_hand-in_J.json":  {"doejane_12", "doejane"},
		"doejane_LATE_12_3456_w.json":                     {"doejane_12", "doejane"},
		"doejane_12_text.html":                            {"doejane_12", "doejane"},
		"LATE_anon_Xy1z9_3456_w.json":                     {"anon_Xy1z9", ""},
		"homework/toolmerge_hand-in_Jane-Doe_123456.json": {},
		"lab_1_2_final.json":                              {},
		"":                                                {},
	} {
		testkit.Equal(t, path, SenderOf(path), want)
	}
}

func TestAFileInAnotherNameIsPointedOut(t *testing.T) {
	a := assignment(Item{Task: defend})
	for name, want := range map[string]string{"José M.": "", "MÜLLER": "", "Asha Rao": "Sent by mullerjose"} {
		sheet := a.Sheet(a.markAll("mullerjose_1_101_w.json", handIn(name, "1", "")))
		testkit.Equal(t, name, strings.Join(sheet.Students[0].Remarks(), ""), want)
	}
}

func TestTypedTextIsListedOnlyIfItCameWithNoFile(t *testing.T) {
	const typed = "<!DOCTYPE html><html><body><p>Here it is.</p></body></html>"
	a := assignment(Item{Task: defend})
	sheet := a.Sheet(a.markAll(
		"Ann Lee_1_assignsubmission_onlinetext/onlinetext.html", typed,
		"Ann Lee_1_assignsubmission_file/work.json", handIn("Ann Lee", "s1", "policy=prefix"),
		"Bo Wu_2_assignsubmission_onlinetext_onlinetext.html", typed,
		"doejane_12_text.html", typed,
	))
	var listed []string
	for _, m := range sheet.Unreadable {
		listed = append(listed, m.Sender.Name)
		testkit.Equal(t, m.Path, m.Err.Error(), errTypedText.Error())
	}
	testkit.Equal(t, "listed", listed, []string{"Bo Wu", "doejane"})
	testkit.Equal(t, "gradebook", lines(sheet.Gradebook())[1:], []string{"Ann Lee|s1|3|3|3"})
}

func TestAStudentsOwnCopyIsNotTheSameAsTheirFile(t *testing.T) {
	a, own := assignment(Item{Task: defend}), handIn("Ann", "s1", "policy=prefix")
	if said := a.FilesText(a.markAll("a", own, "a (1)", own)); strings.Contains(said, "same") {
		t.Errorf("got %s", said)
	}
	var sameAs []string
	rows := a.FilesCSV(a.markAll("a", own, "a (1)", own, "b", handIn("Bo", "s2", "policy=prefix")))
	for _, row := range rows[1:] {
		sameAs = append(sameAs, row[slices.Index(rows[0], "sameAs")])
	}
	testkit.Equal(t, "sameAs", sameAs, []string{"class.zip/b", "class.zip/b", "class.zip/a"})
}
