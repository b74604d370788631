package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

var format = jsondoc.Format{Kind: "lesson", Version: 1}

// MaxBytes is the size of the largest lesson file.
const MaxBytes = 256_000

const (
	maxDepth      = 10
	maxID         = 40
	maxRuns       = 20
	maxScreens    = 50
	maxParagraphs = 10
	maxChoices    = 8
	maxMarks      = 10
	maxMarkup     = 2000 // bytes in one paragraph, question or choice
)

// Read reads a toolmerge-lesson/1 file, JSON or YAML, and plays it through, so that
// a lesson that it returns cannot fail in front of a class. An error names the line,
// the path and the cause.
//
// The lesson may name own, which may be nil, as well as the built-in scenarios. If
// own has the id of a built-in one, own is meant.
func Read(data []byte, own *sim.Scenario) (*Lesson, error) {
	terms, err := glossary()
	if err != nil {
		return nil, err
	}
	r := &reader{thorough: true}
	for _, t := range terms {
		r.terms = append(r.terms, t.ID)
	}
	return r.read(data, own)
}

// A reader reads one file. A thorough one also tries all that it reads on the engine.
type reader struct {
	thorough bool
	terms    []string
	lesson   *Lesson
}

// try records what a check finds as a fault at n. After a fault, the lesson is not fit to try.
func (r *reader) try(n jsondoc.Node, check func() error) {
	if r.thorough && n.Err() == nil {
		n.Check(check())
	}
}

func (r *reader) read(data []byte, own *sim.Scenario) (*Lesson, error) {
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
	o := object(root, "format", "id", "scenario", "title", "summary", "takeaway", "runs", "screens")
	l := &Lesson{
		ID: readID(o.Need("id")), Title: o.Need("title").Name(), Summary: o.Get("summary").Text(), Takeaway: o.Get("takeaway").Text(),
		scenario: o.Need("scenario").Name(),
		runs:     map[string]string{}, played: map[string]*sim.Result{}, facts: map[[2]string]Span{},
	}
	r.lesson = l
	if own != nil {
		l.own = map[string]*sim.Scenario{own.ID: own, link.Key(own): own}
	}
	r.try(o.Get("scenario"), func() error { return checkScenario(l.scenario, own) })
	r.readRuns(o.Need("runs"))
	screens := listOf(o.Need("screens"), 1, maxScreens)
	for i, n := range screens {
		s := r.readScreen(n)
		if (s.Kind == Try) != (i == len(screens)-1) {
			n.Fail("the last screen, and no other, must be of the kind %q", Try)
		}
		l.Screens = append(l.Screens, s)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return l, nil
}

func checkScenario(id string, own *sim.Scenario) error {
	ids := fixtures.IDs()
	if own != nil {
		return text.OneOf("scenario", id, append([]string{own.ID}, ids...))
	}
	if err := text.OneOf("scenario", id, ids); err != nil {
		return fmt.Errorf("%w; if it is your own, give its file with --scenario", err)
	}
	return nil
}

// readID reads a name that can stand as it is in a link and in the page's markup.
func readID(n jsondoc.Node) string {
	id := word(n)
	unfit := func(r rune) bool {
		return r != '-' && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	}
	if len(id) > maxID || strings.ContainsFunc(id, unfit) {
		n.Fail("%q is no id; use up to %d of A-Z, a-z, 0-9, - and _", text.Clip(id, 80), maxID)
	}
	return id
}

func (r *reader) readRuns(n jsondoc.Node) {
	o := n.Object()
	if len(o.Keys) > maxRuns {
		n.Fail("has %s; it takes %d at most", text.Count(len(o.Keys), "run"), maxRuns)
	}
	for _, name := range o.Keys {
		fragment := o.Get(name).Text()
		if _, after, isLink := strings.Cut(fragment, "#"); isLink {
			fragment = after
		} else if strings.Contains(fragment, "://") { // a link to the defaults has no fragment
			fragment = ""
		}
		r.lesson.runs[name] = fragment
		r.try(o.Get(name), func() error { return errorOf(r.lesson.Run(name)) })
	}
}

func errorOf[T any](_ T, err error) error { return err }

// object reads an object that has no other keys than the known ones. One that was ignored would be missed only in class.
func object(n jsondoc.Node, known ...string) jsondoc.Object {
	o := n.Object()
	if i := slices.IndexFunc(o.Keys, func(key string) bool { return !slices.Contains(known, key) }); i >= 0 {
		o.Get(o.Keys[i]).Check(text.Unknown("key", o.Keys[i], known))
	}
	return o
}

// listOf reads a list. One item may also stand by itself.
func listOf(n jsondoc.Node, least, most int) []jsondoc.Node {
	if n.Given() && !n.IsList() && least <= 1 {
		return []jsondoc.Node{n}
	}
	return n.ListOf(least, most)
}

// word reads a name that may be a number, which YAML leaves without quotes.
func word(n jsondoc.Node) string {
	if raw := n.Raw(); len(raw) > 0 && raw[0] >= '0' && raw[0] <= '9' {
		return n.Number()
	}
	return n.Name()
}
