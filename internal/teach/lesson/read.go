package lesson

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

var format = jsondoc.Format{Kind: "lesson", Version: 1}

// MaxBytes is the size of the largest lesson file.
const MaxBytes = 256_000

const (
	maxDepth      = 10
	maxRuns       = 20
	maxScreens    = 50
	maxParagraphs = 10
	maxChoices    = 8
	maxTools      = 8 // of one server, on a hands-on screen
	maxMarks      = 10
)

// Read reads a toolmerge-lesson/1 file, JSON or YAML, and plays it through, so that
// a lesson that it returns cannot fail in front of a class. An error names the line,
// the path and the cause.
//
// The lesson may name custom, which may be nil, as well as the built-in scenarios. If
// custom has the id of a built-in one, custom is meant.
func Read(data []byte, custom *sim.Scenario) (*Lesson, error) {
	terms, err := glossary()
	if err != nil {
		return nil, err
	}
	r := &reader{thorough: true}
	for _, t := range terms {
		r.terms = append(r.terms, t.ID)
	}
	return r.read(data, custom)
}

// A reader reads one file. A thorough one also tries all that it reads on the engine.
type reader struct {
	thorough bool
	terms    []string
	lesson   *Lesson
}

// try runs a check if the reader is thorough, and records its error at n. After any fault it runs none: the lesson may be half read.
func (r *reader) try(n jsondoc.Node, check func() error) {
	if r.thorough && n.Err() == nil {
		n.Check(check())
	}
}

func (r *reader) read(data []byte, custom *sim.Scenario) (*Lesson, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("a lesson may have %s at most; split it in two", text.Count(MaxBytes, "byte"))
	}
	root, err := jsondoc.ParseAny(data, maxDepth)
	if err != nil {
		return nil, err
	}
	if !format.Check(root) {
		return nil, root.Err()
	}
	o := root.ObjectOf("format", "id", "scenario", "title", "summary", "takeaway", "runs", "screens")
	l := &Lesson{
		ID: o.Need("id").ID(), Title: o.Need("title").Name(),
		Summary: o.Get("summary").Text(), Takeaway: o.Get("takeaway").Text(),
		scenario: o.Need("scenario").Name(),
		runs:     map[string]string{}, marks: map[answer]Mark{},
		played: map[string]*sim.Result{}, facts: map[[2]string]Span{},
	}
	l.key, l.custom = l.ID, custom
	r.lesson = l
	r.try(o.Get("scenario"), func() error { return errorOf(l.Scenario()) })
	r.readRuns(o.Need("runs"))
	screens := o.Need("screens").OneOrList(1, maxScreens)
	for i, n := range screens {
		s := r.readScreen(n, i+1)
		if s.Asks() && slices.ContainsFunc(l.Screens, func(other Screen) bool { return other.Asks() && other.ID == s.ID }) {
			n.Fail("two questions have the id %q; a question with no id has its screen's number", s.ID)
		}
		if (s.Kind == Try) != (i == len(screens)-1) {
			n.Fail("the last screen, and no other, must be of the kind %q", Try)
		}
		l.Screens = append(l.Screens, s)
	}
	if err := root.Doubt(); err != nil {
		return nil, err
	}
	if r.thorough {
		l.keyByContent()
	}
	return l, nil
}

func (r *reader) readRuns(n jsondoc.Node) {
	o := n.Object()
	if len(o.Keys) > maxRuns {
		n.Fail("has %s; it takes %d at most", text.Count(len(o.Keys), "run"), maxRuns)
	}
	for _, name := range o.Keys {
		r.lesson.runs[name] = o.Get(name).Text()
		r.try(o.Get(name), func() error { return errorOf(r.lesson.Run(name)) })
	}
}

func errorOf[T any](_ T, err error) error { return err }
