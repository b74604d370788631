package lesson

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/teach/task"
)

// A Course is the lessons and the tasks, in order, and the words that they define.
type Course struct {
	Glossary []Term

	ids     []string
	lessons []func() *Lesson // parallel to ids
	added   int              // how many stand ahead of the built-in ones
	tasks   []*task.Task     // an instructor's own
	// assigned is the built-in work that an instructor set.
	assigned []stop

	// student is the id whose tool names Find, Task and Tasks use, or "". Each variant is made once.
	student        string
	lessonVariants map[*Lesson]*Lesson
	taskVariants   map[*task.Task]*task.Task
}

// SetStudent gives the lessons and tasks the tool names of an id, or with "" those that they were written with.
func (c *Course) SetStudent(id string) {
	if id != c.student {
		c.student, c.lessonVariants, c.taskVariants = id, map[*Lesson]*Lesson{}, map[*task.Task]*task.Task{}
	}
}

// Original is the course as it is now, with no student.
func (c *Course) Original() *Course {
	original := *c
	original.student = ""
	return &original
}

// variantOf is a lesson's or a task's variant for a student, from those that have been made.
func variantOf[T interface {
	comparable
	For(student string) T
}](original T, student string, made map[T]T) T {
	if student == "" {
		return original
	}
	if _, found := made[original]; !found {
		made[original] = original.For(student)
	}
	return made[original]
}

// A Term is an entry of the glossary.
type Term struct {
	ID    string `json:"id"`
	Term  string `json:"term"`
	Means string `json:"means"`
}

var glossary = sync.OnceValues(func() (terms []Term, err error) {
	data, err := fs.ReadFile(fixtures.Lessons(), "glossary.json")
	if err == nil {
		err = json.Unmarshal(data, &terms)
	}
	return terms, err
})

// Load lists the built-in lessons. So that the page starts quickly, each file is
// read when it is first needed, and not played through; a test puts each through [Read].
func Load() (*Course, error) {
	names, err := builtInFiles()
	if err != nil {
		return nil, err
	}
	c := &Course{}
	for _, name := range names {
		id, _, _ := strings.Cut(name, "-")
		c.ids = append(c.ids, id)
		c.lessons = append(c.lessons, sync.OnceValue(func() *Lesson { return readBuiltIn(name) }))
	}
	c.Glossary, err = glossary()
	return c, err
}

func readBuiltIn(name string) *Lesson {
	data, _ := fs.ReadFile(fixtures.Lessons(), name) // it has just been listed
	l, err := new(reader).read(data, nil)
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err)) // embedded, and read by the tests
	}
	return l
}

// builtInFiles is in the order of the numbers that the names start with.
func builtInFiles() ([]string, error) {
	names, err := fs.Glob(fixtures.Lessons(), "[0-9]*-*.json")
	digits := func(i int) int { return strings.Index(names[i], "-") }
	sort.SliceStable(names, func(i, j int) bool { return digits(i) < digits(j) })
	return names, err
}

// Add puts lessons ahead of the built-in ones, in the order given. If an id is taken, it adds none.
func (c *Course) Add(lessons ...*Lesson) error {
	ids, all := slices.Clone(c.ids), slices.Clone(c.lessons)
	for i, l := range lessons {
		if taken := slices.Index(ids, l.ID); taken >= 0 {
			return fmt.Errorf("the lesson %q has the id %q, which %q has too; give it another", l.Title, l.ID, all[taken]().Title)
		}
		ids, all = slices.Insert(ids, c.added+i, l.ID), slices.Insert(all, c.added+i, func() *Lesson { return l })
	}
	c.ids, c.lessons, c.added = ids, all, c.added+len(lessons)
	return nil
}

// Put adds a lesson, or replaces the added one that has its id.
func (c *Course) Put(l *Lesson) error {
	if i := slices.Index(c.ids[:c.added], l.ID); i >= 0 {
		c.lessons[i] = func() *Lesson { return l }
		return nil
	}
	return c.Add(l)
}

// Remove takes out an added lesson.
func (c *Course) Remove(id string) {
	if i := slices.Index(c.ids[:c.added], id); i >= 0 {
		c.ids, c.lessons, c.added = slices.Delete(c.ids, i, i+1), slices.Delete(c.lessons, i, i+1), c.added-1
	}
}

// IDs lists the lessons' ids, and reads no file.
func (c *Course) IDs() []string { return slices.Clone(c.ids) }

// Added lists an instructor's own lessons, and reads no file.
func (c *Course) Added() (added []*Lesson) {
	for _, get := range c.lessons[:c.added] {
		added = append(added, get())
	}
	return added
}

// Lessons lists the lessons as they were written.
func (c *Course) Lessons() []*Lesson {
	all := make([]*Lesson, len(c.lessons))
	for i, get := range c.lessons {
		all[i] = get()
	}
	return all
}

// Find returns the lesson with the id and the one after it. Either may be nil.
func (c *Course) Find(id string) (l, next *Lesson) {
	i := slices.Index(c.ids, id)
	if i < 0 {
		return nil, nil
	}
	if i+1 < len(c.lessons) {
		next = c.lessons[i+1]()
	}
	return variantOf(c.lessons[i](), c.student, c.lessonVariants), next
}
