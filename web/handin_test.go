package web

import (
	"regexp"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

const defendTask = `{format: toolmerge-task/1, id: task-1, title: Defend, scenario: bookstore,
	may: {inputs: [policy]}, goal: {atMost: {wrongCalls: 0}}}`

func quizClass(oldAndNew ...string) classpage.Handout {
	edit := strings.NewReplacer(oldAndNew...).Replace
	return classpage.Handout{Lessons: []string{edit(markingSample("lesson.yaml"))}, Tasks: []string{edit(defendTask)}, Students: true}
}

func (p *testPage) handIn(name, id string) string {
	p.Helper()
	p.navigate("#view=hand-in")
	p.Submit("hand-in", "name", name, "id", id)
	_, file := p.Downloaded()
	return file
}

// markerOf opens Marking in the full edition of a class page.
func markerOf(t *testing.T, handout string) *testPage {
	t.Helper()
	h := testkit.Must(classpage.ParseHandout(handout))
	h.Students = false
	return visit(t, "#view=marking", "handout", h.String())
}

// solve makes the engine's moves in a task.
func (p *testPage) solve(id string) {
	p.Helper()
	t := p.page.Course.Task(id)
	solved := link.To(t.Scenario, t.Solve(nil).Inputs)
	solved.Task = id
	p.navigate(solved.Fragment())
	p.Do("task-keep", "")
	p.Sees("Solved.")
}

func (p *testPage) answerQuiz(value string) {
	p.Helper()
	p.navigate("#view=lessons&lesson=quiz&screen=1")
	p.Submit("predict", "choice", value)
}

func TestOneHandInHoldsAllTheWorkAndOpensOnAnotherComputer(t *testing.T) {
	class := quizClass().String()
	p := visit(t, "", "handout", class)
	testkit.Equal(t, "with nothing done", p.handIn("Asha", "s1"), "")
	p.Sees("nothing to hand in", "Missing")
	p.answerQuiz("refunds")
	p.Do("retry", "1")
	p.answerQuiz("helpdesk-tools")
	p.solve("task-1")
	p.Set("set", "policy", "first-wins") // playing on takes no pass away
	p.solve("name-alone")
	file := p.handIn("Asha", "s1")
	p.Sees("with 2 tasks and 1 answer. Not finished: “A quiz”.", "1 of 3 answered", "Also in your file")

	home := visit(t, "", "handout", class)
	home.Drop("work.json", file)
	home.Sees("Opened the work of Asha, with 2 tasks and 1 answer.", `value="s1"`)
	testkit.Equal(t, "saved again", home.handIn("Asha", "s1"), file)
	home.navigate("#view=lessons&lesson=quiz&screen=2")
	home.Submit("predict", "choice", "name")

	marker := markerOf(t, class)
	marker.Drop("work.json", home.handIn("Asha", "s1"))
	marker.gradebook("name,id,points,of,lesson quiz,task-1", "Asha,s1,2,4,1,1")
}

func TestAnotherStudentsHandInOpensApartFromTheProgressHere(t *testing.T) {
	class := quizClass().String()
	asha, ben := visit(t, "", "handout", class), visit(t, "", "handout", class)
	asha.solve("task-1")
	ben.answerQuiz("refunds")
	ashas, bens := asha.handIn("Asha", "s1"), ben.handIn("Ben", "s2")
	asha.Drop("work.json", bens)
	asha.Sees("The work of s1 is kept under that id.")
	asha.Do("undo", "")
	testkit.Equal(t, "after Undo", asha.handIn("Asha", "s1"), ashas)
	asha.Drop("work.json", bens)
	testkit.Equal(t, "nothing of hers is in his", asha.handIn("Ben", "s2"), bens)
	asha.giveID("s1")
	testkit.Equal(t, "hers is kept", asha.handIn("Asha", "s1"), ashas)
}

var nextWeek = quizClass("call 3", "call 4", "call3", "call4", "Why?", "How?", "inputs: [policy]", "inputs: [policy, order]")

func TestNextWeeksPageHasNoneOfThisWeeksProgress(t *testing.T) {
	p := visit(t, "", "handout", quizClass().String())
	p.answerQuiz("refunds")
	p.solve("task-1")
	file := p.handIn("Asha", "s1")

	next := visit(t, "#view=lessons", "handout", nextWeek.String(), "saved", p.Stored)
	testkit.Equal(t, "progress shown", next.shows("Solved") || next.shows("Started"), false)
	next.Drop("work.json", file)
	next.Sees("2 of them are for work that this page does not have")
	testkit.Equal(t, "the hand-in", next.handIn("Asha", "s1"), "")
	testkit.Equal(t, "this week's again", visit(t, "", "handout", quizClass().String(), "saved", next.Stored).handIn("Asha", "s1"), file)
}

func TestProgressThatWasKeptByIDsGoesToItsOwnClassPage(t *testing.T) {
	const stored = `{"progress": {"quiz": {"answers": {"1": "refunds", "2": "name", "3": "prefix"}, "screen": 4, "finished": true}},
		"tasks": {"task-1": {"work": "#task=task-1&policy=prefix", "solved": true}}}`
	p := visit(t, "#view=lessons", "handout", quizClass().String(), "saved", stored)
	p.Sees("Finished", "Solved")
	next := visit(t, "#view=lessons", "handout", nextWeek.String(), "saved", p.Stored)
	testkit.Equal(t, "next week", next.shows("Solved") || next.shows("Finished"), false)
	p.handIn("Asha", "s1")
	p.Sees("with 1 task and 3 answers. Give the file")

	otherTask := quizClass("inputs: [policy]", "inputs: [order]").String()
	p = visit(t, "#view=lessons", "handout", otherTask, "saved", stored)
	testkit.Equal(t, "a task that the attempt does not fit", p.shows("Solved"), false)
}

func TestEachStudentPlaysTheirOwnVariant(t *testing.T) {
	class := classpage.Handout{Variants: true, Students: true}.String()
	p := visit(t, "#task=come-back-last", "handout", class)
	p.Sees("Give your student id first", "Open an earlier hand-in")
	p.Submit("student-id", "id", "S1")
	refund := p.page.Task().Scenario.Script[2].Meant.Tool
	p.Sees("You already offer " + refund)
	testkit.Equal(t, "the written name", p.shows("issue_refund"), false)
	p.solve("name-alone")
	p = visit(t, p.Last.Fragment, "handout", class, "saved", p.Stored)
	p.Sees("Solved.")
	p.navigate("#view=lessons&lesson=1&screen=1")
	testkit.Equal(t, "the lesson", []bool{p.shows(refund), p.shows("issue_refund")}, []bool{true, false})
	file := p.handIn("Asha", "ignored")

	home := visit(t, "", "handout", class)
	home.Drop("work.json", file)
	testkit.Equal(t, "at home", home.handIn("Asha", ""), file)
	plain := visit(t, "")
	plain.Drop("work.json", file)
	plain.Sees("was made on a class page with variants")

	marker := markerOf(t, class)
	marker.Drop("a.json", file, "b.json", strings.NewReplacer("Asha", "Ben", "S1", "S2").Replace(file))
	marker.gradebook("name,id,points,of,name-alone", "Asha,S1,1,1,1", "Ben,S2,0,1,0")
}

func TestTheClassPageListsWhatVariantsDoNotProtect(t *testing.T) {
	p := visit(t, "#view=class-page")
	p.Drop("task.yaml", defendTask)
	p.Set("class-field", "variants", "on")
	p.Set("class-field", "built-in-first-in-line", "on")
	p.Set("class-field", "built-in-name-alone", "on")
	p.Sees("<li>Task: Defend</li>", "<li>Challenge 2: First in line</li>")
	testkit.Equal(t, "one that needs a name", p.shows("A name alone"), false)
	testkit.Equal(t, "one that is not set", p.shows("Past a prefix"), false)
	_, h := p.saveAs("class-page")
	testkit.Equal(t, "variants", h.Variants, true)
}

func TestBuiltInWorkThatIsSetIsAskedForAndCounts(t *testing.T) {
	instructor := visit(t, "#view=class-page")
	for _, id := range []string{"first-in-line", "name-alone", "1"} {
		instructor.Set("class-field", "built-in-"+id, "on")
	}
	instructor.Set("class-field", "built-in-1", "off")
	_, h := instructor.saveAs("class-page")
	instructor.Sees("0 lessons and 2 tasks")
	testkit.Equal(t, "the work", h.BuiltIn, []string{"name-alone", "first-in-line"})

	p := visit(t, "#view=lessons", "handout", h.String())
	p.Sees("From your instructor", "Next: Challenge 1")
	p.solve("name-alone")
	p.solve("strike-late")
	file := p.handIn("Asha", "s1")
	p.Sees("Not finished: “First in line”.", "Missing")

	marker := markerOf(t, h.String())
	marker.Drop("work.json", file)
	marker.gradebook("name,id,points,of,name-alone,first-in-line", "Asha,s1,1,2,1,0")
}

func TestTheRecapShowsWhatCountsAfterALessonIsStartedAgain(t *testing.T) {
	p := visit(t, "", "handout", quizClass().String())
	for _, answer := range []string{"refunds", "helpdesk-tools"} {
		p.Do("restart-lesson", "")
		p.answerQuiz(answer)
		p.Submit("predict", "choice", "name")
		p.Submit("challenge", "policy", "prefix")
		p.navigate("#view=lessons&lesson=quiz&screen=4")
		p.reads("Your answers: 1 of 3 right at the first try")
	}
	p.Sees("Your later try was right")
}

func TestTheClassPageSaysWhichTaskHasNoKnownSolution(t *testing.T) {
	const warning = "No solution to “Defend” is known."
	p := visit(t, "#view=class-page")
	p.Drop("task.yaml", strings.NewReplacer("[policy]", "[order]", "wrongCalls: 0", "wrongCalls: 0, toolsHidden: 0").Replace(defendTask))
	p.navigate("#view=class-page")
	p.Sees(warning)
	p.Set("class-field", "variants", "on")
	testkit.Equal(t, "said to be protected", p.shows("Variants protect"), false)
	p.Set("class-field", "built-in-name-alone", "on")
	p.Sees(warning, "Variants protect 1 task:")
	p.Drop("task.yaml", defendTask)
	p.navigate("#view=class-page")
	testkit.Equal(t, "once it is mended", p.shows(warning), false)
}

func TestLearnAndHandInListTheSetWorkInOneOrder(t *testing.T) {
	h := quizClass()
	h.BuiltIn = []string{"name-alone", "2"}
	titles := regexp.MustCompile(`>(A name alone|Keeping the first|A quiz|Defend)<`)
	for _, view := range []string{"lessons", "hand-in"} {
		_, listed, _ := strings.Cut(visit(t, "#view="+view, "handout", h.String()).Last.HTML, "From your instructor")
		testkit.Equal(t, view, strings.Join(titles.FindAllString(listed, -1), ""), ">A name alone<>Keeping the first<>A quiz<>Defend<")
	}
}

func TestEachWeeksFilesHaveTheirOwnNames(t *testing.T) {
	var names []string
	for _, week := range []classpage.Handout{quizClass(), nextWeek} {
		instructor := visit(t, "#view=class-page")
		instructor.Drop("lesson.yaml", week.Lessons[0], "task.yaml", week.Tasks[0])
		instructor.navigate("#view=class-page")
		page, h := instructor.saveAs("class-page")
		p := visit(t, "", "handout", h.String())
		p.answerQuiz("refunds")
		p.handIn("Asha", "s1")
		file, _ := p.Downloaded()
		name := regexp.MustCompile(`^(A-quiz-\w{4})-students.html$`).FindStringSubmatch(page)[1]
		testkit.Equal(t, "the hand-in", file, "toolmerge_hand-in-"+name+"_Asha_s1.json")
		names = append(names, name)
	}
	testkit.Equal(t, "one name for both", names[0] == names[1], false)
}
