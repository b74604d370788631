package lesson

import (
	"maps"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
)

// Progress is what a learner has committed to. It is stored in the browser, which all class pages share.
//
// Answers are under their lesson's id, and the learner's place is under the lesson's key. A
// built-in lesson's key is its id, so it has one record. See keys.go.
type Progress map[string]Record

// A Record is the progress in one lesson.
type Record struct {
	// Answers holds each answer by its question's key.
	Answers map[string]string `json:"answers,omitempty"`
	// First holds the first answer to each question that was tried again.
	First map[string]string `json:"first,omitempty"`
	// Screen is where the learner last was.
	Screen   int  `json:"screen,omitempty"`
	Finished bool `json:"finished,omitempty"`
	// Migrated is set once [Progress.Migrate] has found the lesson that the record was made for.
	Migrated bool `json:"migrated,omitempty"`
}

// Started reports whether the learner has got past the first screen.
func (p Progress) Started(l *Lesson) bool { return p[l.key].Screen > 0 || p.lastAnswered(l) > 0 }

// Finished reports whether the learner has seen the last screen.
func (p Progress) Finished(l *Lesson) bool { return p[l.key].Finished }

// Clone is a copy that shares nothing.
func (p Progress) Clone() Progress {
	clone := Progress{}
	for key, record := range p {
		record.Answers, record.First = maps.Clone(record.Answers), maps.Clone(record.First)
		clone[key] = record
	}
	return clone
}

// With is a copy, filled in from more. Where both have answered a question, its own answers stand.
func (p Progress) With(more Progress) Progress {
	both := p.Clone()
	for key, added := range more {
		r := both[key]
		isOpen := func(question string) bool { return p[key].Answers[question]+p[key].First[question] == "" }
		for question, value := range added.Answers {
			if isOpen(question) {
				r.Answers = with(r.Answers, question, value)
			}
		}
		for question, value := range added.First {
			if isOpen(question) {
				r.First = with(r.First, question, value)
			}
		}
		r.Screen, r.Finished, r.Migrated = max(r.Screen, added.Screen), r.Finished || added.Finished, r.Migrated || added.Migrated
		both[key] = r
	}
	return both
}

// Answer is what was answered on screen n. A stored answer that the screen no longer offers is none.
func (p Progress) Answer(l *Lesson, n int) (value string, given bool) {
	s := &l.Screens[n-1]
	value = p[l.ID].Answers[s.key]
	return value, s.offers(value)
}

func (s *Screen) offers(value string) bool {
	_, isDefence := ParseDefence(value)
	return s.Choice(value) != nil || s.Kind == Challenge && isDefence
}

// ParseDefence reads a challenge's answer.
func ParseDefence(value string) (grid.Defence, bool) {
	for _, d := range grid.All() {
		spelledOut := merge.FindPolicy(d.Policy).Allowlist && value == d.String()+", allowlist on" // an answer file may hold this form
		if d.String() == value || spelledOut {
			return d, true
		}
	}
	return grid.Defence{}, false
}

// Commit stores an answer. A prediction stands until [Progress.Retry]; a challenge may be tried again at once.
func (p Progress) Commit(l *Lesson, n int, value string) {
	s := &l.Screens[n-1]
	if _, given := p.Answer(l, n); !s.offers(value) || given && s.Kind == Predict {
		return
	}
	p.Retry(l, n)
	record := p[l.ID]
	record.Answers = with(record.Answers, s.key, value)
	p[l.ID] = record
}

func with(answers map[string]string, id, value string) map[string]string {
	if answers == nil {
		answers = map[string]string{}
	}
	answers[id] = value
	return answers
}

// Retry opens the question of screen n again. Its first answer is remembered, for whoever marks it.
func (p Progress) Retry(l *Lesson, n int) {
	value, given := p.Answer(l, n)
	if !given {
		return
	}
	record, id := p[l.ID], l.Screens[n-1].key
	if record.First[id] == "" {
		record.First = with(record.First, id, value)
	}
	delete(record.Answers, id)
	p[l.ID] = record
}

// Restart opens every question of a lesson again.
func (p Progress) Restart(l *Lesson) {
	for i := range l.Screens {
		p.Retry(l, i+1)
	}
	place := p[l.key]
	place.Screen, place.Finished = 0, false
	p[l.key] = place
}

// Forget takes out all that the learner did in a lesson. Another lesson with the same id keeps the answers to its own questions.
func (p Progress) Forget(l *Lesson) {
	delete(p, l.key)
	record := p[l.ID]
	for i := range l.Screens {
		delete(record.Answers, l.Screens[i].key)
		delete(record.First, l.Screens[i].key)
	}
	if len(record.Answers)+len(record.First)+record.Screen == 0 && !record.Finished {
		delete(p, l.ID)
	}
}

// Reach is the last screen that may be shown: the first open question after those answered, or else
// the end. So a question that a new release adds takes no screen away from a learner who has seen it.
func (p Progress) Reach(l *Lesson) int {
	if !p.Finished(l) {
		for i := p.lastAnswered(l); i < len(l.Screens); i++ {
			if l.Screens[i].Asks() {
				return i + 1
			}
		}
	}
	return len(l.Screens)
}

func (p Progress) lastAnswered(l *Lesson) int {
	n := len(l.Screens)
	for ; n > 0; n-- {
		if _, given := p.Answer(l, n); given {
			break
		}
	}
	return n
}

// Resume is the screen at which a lesson opens again.
func (p Progress) Resume(l *Lesson) int {
	switch record := p[l.key]; {
	case record.Screen > 0:
		return min(record.Screen, p.Reach(l))
	case record.Finished:
		return len(l.Screens)
	}
	return p.lastAnswered(l) + 1 // a record may have answers and no screen
}

// Visit notes that the learner is on screen n, and reports whether that is new. The last screen finishes the lesson.
func (p Progress) Visit(l *Lesson, n int) bool {
	record := p[l.key]
	if n == record.Screen || n == 1 && len(l.Screens) > 1 && record.Screen == 0 {
		return false
	}
	record.Screen, record.Finished = n, record.Finished || n == len(l.Screens)
	p[l.key] = record
	return true
}

// Restore takes a first answer from a hand-in. An answer that this browser has already is kept, as a later try.
func (p Progress) Restore(l *Lesson, n int, value string) {
	s := &l.Screens[n-1]
	if !s.offers(value) {
		return
	}
	record := p[l.ID]
	if _, given := p.Answer(l, n); !given {
		record.Answers = with(record.Answers, s.key, value)
	}
	record.First = with(record.First, s.key, value)
	p[l.ID] = record
	if !slices.ContainsFunc(p.Marks(l), func(m Mark) bool { return !m.Answered }) {
		p.Visit(l, len(l.Screens))
	}
}
