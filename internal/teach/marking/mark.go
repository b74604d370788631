package marking

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Reference is what files are marked against. The zero value only checks them.
type Reference struct {
	// Scenario is the expected one, which people know as ScenarioName. Nil expects a built-in one.
	Scenario     *sim.Scenario
	ScenarioName string
	// Tasks are the ones that were set. A file that names none of them gets its best mark among them.
	Tasks []*task.Task
	// Find, if it is not nil, looks for a further task that a file names. It may return nil.
	Find func(id string) *task.Task
}

// A Result is a pass or a fail. It is empty where there is no task to mark against.
type Result string

// The results.
const (
	Pass Result = "pass"
	Fail Result = "fail"
)

// A Mark is a row, held against a [Reference].
type Mark struct {
	Row
	Standing Standing
	// Task is the one that the run was judged by, or nil.
	Task   *task.Task
	Result Result
	// Reason says why the run failed, or why it was not marked.
	Reason string
	// SameAs is the first file with the same inputs, if that is an earlier one.
	SameAs string

	moves int
}

// Why explains the result in words, a pass too.
func (m *Mark) Why() string {
	if m.Result == Pass {
		return "It meets the goal with " + text.Count(m.moves, "move") + "."
	}
	return m.Reason
}

// A Marker marks files in turn. It keeps only a hash and a name of each.
type Marker struct {
	Reference
	firstWith map[string]string
}

// Mark marks the next file.
func (k *Marker) Mark(row Row) Mark {
	m, tasks := Mark{Row: row}, k.tasksFor(row.ForTask)
	if row.Verdict == Unreadable {
		if len(tasks) > 0 {
			m.Result, m.Reason = Fail, "The file cannot be read: "+row.Detail+"."
		}
		return m
	}
	if k.firstWith == nil {
		k.firstWith = map[string]string{}
	}
	m.SameAs = k.firstWith[row.inputsHash]
	k.firstWith[row.inputsHash] = cmp.Or(m.SameAs, row.File)

	if len(tasks) > 0 {
		m.judge(tasks)
		m.Standing = StandingOf(row.Scenario, m.Task.Scenario, "the task’s")
		return m
	}
	m.Standing = StandingOf(row.Scenario, k.Scenario, k.ScenarioName)
	if k.Find != nil && row.ForTask != "" {
		m.Reason = "Not marked: it is for the task " + quoted(row.ForTask) + ". Add that task’s file, or your class page."
	}
	return m
}

func (r *Reference) tasksFor(id string) []*task.Task {
	if i := slices.IndexFunc(r.Tasks, func(t *task.Task) bool { return t.ID == id }); i >= 0 {
		return r.Tasks[i : i+1]
	}
	if r.Find != nil && id != "" {
		if t := r.Find(id); t != nil {
			return []*task.Task{t}
		}
	}
	return r.Tasks
}

// faults go from the furthest from a pass to the nearest.
var faults = []task.Fault{task.OtherScenario, task.LockedInput, task.MoveNotAllowed, task.GoalMissed}

func nearness(v task.Verdict) int {
	if v.Passed {
		return len(faults)
	}
	return slices.Index(faults, v.Fault)
}

func (m *Mark) judge(tasks []*task.Task) {
	var best task.Verdict
	for _, t := range tasks {
		if v := t.Judge(m.Scenario, m.Inputs); m.Task == nil || nearness(v) > nearness(best) {
			m.Task, best = t, v
		}
	}
	m.Result, m.Reason, m.moves = Fail, best.Reason, best.Moves
	switch {
	case m.Verdict == Mismatch:
		m.Reason = "The file was edited after it was saved. The first difference is at " + m.Detail + "."
	case best.Passed:
		m.Result = Pass
	case m.ForTask != "" && m.ForTask != m.Task.ID:
		m.Reason += " The file was saved for another task, " + quoted(m.ForTask) + "."
	}
}

func quoted(id string) string { return strconv.Quote(text.Clip(id, 60)) }
