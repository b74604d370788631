package lesson

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/grid"
)

// A Mark is one question with a learner's answer, in plain words.
type Mark struct {
	Screen                 int
	Question, Given, Right string
	// Value is the value of the choice that was Given.
	Value             string
	Answered, Correct bool
}

// Marks has each of a lesson's questions, with the first answer that it got.
func (p Progress) Marks(l *Lesson) []Mark { return p.marks(l, p[l.ID].First) }

// LatestMarks is Marks for the answers that stand now.
func (p Progress) LatestMarks(l *Lesson) []Mark { return p.marks(l, nil) }

func (p Progress) marks(l *Lesson, first map[string]string) (marks []Mark) {
	for i := range l.Screens {
		if s := &l.Screens[i]; s.Asks() {
			marks = append(marks, l.Mark(i+1, cmp.Or(first[s.key], p[l.ID].Answers[s.key])))
		}
	}
	return marks
}

// Questions has each of the lesson's questions, with no answer.
func (l *Lesson) Questions() []Mark { return Progress{}.Marks(l) }

// HasLabel reports whether one of the choices of screen n has these words.
func (l *Lesson) HasLabel(n int, label string) bool {
	s := &l.Screens[n-1]
	if s.Kind == Challenge {
		return s.offers(label)
	}
	return slices.ContainsFunc(s.Choices, func(c Choice) bool { return l.Plain(c.Label) == label })
}

type answer struct {
	screen int
	value  string
}

// Mark judges an answer to the question of screen n, once: a challenge takes many runs, and a class gives few answers.
func (l *Lesson) Mark(n int, value string) Mark {
	if !l.Screens[n-1].offers(value) {
		value = ""
	}
	m, known := l.marks[answer{n, value}]
	if !known {
		m = l.judge(n, value)
		l.marks[answer{n, value}] = m
	}
	return m
}

// judge has no error, because the lesson has been read, so its runs can all be played.
func (l *Lesson) judge(n int, value string) Mark {
	s := &l.Screens[n-1]
	m := Mark{Screen: n, Value: value, Question: s.Question, Answered: s.offers(value)}
	if s.Kind == Challenge {
		survivors, _ := l.fact(s.Run, "survivors")
		m.Right = survivors.Text
		if m.Answered {
			defence, _ := ParseDefence(value)
			run, _ := l.Run(s.Run)
			trials, _ := defence.AgainstThreats(run.Scenario)
			m.Given, m.Correct = value, !slices.ContainsFunc(trials, grid.Trial.Lost)
		}
		return m
	}
	right, _ := l.Answer(s)
	m.Question, m.Right = l.Plain(s.Question), l.Plain(right.Label)
	if m.Answered {
		m.Given, m.Correct = l.Plain(s.Choice(value).Label), value == right.Value
	}
	return m
}
