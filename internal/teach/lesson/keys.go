package lesson

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
)

// An instructor may use one id, such as A1 or task-1, for new work every week. So progress in their
// lessons and tasks is kept by a hash of what was asked. The built-in ones keep their ids, which
// never pass to other work, so that a release can improve their words. Browsers store these keys:
// what goes into one must never change.

// hashMark starts the hash in a key. No id has it.
const hashMark = "@"

func hashOf(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hashMark + hex.EncodeToString(sum[:6])
}

// keyByContent sets the keys under which progress is stored. A question's key survives edits to other screens.
// The lesson's key changes if any screen's title, run or question does.
func (l *Lesson) keyByContent() {
	outline := []string{l.Title}
	for i := range l.Screens {
		s := &l.Screens[i]
		start, _ := l.setup(s.Run) // the lesson has been played
		asked := []string{start.Scenario.Fingerprint(sim.ModelNames), l.runs[s.Run], string(s.Kind), s.Question, s.Fact}
		for _, c := range s.Choices {
			asked = append(asked, c.Value, c.Label)
		}
		s.key = hashOf(asked...)
		for slices.Contains(outline, s.key) { // the same question, asked again
			s.key = hashOf(s.key)
		}
		outline = append(outline, s.Title, s.key)
	}
	l.key = l.ID + hashOf(outline...)
}

// Key tells a lesson from another with the same id.
func (l *Lesson) Key() string { return l.key }

// IsBuiltIn reports whether the lesson comes with toolmerge.
func (l *Lesson) IsBuiltIn() bool { return l.key == l.ID }

// TaskKey names one of the course's tasks in learners' progress. Each variant has its own, since moves name tools.
func (c *Course) TaskKey(t *task.Task) string {
	l, _ := c.ScreenOf(t.ID)
	builtIn := t.Challenge() > 0 || l != nil && l.IsBuiltIn()
	if builtIn && t.Scenario.Student == "" {
		return t.ID
	}
	return t.ID + hashMark + t.Fingerprint()
}

// Migrate takes over a record that was stored by ids alone, if it fits an instructor's lesson, and reports whether it did.
// Only one lesson gets it. The old keys stay, for the class page that wrote them.
func (p Progress) Migrate(l *Lesson) bool {
	old := p[l.ID]
	if l.IsBuiltIn() || old.Migrated || old.Screen > len(l.Screens) {
		return false
	}
	neverMet := func(s Screen) bool { return s.Asks() && old.Answers[s.ID]+old.First[s.ID] == "" }
	if old.Finished && slices.ContainsFunc(l.Screens, neverMet) {
		return false // nobody finishes a lesson with a question that they never met
	}
	answers, answersFit := l.rekey(old.Answers)
	first, firstFit := l.rekey(old.First)
	if !answersFit || !firstFit || len(answers)+len(first)+old.Screen == 0 && !old.Finished {
		return false
	}
	for key, value := range answers {
		old.Answers = with(old.Answers, key, value)
	}
	for key, value := range first {
		old.First = with(old.First, key, value)
	}
	old.Migrated = true
	p[l.ID], p[l.key] = old, Record{Screen: old.Screen, Finished: old.Finished}
	return true
}

// rekey gives the answers that were kept by a screen's id under their questions' keys, if each is one that its screen offers.
func (l *Lesson) rekey(stored map[string]string) (answers map[string]string, fit bool) {
	for id, value := range stored {
		if strings.HasPrefix(id, hashMark) {
			continue
		}
		i := slices.IndexFunc(l.Screens, func(s Screen) bool { return s.ID == id && s.offers(value) })
		if i < 0 {
			return nil, false
		}
		answers = with(answers, l.Screens[i].key, value)
	}
	return answers, true
}
