package author

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
)

// isUnsolved reports whether the engine knows no solution to a task. It searches once for each set of rules.
func (v *classPageEditor) isUnsolved(t *task.Task) bool {
	rules := t.Fingerprint()
	if _, known := v.solved[rules]; !known {
		v.solved[rules] = t.IsSolvable(func(share float64) { v.page.Progress("Looking for a solution", share) })
	}
	return !v.solved[rules]
}

// unsolvedIn is [classPageEditor.noSolution] for a lesson's or a task's file that has no fault.
func (v *classPageEditor) unsolvedIn(s *shelf, file string) string {
	sc := v.page.State.Scenario
	if s == &v.work.lessons {
		l, _ := v.work.lessonReader.get(file, sc)
		return v.noSolution(l.Tasks())
	}
	t, _ := v.work.taskReader.get(file, sc)
	return v.noSolution([]*task.Task{t})
}

// noSolution warns of the tasks that the engine cannot solve, or is "".
func (v *classPageEditor) noSolution(tasks []*task.Task) string {
	var titles []string
	for _, t := range tasks {
		if v.isUnsolved(t) {
			titles = append(titles, "“"+text.Clip(t.Title, 60)+"”")
		}
	}
	if titles == nil {
		return ""
	}
	return "No solution to " + text.List(slices.Compact(titles)) + " is known. Solve it yourself, or make it easier, before you hand it out."
}
