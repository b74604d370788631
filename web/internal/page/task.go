package page

import (
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// openTask keeps a link within the rules of its task. A link with no input opens at the task's start.
func (p navigation) openTask(fragment string) {
	s := &p.State
	if s.Task == "" || s.View != link.Lab {
		s.Task = ""
		return
	}
	t := p.Course.Task(s.Task)
	if t == nil {
		p.Warn("This page has no task “" + text.Clip(s.Task, 80) + "”. " +
			"If it is your instructor’s, open their class page. This is the lab, with no task.")
		s.Task = ""
		return
	}
	if link.NamesAnInput(fragment, t.Scenario) {
		why := "The link is of another scenario."
		if s.Scenario.SHA256 == t.Scenario.SHA256 {
			_, why = t.Check(s.Inputs)
		} else if s.Scenario.Student != t.Scenario.Student {
			why = "The link was not made under this student id."
		}
		if why == "" {
			return
		}
		p.Warn(why + " So the task opens at its start.")
	}
	s.Scenario, s.Inputs = p.Adopt(t.Scenario), t.Start.Clone()
}

// Task is the one that is being played in the lab, or nil.
func (p *Page) Task() *task.Task {
	if p.State.Task == "" || p.State.View != link.Lab {
		return nil
	}
	t := p.Course.Task(p.State.Task)
	if t == nil || t.Scenario.SHA256 != p.State.Scenario.SHA256 {
		return nil // its author has just changed or removed it
	}
	return t
}

// A TaskRecord is what the browser keeps of one task, under its [lesson.Course.TaskKey].
type TaskRecord struct {
	// Work is the link to the learner's last attempt, or "" at the start. Pass is the link to the last one that passed.
	Work   string `json:"work,omitempty"`
	Pass   string `json:"pass,omitempty"`
	Solved bool   `json:"solved,omitempty"`
	// Helped is set if the learner saw the solution before they had solved the task.
	Helped bool `json:"helped,omitempty"`
	// Migrated is set once a record that was kept by an id alone has found its task.
	Migrated bool `json:"migrated,omitempty"`
}

// InputsFor reads a stored link to an attempt at a task, unless it is of another scenario or no longer makes sense.
func InputsFor(t *task.Task, attempt string) (in sim.Inputs, found bool) {
	base := t.Original().Scenario
	state, problems := link.Parse(attempt, map[string]*sim.Scenario{link.Key(base): base})
	return state.Inputs, attempt != "" && len(problems) == 0 && state.Scenario.SHA256 == t.Scenario.SHA256
}
