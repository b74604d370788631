// Package classpage puts an instructor's own scenario, lessons and tasks into the page, and takes
// them out again.
package classpage

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/document"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Handout holds the text of the files.
type Handout struct {
	Scenario string   `json:"scenario,omitempty"`
	Lessons  []string `json:"lessons,omitempty"`
	Tasks    []string `json:"tasks,omitempty"`
	// BuiltIn has the ids of the built-in lessons and challenges that are set too.
	BuiltIn []string `json:"builtIn,omitempty"`
	// Students asks for the edition that leaves the answers out.
	Students bool `json:"students,omitempty"`
	// Variants gives each student the tool names of their own id.
	Variants bool `json:"variants,omitempty"`
}

// String is the handout as the page's HTML holds it. An empty one is "".
func (h Handout) String() string {
	if h.Students {
		h.Lessons, h.Tasks = withoutComments(h.Lessons), withoutComments(h.Tasks)
	}
	data, _ := json.Marshal(h) // strings always encode
	if string(data) == "{}" {
		return ""
	}
	return string(data)
}

// SetsWork reports whether students have any lesson or task to do.
func (h Handout) SetsWork() bool { return len(h.Lessons)+len(h.Tasks)+len(h.BuiltIn) > 0 }

// Contents counts the lessons and the tasks that are set, in words.
func (h Handout) Contents() []string {
	lessons, tasks := len(h.Lessons), len(h.Tasks)
	for _, id := range h.BuiltIn {
		if task.Find(task.BuiltIn(), id) != nil {
			tasks++
		} else {
			lessons++
		}
	}
	return []string{text.Count(lessons, "lesson"), text.Count(tasks, "task")}
}

// ParseHandout reads what String wrote.
func ParseHandout(stored string) (h Handout, err error) {
	if stored != "" && json.Unmarshal([]byte(stored), &h) != nil {
		return h, errors.New("its scenario, lessons and tasks are damaged")
	}
	return h, nil
}

// Edition is the handout as a page's document takes it.
func (h Handout) Edition() document.Edition {
	return document.Edition{Handout: h.String(), Students: h.Students}
}

// HandoutOf reads what an instructor put into a page of any release.
func HandoutOf(page string) (Handout, error) {
	stored, err := document.HandoutOf(page)
	if err != nil {
		return Handout{}, err
	}
	return ParseHandout(stored)
}

// SetScenario chooses the one that the page opens on.
func (h *Handout) SetScenario(sc *sim.Scenario) {
	h.Scenario = ""
	if sc.SHA256 != link.Home().Scenario.SHA256 {
		h.Scenario = string(sc.JSON())
	}
}

// A Class is a handout that has been read.
type Class struct {
	Handout Handout
	// Scenario is nil if the page opens on the default one.
	Scenario *sim.Scenario
	Lessons  []*lesson.Lesson
	Tasks    []*task.Task
	// BuiltIn is the built-in work that is set too.
	BuiltIn []lesson.Step
}

// Read takes the class out of a page of any release.
func Read(page []byte) (Class, error) {
	h, err := HandoutOf(string(text.Decode(page)))
	if err != nil {
		return Class{}, err
	}
	course, err := lesson.Load()
	if err != nil {
		return Class{}, err
	}
	return h.Open(course)
}

// Open reads the files, and adds the lessons and the tasks to the course.
func (h Handout) Open(course *lesson.Course) (c Class, err error) {
	c.Handout = Handout{Scenario: h.Scenario, Students: h.Students, Variants: h.Variants}
	if h.Scenario != "" {
		c.Scenario, err = sim.ParseStored([]byte(h.Scenario))
	}
	for i := 0; i < len(h.Lessons) && err == nil; i++ {
		err = c.AddLesson(course, asItWasRead(h.Lessons[i]))
	}
	for i := 0; i < len(h.Tasks) && err == nil; i++ {
		err = c.AddTask(course, asItWasRead(h.Tasks[i]))
	}
	if err == nil {
		err = c.Assign(course, h.BuiltIn)
	}
	return c, err
}

// Assign sets built-in lessons and challenges, in the class and in the course.
func (c *Class) Assign(course *lesson.Course, ids []string) error {
	if err := course.Assign(ids); err != nil {
		return err
	}
	c.BuiltIn, c.Handout.BuiltIn = course.Original().Assigned(), nil
	for _, s := range c.BuiltIn {
		c.Handout.BuiltIn = append(c.Handout.BuiltIn, s.ID())
	}
	return nil
}

// AddLesson plays a lesson's file through, and adds it to the class and to the course.
func (c *Class) AddLesson(course *lesson.Course, file string) error {
	l, err := lesson.Read([]byte(file), c.Scenario)
	if err != nil {
		return err
	}
	c.Lessons, c.Handout.Lessons = append(c.Lessons, l), append(c.Handout.Lessons, file)
	return course.Add(l)
}

// AddTask reads a task's file, and adds it to the class and to the course.
func (c *Class) AddTask(course *lesson.Course, file string) error {
	t, err := task.Read([]byte(file), c.Scenario)
	if err != nil {
		return err
	}
	if taken := task.Find(c.Tasks, t.ID); taken != nil {
		return fmt.Errorf("the task %q has the id %q, which %q has too; give it another", t.Title, t.ID, taken.Title)
	}
	c.Tasks, c.Handout.Tasks = append(c.Tasks, t), append(c.Handout.Tasks, file)
	return course.PutTask(t)
}

// Name tells one week's files from another's, or is "" if no work is set. It has a title, which is one of the
// instructor's own if they wrote any, and a short hash of all the work. Both editions have the same.
func (c *Class) Name() string {
	var titles, keys []string
	for _, l := range c.Lessons {
		titles, keys = append(titles, l.Title), append(keys, l.Key())
	}
	for _, t := range c.Tasks {
		titles, keys = append(titles, t.Title), append(keys, t.Fingerprint())
	}
	for _, s := range c.BuiltIn {
		titles, keys = append(titles, s.Title()), append(keys, s.ID())
	}
	if titles == nil {
		return ""
	}
	return text.Clip(titles[0], 30) + " " + jsondoc.Digest(fmt.Appendf(nil, "%q %t", keys, c.Handout.Variants))[:4]
}

// SetTasks lists the tasks that are set, with those of the instructor's lessons. If no work is set, it lists the challenges.
func (c *Class) SetTasks() (all []*task.Task) {
	if !c.Handout.SetsWork() {
		return task.BuiltIn()
	}
	for _, s := range c.BuiltIn {
		if s.Task != nil && task.Find(c.Tasks, s.Task.ID) == nil {
			all = append(all, s.Task)
		}
	}
	for _, l := range c.Lessons {
		all = append(all, l.Tasks()...)
	}
	return append(all, c.Tasks...)
}

// Unsolved lists the instructor's tasks to which the engine finds no solution.
func (c *Class) Unsolved() (tasks []*task.Task) {
	for _, t := range c.SetTasks() {
		if !t.IsSolvable(nil) {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// Unprotected lists the set tasks that variants do not protect, since they can be solved without a tool's name.
// It searches each, so it takes some seconds.
func (c *Class) Unprotected(progress func(share float64)) (tasks []*task.Task) {
	all := c.SetTasks()
	for i, t := range all {
		if progress != nil {
			progress(float64(i) / float64(len(all)))
		}
		if !t.NeedsAName(nil) {
			tasks = append(tasks, t)
		}
	}
	return tasks
}
