package lesson

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
)

// taskPrefix starts the ids of a lesson's tasks: lesson-ID for the last screen's, and lesson-ID.N for that of hands-on screen N.
const taskPrefix = "lesson-"

// Task is what a hands-on or a try screen asks the learner to do in the lab, and nil for any other screen.
// If the file gives no task, the screen's text is the question, all may change, and there is no goal.
func (l *Lesson) Task(n int) *task.Task {
	s := &l.Screens[n-1]
	if s.task != nil || s.Kind != HandsOn && s.Kind != Try {
		return s.task
	}
	free, _ := l.baseTask(s) // the lesson has been read
	free.Text = l.Plain(strings.Join(s.Text, " "))
	free.May.Moves = task.Moves{Kinds: sim.MoveKinds(), When: task.Any, Most: limit.Moves}
	for _, row := range free.Scenario.Settings(sim.Inputs{}) {
		free.May.Inputs = append(free.May.Inputs, row.Name)
	}
	s.task = &free
	return s.task
}

// Tasks lists the lesson's tasks that have a goal, and so can be marked.
func (l *Lesson) Tasks() (tasks []*task.Task) {
	for i := range l.Screens {
		if t := l.Screens[i].task; t != nil && t.HasGoal() {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

func (l *Lesson) baseTask(s *Screen) (task.Task, error) {
	start, err := l.setup(s.Run)
	t := task.Task{ID: taskPrefix + l.ID, Title: l.Title, Scenario: start.Scenario, Start: start.Inputs}
	if s.Kind == HandsOn {
		t.ID, t.Title = t.ID+"."+s.ID, s.Title
	}
	if err != nil || len(s.Tools) == 0 {
		return t, err
	}
	// Moves take away the tools that the screen leaves out, and leave room for the learner's.
	run, err := l.Run(s.Run)
	if err != nil {
		return t, err
	}
	for _, e := range run.Merges[0].Entries {
		if !slices.Contains(s.Tools, e.Ref) && len(t.Start.Moves) < limit.Moves/2 {
			t.Start.Moves = append(t.Start.Moves, sim.Move{Kind: sim.MoveRemove, Server: e.Server, Tool: e.Tool})
		}
	}
	return t, nil
}
