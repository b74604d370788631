package lesson

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestEveryAnswerThatTheReleaseStoredIsKept(t *testing.T) {
	course := testkit.Must(Load())
	rows := strings.Split(strings.TrimSpace(string(testkit.Must(os.ReadFile("testdata/released-questions.txt")))), "\n")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "|")
		l, _ := course.Find(cells[0])
		for _, value := range cells[3:] {
			p := Progress{l.ID: {Answers: map[string]string{cells[1]: value}}}
			given := slices.DeleteFunc(p.Marks(l), func(m Mark) bool { return !m.Answered })
			if len(given) != 1 {
				t.Fatalf("%s: %q answers %d questions", row, value, len(given))
			}
			n := given[0].Screen
			testkit.Equal(t, row, []any{l.Screens[n-1].Fact, p.Resume(l), p.Reach(l) > n}, []any{cells[2], n + 1, true})
		}
		finished := Progress{l.ID: {Finished: true}}
		testkit.Equal(t, "a finished lesson is open to its end", finished.Reach(l), len(l.Screens))
	}
}

func TestAPredictionOpensTheNextScreensAndThenStands(t *testing.T) {
	l, _ := testkit.Must(Load()).Find("2")
	p := Progress{"2": {Answers: map[string]string{"lucky": "a choice of an older release"}}}
	testkit.Equal(t, "reach", p.Reach(l), 2)
	p.Commit(l, 2, "refunds")
	p.Commit(l, 2, "helpdesk-tools")
	answer, _ := p.Answer(l, 2)
	testkit.Equal(t, "answer", answer, "refunds")
	testkit.Equal(t, "reach", p.Reach(l), 4)
}

func TestTheFirstAnswerOutlivesARetryAndARestart(t *testing.T) {
	l, _ := testkit.Must(Load()).Find("7")
	p := Progress{}
	correct := func() []bool {
		return []bool{p.Marks(l)[0].Correct, p.Marks(l)[1].Correct, p.LatestMarks(l)[0].Correct, p.LatestMarks(l)[1].Correct}
	}
	p.Commit(l, 2, "prefix")
	p.Commit(l, 2, "prefix+pin, allowlist on")
	p.Commit(l, 4, "install")
	testkit.Equal(t, "after a second try", correct(), []bool{false, true, true, true})
	p.Restart(l)
	testkit.Equal(t, "reach", p.Reach(l), 2)
	p.Commit(l, 4, "names")
	testkit.Equal(t, "after a restart", correct(), []bool{false, true, false, false})
}
