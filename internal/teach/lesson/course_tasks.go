package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/task"
)

// Tasks lists the added tasks, and then the built-in challenges.
func (c *Course) Tasks() []*task.Task {
	builtIn := slices.DeleteFunc(slices.Clone(task.BuiltIn()), func(t *task.Task) bool { return task.Find(c.tasks, t.ID) != nil })
	all := append(slices.Clone(c.tasks), builtIn...)
	for i, t := range all {
		all[i] = variantOf(t, c.student, c.taskVariants)
	}
	return all
}

// Task finds one of [Course.Tasks], or the task of a lesson's screen. It is nil if there is none.
func (c *Course) Task(id string) *task.Task {
	if l, screen := c.ScreenOf(id); l != nil {
		return l.Task(screen)
	}
	return task.Find(c.Tasks(), id)
}

// OfTask gives the id of the lesson that a task belongs to. names is false if taskID is not that of a lesson's task.
func OfTask(taskID string) (id string, names bool) {
	place, names := strings.CutPrefix(taskID, taskPrefix)
	id, _, _ = strings.Cut(place, ".")
	return id, names
}

// ScreenOf finds the lesson and the screen that have a task. The lesson is nil for any other task.
func (c *Course) ScreenOf(taskID string) (l *Lesson, screen int) {
	if id, names := OfTask(taskID); names {
		l, _ = c.Find(id)
	}
	if l == nil {
		return nil, 0
	}
	_, number, _ := strings.Cut(taskID, ".")
	screen, _ = strconv.Atoi(number)
	if screen < 1 || screen > len(l.Screens) {
		screen = len(l.Screens)
	}
	if t := l.Task(screen); t == nil || t.ID != taskID {
		return nil, 0
	}
	return l, screen
}

// PutTask adds a task, or replaces the added one that has its id. It then stands in for a built-in one of that id.
func (c *Course) PutTask(t *task.Task) error {
	if l, _ := c.ScreenOf(t.ID); l != nil {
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
