// Package classpage puts an instructor's own scenario, lessons and tasks into the page, and takes
// them out again. The command and the page both write their HTML here, so they give the same file.
package classpage

import (
	"encoding/json"
	"errors"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
)

// A Handout holds the text of the files.
type Handout struct {
	Scenario string   `json:"scenario,omitempty"`
	Lessons  []string `json:"lessons,omitempty"`
	Tasks    []string `json:"tasks,omitempty"`
	// Students asks for the edition that leaves the answers out.
	Students bool `json:"students,omitempty"`
}

// String is the handout as the page's HTML holds it. An empty one is "".
func (h Handout) String() string {
	text, _ := json.Marshal(h) // strings always encode
	if string(text) == "{}" {
		return ""
	}
	return string(text)
}

// ParseHandout reads what String wrote.
func ParseHandout(text string) (h Handout, err error) {
	if text != "" && json.Unmarshal([]byte(text), &h) != nil {
		return h, errors.New("its scenario, lessons and tasks are damaged")
	}
	return h, nil
}

// A Class is a handout that has been read.
type Class struct {
	Handout Handout
	// Scenario is nil if the page opens on the default one.
	Scenario *sim.Scenario
	Lessons  []*lesson.Lesson
	Tasks    []*task.Task
}

// Open reads the files, and adds the lessons and the tasks to the course.
func (h Handout) Open(course *lesson.Course) (c Class, err error) {
	c.Handout = h
	if h.Scenario != "" {
		if c.Scenario, err = sim.ParseScenario([]byte(h.Scenario)); err != nil {
			return c, err
		}
	}
	c.Lessons = make([]*lesson.Lesson, len(h.Lessons))
	for i, file := range h.Lessons {
		if c.Lessons[i], err = lesson.Read([]byte(file), c.Scenario); err != nil {
			return c, err
		}
	}
	c.Tasks = make([]*task.Task, len(h.Tasks))
	for i, file := range h.Tasks {
		if c.Tasks[i], err = task.Read([]byte(file), c.Scenario); err != nil {
			return c, err
		}
		if err = course.PutTask(c.Tasks[i]); err != nil {
			return c, err
		}
	}
	return c, course.Add(c.Lessons...)
}
