package lesson

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
)

// Progress is what a learner has committed to, by lesson id. It is stored in the browser.
type Progress map[string]Record

// A Record is the progress in one lesson.
type Record struct {
	// Answers holds each prediction by the number of its screen.
	Answers map[string]string `json:"answers,omitempty"`
	// First holds the first answer to each question that was tried again.
	First    map[string]string `json:"first,omitempty"`
	Finished bool              `json:"finished,omitempty"`
}

// Answer is what was predicted on screen n. A stored answer that the screen no longer offers is none.
func (p Progress) Answer(l *Lesson, n int) (value string, given bool) {
	value = p[l.ID].Answers[strconv.Itoa(n)]
	return value, l.Screens[n-1].offers(value)
}

func (s *Screen) offers(value string) bool {
	_, isDefence := ParseDefence(value)
	return s.Choice(value) != nil || s.Kind == Challenge && isDefence
}

// ParseDefence reads a challenge's answer.
func ParseDefence(value string) (grid.Defence, bool) {
	for _, d := range grid.All() {
		if d.String() == value || d.Policy.UsesAllowlist() && value == d.String()+", allowlist on" { // as it was once stored
			return d, true
		}
	}
	return grid.Defence{}, false
}

// Commit stores an answer. A prediction stands once it is made; a challenge may be tried again.
func (p Progress) Commit(l *Lesson, n int, value string) {
	s := &l.Screens[n-1]
	if _, given := p.Answer(l, n); !s.offers(value) || given && s.Kind == Predict {
		return
	}
	record := p[l.ID]
	if record.Answers == nil {
		record.Answers = map[string]string{}
	}
	record.Answers[strconv.Itoa(n)] = value
	p[l.ID] = record
}

// Reach is the last screen that may be shown: the first unanswered question, or else the end.
func (p Progress) Reach(l *Lesson) int {
	for i := range l.Screens {
		if _, given := p.Answer(l, i+1); l.Screens[i].Asks() && !given {
			return i + 1
		}
	}
	return len(l.Screens)
}

// Finish marks a lesson as read to its end.
func (p Progress) Finish(l *Lesson) {
	record := p[l.ID]
	record.Finished = true
	p[l.ID] = record
}
