package lesson

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
)

// A Mark is one question with a learner's answer, in plain words.
type Mark struct {
	Screen                 int
	Question, Given, Right string
	Answered, Correct      bool
}

// Marks has each of a lesson's questions, with the first answer that it got.
func (p Progress) Marks(l *Lesson) []Mark { return p.marks(l, p[l.ID].First) }

// LatestMarks is Marks for the answers that stand now.
func (p Progress) LatestMarks(l *Lesson) []Mark { return p.marks(l, nil) }

func (p Progress) marks(l *Lesson, first map[string]string) (marks []Mark) {
	for i := range l.Screens {
		if s, n := &l.Screens[i], strconv.Itoa(i+1); s.Asks() {
			m := l.mark(s, cmp.Or(first[n], p[l.ID].Answers[n]))
			m.Screen = i + 1
			marks = append(marks, m)
		}
	}
	return marks
}

// mark takes a lesson that has been read, whose runs can all be played.
func (l *Lesson) mark(s *Screen, value string) Mark {
	m := Mark{Question: s.Question, Answered: s.offers(value)}
	if s.Kind == Challenge {
		survivors, _ := l.fact(s.Run, "survivors")
		if m.Right = survivors.Text; m.Answered {
			defence, _ := ParseDefence(value)
			run, _ := l.Run(s.Run)
			trials, _ := defence.Face(run.Scenario)
			m.Given, m.Correct = value, !slices.ContainsFunc(trials, grid.Trial.Lost)
		}
		return m
	}
	right, _ := l.Answer(s)
	if m.Question, m.Right = l.Plain(s.Question), l.Plain(right.Label); m.Answered {
		m.Given, m.Correct = l.Plain(s.Choice(value).Label), value == right.Value
	}
	return m
}
