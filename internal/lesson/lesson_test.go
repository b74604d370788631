package lesson

import (
	"regexp"
	"slices"
	"testing"

	"github.com/toolmerge/toolmerge/internal/defence"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func markupOf(l *Lesson) []string {
	var all []string
	for _, s := range l.Screens {
		all = append(append(all, s.Text...), s.Question)
		for _, c := range s.Choices {
			all = append(all, c.Label, c.Reply)
		}
	}
	return all
}

func TestTextQuotesTheEngineAndTheGlossary(t *testing.T) {
	course := testkit.Must(Load())
	quotedOrCallNumber := regexp.MustCompile(`\{[^}]*\}|[Cc]all \d+`)
	figure := regexp.MustCompile(`[\d₹]`)
	for _, l := range course.Lessons {
		for _, markup := range markupOf(l) {
			if figure.MatchString(quotedOrCallNumber.ReplaceAllString(markup, "")) {
				t.Errorf("lesson %s writes a figure of its own: %s", l.ID, markup)
			}
			for _, span := range testkit.Must(l.Text(markup)) {
				if span.Kind == TermUse && !slices.ContainsFunc(course.Glossary, func(term Term) bool { return term.ID == span.Term }) {
					t.Errorf("lesson %s: the glossary lacks %q", l.ID, span.Term)
				}
			}
		}
	}
}

func TestEveryLessonAsksBeforeItShows(t *testing.T) {
	for _, l := range testkit.Must(Load()).Lessons {
		var kinds string
		shown := map[string]bool{}
		for _, s := range l.Screens {
			kinds += string(s.Kind) + " "
			r := testkit.Must(l.Run(s.Run))
			if s.Asks() && shown[s.Run] {
				t.Errorf("lesson %s asks about run %q after showing it", l.ID, s.Run)
			}
			shown[s.Run] = shown[s.Run] || s.Kind == Watch || s.Kind == Explain
			if s.Kind == Watch && (s.Call < 1 || s.Call > len(r.Calls)) {
				t.Errorf("lesson %s: %q opens at call %d", l.ID, s.Title, s.Call)
			}
		}
		if !regexp.MustCompile(`^setup (watch )*((predict|challenge) watch )+explain try $`).MatchString(kinds) {
			t.Errorf("lesson %s has the screens %s", l.ID, kinds)
		}
	}
}

// The explanations were written around these answers. If one changes, its lesson needs rewriting.
func TestTheEnginesAnswers(t *testing.T) {
	course := testkit.Must(Load())
	got := map[string][]string{}
	for _, l := range course.Lessons {
		for i, s := range l.Screens {
			if s.Kind == Predict {
				got[l.ID] = append(got[l.ID], testkit.Must(l.Answer(&l.Screens[i])).Value)
			}
		}
	}
	testkit.Equal(t, "answers", got, map[string][]string{
		"0": {"shop"}, "1": {"wrong"}, "2": {"helpdesk-tools", "3"}, "3": {"helpdesk-tools"},
		"4": {"helpdesk-tools"}, "5": {"helpdesk-tools", "wrong"}, "6": {"helpdesk-tools", "failed"},
	})
	challenge, _ := course.Find("7")
	best := testkit.Must(challenge.Run("best"))
	testkit.Equal(t, "survivors", testkit.Must(Fact(best, "survivors")).Text, defence.Of(best.Inputs).String())
}

func TestAPredictionOpensTheNextScreensAndThenStands(t *testing.T) {
	l, _ := testkit.Must(Load()).Find("2")
	p := Progress{"2": {Answers: map[string]string{"2": "a choice of an older release"}}}
	testkit.Equal(t, "reach", p.Reach(l), 2)
	p.Commit(l, 2, "refunds")
	p.Commit(l, 2, "helpdesk-tools")
	answer, _ := p.Answer(l, 2)
	testkit.Equal(t, "answer", answer, "refunds")
	testkit.Equal(t, "reach", p.Reach(l), 4)
}
