package marking

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
)

// An Item is a task or a lesson, as it is marked.
type Item lesson.Step

// Column heads the item's column in a gradebook, and tells it from any other. No id has a space.
func (i Item) Column() string {
	if i.Task != nil {
		return i.Task.ID
	}
	return lessonColumn(i.Lesson.ID)
}

func lessonColumn(id string) string { return "lesson " + id }

// Title is the task's or the lesson's.
func (i Item) Title() string { return lesson.Step(i).Title() }

// Kind says what the item is, as in "Challenge 3".
func (i Item) Kind() string {
	if i.Lesson != nil {
		return "Lesson " + i.Lesson.ID
	}
	if n := i.Task.Challenge(); n > 0 {
		return "Challenge " + strconv.Itoa(n)
	}
	if id, isLessons := lesson.OfTask(i.Task.ID); isLessons {
		return "Task of lesson " + id
	}
	return "Task"
}

// Worth is the most points that the item can earn. A lesson has one for each question.
func (i Item) Worth() int {
	if i.Task != nil {
		return i.Task.Worth()
	}
	return len(i.Lesson.Questions())
}

// Fingerprint tells the item from another with the same id.
func (i Item) Fingerprint() string {
	if i.Task != nil {
		return i.Task.Fingerprint()
	}
	return i.Lesson.Key()
}

// ItemsOf lists what can be marked: each lesson's questions and then its tasks, and then the other tasks.
func ItemsOf(lessons []*lesson.Lesson, tasks []*task.Task) (items []Item) {
	add := func(tasks []*task.Task) {
		for _, t := range tasks {
			items = append(items, Item{Task: t})
		}
	}
	for _, l := range lessons {
		if len(l.Questions()) > 0 {
			items = append(items, Item{Lesson: l})
		}
		add(l.Tasks())
	}
	add(tasks)
	return items
}

// An Assignment is what files are marked against.
type Assignment struct {
	// Set is the work that the instructor set. A file may also name any lesson or task of the Course.
	Set    []Item
	Course *lesson.Course
	// Counted has the columns of the items that earn points. If it is nil, those that were
	// Set do. If none were set either, each one that anybody handed in does.
	Counted []string
	// Variants asks for each task to be played on the variant of its student's id.
	Variants bool
	// Scenario is the instructor's own, which people know as ScenarioName. It may be nil.
	Scenario     *sim.Scenario
	ScenarioName string
	// ChecksRunsOnly leaves run files with no pass or fail.
	ChecksRunsOnly bool

	lastVariant *sim.Scenario
	// firstPage is the first class page that set work, if any.
	firstPage *classpage.Handout
}

// Add sets work. If another item has the id of one, it adds none.
func (a *Assignment) Add(items ...Item) error {
	set := slices.Clone(a.Set)
	for _, item := range items {
		switch taken, found := find(set, item.Column()); {
		case !found:
			set = append(set, item)
		case taken.Fingerprint() != item.Fingerprint():
			return fmt.Errorf("%s has the same id as %s, which was given before it; mark against one of them at a time",
				quoted(item.Title()), quoted(taken.Title()))
		}
	}
	a.Set = set
	return nil
}

// AddClass sets the work of a class page.
func (a *Assignment) AddClass(class classpage.Class) error {
	h := class.Handout
	if a.firstPage != nil && h.SetsWork() && a.firstPage.Variants != h.Variants {
		return errors.New("of this class page and an earlier one, only one has variants; mark against one of them at a time")
	}
	var items []Item
	for _, s := range class.BuiltIn {
		if item := (Item{Task: s.Task, Lesson: s.Lesson}); item.Worth() > 0 {
			items = append(items, item)
		}
	}
	if err := a.Add(append(items, ItemsOf(class.Lessons, class.Tasks)...)...); err != nil {
		return err
	}
	if a.firstPage == nil && len(a.Set) > 0 && h.SetsWork() {
		a.firstPage = &h
	}
	a.Scenario, a.Variants = cmp.Or(a.Scenario, class.Scenario), a.Variants || h.Variants
	return nil
}

// Items lists all that can be marked, with the work that was set first.
func (a *Assignment) Items() []Item {
	items := slices.Clone(a.Set)
	for _, item := range ItemsOf(a.Course.Lessons(), a.Course.Tasks()) {
		if _, found := find(a.Set, item.Column()); !found {
			items = append(items, item)
		}
	}
	return items
}

// chosen lists the items that count whether or not anybody handed them in.
func (a *Assignment) chosen() []Item {
	if a.Counted == nil {
		return a.Set
	}
	return slices.DeleteFunc(a.Items(), func(item Item) bool { return !slices.Contains(a.Counted, item.Column()) })
}

// isExtra reports whether the instructor chose what counts, and left the item out.
func (a *Assignment) isExtra(item Item) bool {
	chosen := a.chosen()
	_, found := find(chosen, item.Column())
	return len(chosen) > 0 && !found
}

func find(items []Item, column string) (Item, bool) {
	if i := slices.IndexFunc(items, func(item Item) bool { return item.Column() == column }); i >= 0 {
		return items[i], true
	}
	return Item{}, false
}

// task is nil if no task with a goal has the id.
func (a *Assignment) task(id string) *task.Task {
	if item, found := find(a.Set, id); found {
		return item.Task
	}
	if t := a.Course.Task(id); t != nil && t.HasGoal() {
		return t
	}
	return nil
}

func (a *Assignment) lesson(id string) *lesson.Lesson {
	if item, found := find(a.Set, lessonColumn(id)); found {
		return item.Lesson
	}
	l, _ := a.Course.Find(id)
	return l
}
