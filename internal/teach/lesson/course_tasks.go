package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/task"
)

// taskPrefix and a lesson's id make the id of its task.
const taskPrefix = "lesson-"

// Tasks lists the added tasks, and then the built-in challenges.
func (c *Course) Tasks() []*task.Task {
	builtIn := slices.DeleteFunc(slices.Clone(task.BuiltIn()), func(t *task.Task) bool { return task.Find(c.tasks, t.ID) != nil })
	return slices.Concat(c.tasks, builtIn)
}

// Task finds one of [Course.Tasks], or the task that ends a lesson. It is nil if there is none.
func (c *Course) Task(id string) *task.Task {
	if t := task.Find(c.Tasks(), id); t != nil {
		return t
	}
	if l := c.LessonOf(id); l != nil {
		return l.Task
	}
	return nil
}

// LessonOf finds the lesson that ends with a task, or returns nil.
func (c *Course) LessonOf(taskID string) *Lesson {
	id, ok := strings.CutPrefix(taskID, taskPrefix)
	if !ok || task.Find(c.tasks, taskID) != nil {
		return nil
	}
	l, _ := c.Find(id)
	return l
}

// PutTask adds a task, or replaces the added one that has its id. It then stands in for a built-in one of that id.
func (c *Course) PutTask(t *task.Task) error {
	if l := c.LessonOf(t.ID); l != nil && l.Task != nil {
		return fmt.Errorf("the task %q has the id %q, which the lesson %q gives to its own task; give it another", t.Title, t.ID, l.Title)
	}
	if i := slices.Index(c.tasks, task.Find(c.tasks, t.ID)); i >= 0 {
		c.tasks[i] = t
	} else {
		c.tasks = append(c.tasks, t)
	}
	return nil
}

// RemoveTask takes out an added task.
func (c *Course) RemoveTask(id string) {
	c.tasks = slices.DeleteFunc(c.tasks, func(t *task.Task) bool { return t.ID == id })
}
