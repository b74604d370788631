package web

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/page"
)

func withVariants(h classpage.Handout) classpage.Handout {
	h.Variants = true
	return h
}

func (p *testPage) giveID(id string) {
	p.Helper()
	p.navigate("#view=lessons")
	p.Submit("student-id", "id", id)
}

func TestTwoStudentsOnOneBrowserEachHaveTheirOwnWork(t *testing.T) {
	for _, h := range []classpage.Handout{withVariants(quizClass()), quizClass()} {
		alone := visit(t, "", "handout", h.String())
		alone.giveID("s2")
		alone.answerQuiz("helpdesk-tools")
		bens := alone.handIn("Ben", "s2")

		p := visit(t, "", "handout", h.String())
		if h.Variants {
			p.giveID("s1")
		}
		p.answerQuiz("refunds")
		p.solve("task-1")
		ashas := p.handIn("Asha", "s1")
		p.navigate("#view=lessons")
		p.Sees(`data-action="student-id"`)
		p.giveID("s2")
		testkit.Equal(t, "her progress", p.shows("Started") || p.shows("Solved"), false)
		p.navigate("#view=hand-in")
		testkit.Equal(t, "her name", p.shows("Asha"), false)
		p.answerQuiz("helpdesk-tools")
		testkit.Equal(t, "his hand-in", p.handIn("Ben", "s2"), bens)

		p = visit(t, "", "handout", h.String(), "saved", p.Stored)
		p.giveID("s1")
		testkit.Equal(t, "her hand-in, on another day", p.handIn("Asha", "s1"), ashas)
	}
}

func TestAnotherTabFollowsAChangeOfID(t *testing.T) {
	one := visit(t, "", "handout", quizClass().String())
	one.answerQuiz("refunds")
	one.handIn("Asha", "s1")
	other := visit(t, "", "handout", quizClass().String(), "saved", one.Stored)
	other.giveID("s2")
	one.navigate("#task=task-1")
	one.Do("stored", other.Stored)
	one.Sees("Another tab has changed the student id. To go on as s1", `data-action="student-id"`)
	one.navigate("#view=hand-in")
	one.Sees("There is nothing in it yet", `value="s2"`)
	testkit.Equal(t, "her name", one.shows(`value="Asha"`), false)
}

func TestTheLabDoesNotKeepTheLastStudentsSolution(t *testing.T) {
	class := withVariants(quizClass()).String()
	for where, changeID := range map[string]func(p *testPage){
		"here": func(p *testPage) { p.Submit("student-id", "id", "s2") },
		"in another tab": func(p *testPage) {
			other := visit(t, "", "handout", class, "saved", p.Stored)
			other.giveID("s2")
			p.Do("stored", other.Stored)
		},
	} {
		p := visit(t, "", "handout", class)
		p.giveID("S1")
		p.solve("task-1")
		solved := p.Last.Fragment
		p.navigate(page.LessonLink(p.page.State, "", 0))
		changeID(p)
		testkit.Equal(t, where, p.Last.Fragment, page.LessonLink(p.page.Home, "", 0))
		p.navigate(solved)
		p.Sees("The link was not made under this student id.")
	}
}

func TestAMistypedIDLosesNoWork(t *testing.T) {
	class := withVariants(quizClass()).String()
	p := visit(t, "", "handout", class)
	p.giveID("s1042")
	p.answerQuiz("refunds")
	p.Do("retry", "1")
	p.answerQuiz("helpdesk-tools")
	p.solve("task-1")
	p.solve("name-alone")
	mistyped := p.handIn("Asha", "")
	p.giveID("S1042")
	testkit.Equal(t, "capitals make another student", p.shows("Copy my work"), false)
	p.giveID("s1024")
	p.Sees("Copy my work from S1042")
	p.Do("copy-work", "")
	p.Sees("Solve “A name alone” again")
	mended := p.handIn("Asha", "")

	marker := markerOf(t, class)
	marker.Drop("a.json", mistyped, "b.json", mended)
	marker.gradebook("name,id,points,of,lesson quiz,task-1", "Asha,s1024,1,4,0,1", "Asha,s1042,1,4,0,1")
	p.giveID("s1042")
	testkit.Equal(t, "the old id's work", p.handIn("Asha", ""), mistyped)
}

func TestAnotherIDInTheHandInTakesTheWorkOnlyWhenAsked(t *testing.T) {
	p := visit(t, "", "handout", quizClass().String())
	p.answerQuiz("refunds")
	p.solve("task-1")
	mistyped := p.handIn("Asha", "s11")
	testkit.Equal(t, "the file", p.handIn("Asha", "s1"), "")
	p.Sees("No file was saved", "Copy my work from s11")
	p.Do("copy-work", "")
	testkit.Equal(t, "the file, with the work", p.handIn("Asha", "s1"), strings.Replace(mistyped, "s11", "s1", 1))
}

func TestClearProgressLeavesOtherPagesAndOtherIDsAlone(t *testing.T) {
	for _, variants := range []bool{true, false} {
		this, next := quizClass(), nextWeek
		this.Variants, next.Variants, this.BuiltIn, next.BuiltIn = variants, variants, []string{"strike-late"}, []string{"name-alone", "1"}
		stored := ""
		work := func(h classpage.Handout, id string) string {
			p := visit(t, "", "handout", h.String(), "saved", stored)
			p.giveID(id)
			p.answerQuiz("refunds")
			p.solve("task-1")
			p.solve(h.BuiltIn[0])
			p.navigate("#view=lessons&lesson=1&screen=2")
			p.Submit("predict", "choice", "refunds")
			file := p.handIn("A", id)
			stored = p.Stored
			return file
		}
		other, nextWeeks := work(this, "s2"), work(next, "s1")
		work(this, "s1")

		p := visit(t, "#view=lessons", "handout", this.String(), "saved", stored)
		p.Do("clear-progress", "")
		p.Sees("The progress of s1 on this page is cleared. Work that another class page set is kept.")
		p.navigate("#view=hand-in")
		testkit.Equal(t, "this week's, missing", strings.Count(p.Last.HTML, ">Missing<"), 3)
		testkit.Equal(t, "next week's", visit(t, "", "handout", next.String(), "saved", p.Stored).handIn("A", "s1"), nextWeeks)
		p.giveID("s2")
		testkit.Equal(t, "another id's", p.handIn("A", "s2"), other)
	}
}

func TestClearProgressForgetsAnIDThatHasNoOtherWork(t *testing.T) {
	p := visit(t, "", "handout", withVariants(quizClass()).String())
	p.giveID("s1")
	p.answerQuiz("refunds")
	p.solve("task-1")
	p.solve("lesson-1")
	p.navigate("#view=lessons")
	p.Do("clear-progress", "")
	testkit.Equal(t, "stored", p.Stored, "{}")
}

func TestMarkingRefusesASecondPageThatDiffersOnVariants(t *testing.T) {
	marks := marking.Assignment{}
	add := func(h classpage.Handout) error {
		return marks.AddClass(testkit.Must(h.Open(testkit.Must(lesson.Load()))))
	}
	testkit.Equal(t, "the first page", add(quizClass()), nil)
	testkit.Equal(t, "the second is refused", add(withVariants(quizClass())) != nil, true)
	testkit.Equal(t, "variants", marks.Variants, false)
}

func TestAnUnreadableFileThatIsAddedAgainIsListedOnce(t *testing.T) {
	p := visit(t, "#view=marking")
	p.Drop("junk.txt", "junk")
	p.Drop("junk.txt", "junk")
	p.Sees("1 file cannot be read")
}
