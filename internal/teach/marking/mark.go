package marking

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Mark is a file, held against an [Assignment].
type Mark struct {
	*File
	// Scores has each task and lesson in the file.
	Scores []Score
	// Unmarked has a sentence for each part of the file that could not be marked.
	Unmarked []string
	// Contradiction is the first answer whose value is not the one that its label belongs to, or "".
	Contradiction string
	// Standing says, of a run file, whether its scenario is the expected one.
	Standing Standing

	// content is equal for files that hold the same inputs and answers, and "" for one that holds none.
	content string
}

// A Score is what one task or lesson earned.
type Score struct {
	Item
	Points int
	// Reason explains the points, in whole sentences.
	Reason string
	// Scenario and Inputs play a task's run. Scenario is nil for a lesson, and for inputs that cannot be played.
	Scenario *sim.Scenario
	Inputs   sim.Inputs
	// Answers has each of a lesson's questions.
	Answers []lesson.Mark
}

// Full reports whether the score has every point, which for a task is a pass.
func (s *Score) Full() bool { return s.Points == s.Worth() }

// Mark marks a file.
func (a *Assignment) Mark(f *File) *Mark {
	m := &Mark{File: f}
	if f.Err != nil {
		return m
	}
	var inputs []sim.Inputs
	for _, attempt := range f.Tasks {
		inputs = append(inputs, attempt.Inputs)
		if f.Replay == nil || !a.ChecksRunsOnly {
			a.markAttempt(m, attempt)
		}
	}
	a.markAnswers(m)
	if f.Replay != nil {
		m.Standing = a.standingOf(m)
	}
	if len(inputs)+len(f.Answers) > 0 {
		m.content, _ = jsondoc.Hash(jsondoc.Encode([]any{inputs, f.Answers})) // with no hash, it equals no other file
	}
	return m
}

// Score finds the score of the item that has a column, or is nil.
func (m *Mark) Score(column string) *Score {
	if i := slices.IndexFunc(m.Scores, func(s Score) bool { return s.Column() == column }); i >= 0 {
		return &m.Scores[i]
	}
	return nil
}

// A Verdict says whether a file agrees with itself.
type Verdict string

// The verdicts.
const (
	Match      Verdict = "match"
	Mismatch   Verdict = "mismatch"
	Unreadable Verdict = "unreadable"
)

// Verdict also gives the first difference, or why the file cannot be read.
func (m *Mark) Verdict() (v Verdict, detail string) {
	switch {
	case m.Err != nil:
		return Unreadable, m.Err.Error()
	case m.Replay != nil && m.Replay.Difference != "":
		return Mismatch, m.Replay.Difference
	case m.Contradiction != "":
		return Mismatch, m.Contradiction
	}
	return Match, ""
}

// A Result is a pass or a fail. It is empty for a file in which no task was marked.
type Result string

// The results.
const (
	Pass Result = "pass"
	Fail Result = "fail"
)

// Result is a pass if each task that counts passes, and a hand-in lacks none. The reason is for any other result.
func (a *Assignment) Result(m *Mark) (result Result, reason string) {
	if m.Err != nil {
		return Fail, "The file cannot be read: " + m.Err.Error() + "."
	}
	var reasons []string
	for i := range m.Scores {
		s := &m.Scores[i]
		switch {
		case s.Task == nil, m.Kind == filekind.Work && a.isExtra(s.Item): // it has no part in the result
		case s.Full():
			result = Pass
		case m.Replay != nil:
			reasons = append(reasons, s.Reason)
		default:
			reasons = append(reasons, s.Task.ID+": "+s.Reason)
		}
	}
	if missing := a.missingFrom(m); len(missing) > 0 {
		reasons = append(reasons, "It lacks "+text.List(missing)+".")
	}
	if m.Contradiction != "" {
		reasons = append(reasons, "The file was edited after it was saved: "+m.Contradiction+".")
	}
	if len(reasons) > 0 {
		result = Fail
	} else if len(m.Unmarked) > 0 {
		result = ""
	}
	return result, strings.Join(append(reasons, m.Unmarked...), " ")
}

func (a *Assignment) missingFrom(m *Mark) (ids []string) {
	for _, item := range a.chosen() {
		if m.Kind == filekind.Work && item.Task != nil && m.Score(item.Column()) == nil {
			ids = append(ids, item.Task.ID)
		}
	}
	return ids
}
