package marking

import (
	"slices"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// markAttempt marks against the task that the attempt names, and no other. A run that names none gets its best mark.
func (a *Assignment) markAttempt(m *Mark, attempt Attempt) {
	if attempt.Task == "" {
		a.markAgainstAll(m, attempt)
	} else if t := a.task(attempt.Task); t != nil {
		score, _ := a.judge(m.File, attempt, t)
		m.Scores = append(m.Scores, score)
	} else {
		m.Unmarked = append(m.Unmarked, "The task "+quoted(attempt.Task)+" is not marked, because it is not here. "+
			"Add the class page that your students used.")
	}
}

// faults ranks the verdicts, from the furthest from a pass to "", which is a pass.
var faults = []task.Fault{task.OtherScenario, task.LockedInput, task.MoveNotAllowed, task.GoalMissed, ""}

func (a *Assignment) markAgainstAll(m *Mark, attempt Attempt) {
	nearest := -1
	for _, item := range a.chosen() {
		if item.Task == nil {
			continue
		}
		score, fault := a.judge(m.File, attempt, item.Task)
		if nearness := slices.Index(faults, fault); nearness > nearest {
			m.Scores, nearest = []Score{score}, nearness
		}
	}
	if m.Scores == nil {
		m.Unmarked = append(m.Unmarked, "The run is not marked, because it names no task and none was set.")
	}
}

func (a *Assignment) judge(f *File, attempt Attempt, set *task.Task) (Score, task.Fault) {
	t := a.variantOf(set, f)
	score, sc := Score{Item: Item{Task: set}}, t.Scenario
	if f.Replay != nil {
		sc = f.Replay.Scenario
	}
	var v task.Verdict
	if _, err := sim.NewPlayer(sc, attempt.Inputs); err != nil {
		v.Fault, v.Reason = task.MoveNotAllowed, "The run cannot be played: "+err.Error()+"."
	} else {
		score.Scenario = sc
		score.Inputs, _ = sc.Apply(attempt.Inputs) // fills in the defaults
		v = t.Judge(sc, score.Inputs)
	}
	switch {
	case f.Replay != nil && f.Replay.Edited:
		score.Reason = f.Replay.Cause + " The first difference is at " + f.Replay.Difference + "."
		return score, v.Fault
	case a.Variants && !f.Variant && set.Scenario.Varies():
		score.Reason = "It was not played on the student’s own variant, which the class page asks for."
		return score, task.OtherScenario
	case v.Passed:
		score.Points, score.Reason = set.Worth(), "It meets the goal with "+text.Count(v.Moves, "move")+"."
	case attempt.Rules != "" && attempt.Rules != t.Fingerprint():
		score.Reason = v.Reason + " It was made for another version of this task" + otherID(f, t, set) + "."
	default:
		score.Reason = v.Reason
	}
	if f.Replay != nil && f.Replay.Difference != "" {
		score.Reason += " " + f.Replay.Cause + " So it is marked by its replay."
	}
	return score, v.Fault
}

// variantOf is the task as the student had it. A student's tasks are marked one after another, so it reuses the last variant.
func (a *Assignment) variantOf(t *task.Task, f *File) *task.Task {
	if !f.Variant {
		return t
	}
	if v := a.lastVariant; v != nil && v.Student == text.StudentID(f.ID) && v.Base().SHA256 == t.Scenario.SHA256 {
		return t.On(v)
	}
	own := t.For(f.ID)
	a.lastVariant = own.Scenario
	return own
}

func otherID(f *File, t, set *task.Task) string {
	if t == set {
		return ""
	}
	return ", or for another id than " + quoted(f.ID)
}

// A Standing says how a run file's scenario compares with the expected one.
type Standing struct {
	Words string
	// Compared is false if there was nothing to compare it with.
	Compared, Differs bool
}

func (a *Assignment) standingOf(m *Mark) Standing {
	expected, name := a.Scenario, a.ScenarioName
	if len(m.Scores) > 0 {
		expected, name = m.Scores[0].Task.Scenario, "the task’s"
	}
	return StandingOf(m.File, expected, name)
}

// StandingOf compares a run file's scenario with the expected one, which people know by a name.
// With none, it expects the built-in scenario of the same id.
func StandingOf(f *File, expected *sim.Scenario, name string) Standing {
	sc, model := f.Replay.Scenario, f.Tasks[0].Inputs.Model
	if expected == nil {
		var err error
		if expected, err = fixtures.Scenario(sc.ID); err != nil {
			return Standing{Words: "the file’s own; no built-in scenario has this id"}
		}
		name = "the built-in one"
	}
	if variant, err := expected.Variant(f.ID); f.Variant && err == nil {
		expected, name = variant, "the student’s variant of "+name
	}
	switch {
	case sc.SHA256 == expected.SHA256:
		return Standing{Words: "the same as " + name, Compared: true}
	case sc.Fingerprint(model) == expected.Fingerprint(model):
		return Standing{Words: "the same as " + name + " in all that decides a run", Compared: true}
	}
	return Standing{Words: "DIFFERS from " + name, Compared: true, Differs: true}
}
