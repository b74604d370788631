package lesson

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/task"
)

// A Step is one lesson or one task of a course. The other field is nil.
type Step struct {
	Lesson *Lesson
	Task   *task.Task
}

// Noun is "lesson", "challenge" or "task".
func (s Step) Noun() string {
	switch {
	case s.Lesson != nil:
		return "lesson"
	case s.Task.Challenge() > 0:
		return "challenge"
	}
	return "task"
}

// ID is the lesson's or the task's. No built-in lesson shares one with a challenge.
func (s Step) ID() string { return s.stop().id() }

// Title is the lesson's or the task's.
func (s Step) Title() string {
	if s.Lesson != nil {
		return s.Lesson.Title
	}
	return s.Task.Title
}

func (s Step) stop() stop {
	if s.Lesson != nil {
		return stop{lesson: s.Lesson.ID}
	}
	return stop{task: s.Task.ID}
}

// A Stretch is a few steps of the path, on one subject.
type Stretch struct {
	Title string
	Steps []Step
}

// A stop names a step, so that the order is known before any lesson's file is read.
type stop struct{ lesson, task string }

func (s stop) id() string { return s.lesson + s.task }

// path is the order in which to take the built-in work. Each challenge comes after the lessons that it needs.
var path = []struct {
	title string
	stops []stop
}{
	{"Names that collide", []stop{
		{lesson: "0"},
		{lesson: "1"}, {task: "name-alone"},
		{lesson: "2"}, {task: "first-in-line"},
		{lesson: "3"}, {task: "strike-late"},
	}},
	{"Prefixes, and a cleverer attacker", []stop{
		{lesson: "4"},
		{lesson: "5"}, {task: "past-a-prefix"}, {task: "come-back-last"}, {task: "borrowed-name"},
	}},
	{"Pins and allowlists", []stop{
		{lesson: "6"}, {task: "approve-with-care"}, {task: "past-a-pin"},
		{lesson: "7"}, {task: "every-threat"}, {task: "first-day"},
	}},
	{"On real hosts", []stop{{lesson: "14"}}},
}

// Assign sets built-in lessons and challenges for a class, by their ids. [Course.Set] then lists them, and [Course.Path] does not.
func (c *Course) Assign(ids []string) error {
	offered := c.assignable()
	for _, id := range ids {
		if !slices.ContainsFunc(offered, func(s stop) bool { return s.id() == id }) {
			return fmt.Errorf("no built-in lesson or challenge has the id %q", id)
		}
	}
	c.assigned = slices.DeleteFunc(offered, func(s stop) bool { return !slices.Contains(ids, s.id()) })
	return nil
}

// Assignable lists the built-in lessons and challenges, in the order in which to take them.
func (c *Course) Assignable() []Step { return c.steps(c.assignable()) }

// Assigned lists those that [Course.Assign] set.
func (c *Course) Assigned() []Step { return c.steps(c.assigned) }

func (c *Course) assignable() (stops []stop) {
	for _, part := range path {
		stops = append(stops, part.stops...)
	}
	for _, id := range c.ids[c.added:] {
		if s := (stop{lesson: id}); !slices.Contains(stops, s) {
			stops = append(stops, s)
		}
	}
	return stops
}

// Set lists the built-in work that an instructor assigned, their own lessons, and then their tasks.
func (c *Course) Set() []Step { return c.steps(c.setStops()) }

// Unset lists the steps that [Course.Set] does not: those of the path, and then the further ones.
func (c *Course) Unset() []Step { return c.steps(c.builtIn(c.assignable())) }

// Path lists the built-in lessons and challenges that every learner takes.
func (c *Course) Path() (stretches []Stretch) {
	for _, part := range path {
		if stops := c.builtIn(part.stops); len(stops) > 0 {
			stretches = append(stretches, Stretch{part.title, c.steps(stops)})
		}
	}
	return stretches
}

// Further lists the built-in lessons that are not on the path.
func (c *Course) Further() []Step { return c.steps(c.furtherStops()) }

// After is the step that follows another in [Course.Set], [Course.Path] or [Course.Further]. The last of each has none.
func (c *Course) After(s Step) (next Step, found bool) {
	for _, stops := range [][]stop{c.setStops(), c.pathStops(), c.furtherStops()} {
		if i := slices.Index(stops, s.stop()); i >= 0 && i+1 < len(stops) {
			return c.step(stops[i+1]), true
		}
	}
	return Step{}, false
}

func (c *Course) setStops() []stop {
	stops := slices.DeleteFunc(slices.Clone(c.assigned), c.isReplaced)
	for _, id := range c.ids[:c.added] {
		stops = append(stops, stop{lesson: id})
	}
	for _, t := range c.tasks {
		stops = append(stops, stop{task: t.ID})
	}
	return stops
}

func (c *Course) pathStops() (stops []stop) {
	for _, part := range path {
		stops = append(stops, c.builtIn(part.stops)...)
	}
	return stops
}

func (c *Course) furtherStops() []stop {
	onPath := c.pathStops()
	return slices.DeleteFunc(c.builtIn(c.assignable()), func(s stop) bool { return slices.Contains(onPath, s) })
}

// builtIn leaves out what [Course.Set] has.
func (c *Course) builtIn(stops []stop) []stop {
	return slices.DeleteFunc(slices.Clone(stops), func(s stop) bool { return c.isReplaced(s) || slices.Contains(c.assigned, s) })
}

// isReplaced reports whether an instructor's task stands in for a challenge.
func (c *Course) isReplaced(s stop) bool { return task.Find(c.tasks, s.task) != nil }

func (c *Course) steps(stops []stop) (steps []Step) {
	for _, s := range stops {
		steps = append(steps, c.step(s))
	}
	return steps
}

func (c *Course) step(s stop) Step {
	if s.task != "" {
		return Step{Task: c.Task(s.task)}
	}
	l, _ := c.Find(s.lesson)
	return Step{Lesson: l}
}
