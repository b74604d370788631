package jsondoc

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Node is a value in a document, or the place where one is missing.
//
// Its accessors give the zero value for a missing or null node. For a node of
// the wrong type they also record a fault, so a reader can take everything it
// needs and check [Node.Err] once.
type Node struct {
	doc    *document
	path   path
	offset int
	raw    Value
}

// A path is spelled out only when it is asked for: a long key above many values
// would otherwise be copied for each of them.
type path struct {
	parent *path
	key    string
	item   int // from 1, in a list
}

func (p path) String() string {
	switch {
	case p.parent == nil:
		return ""
	case p.item > 0:
		return p.parent.String() + "[" + strconv.Itoa(p.item-1) + "]"
	case p.parent.parent == nil:
		return text.Clip(p.key, 80)
	}
	return p.parent.String() + "." + text.Clip(p.key, 80)
}

// Err is the first fault recorded anywhere in the node's document.
func (n Node) Err() error { return n.doc.err }

// Fail records a fault at this node, unless the document has one already.
func (n Node) Fail(format string, args ...any) {
	if n.doc.err == nil {
		n.doc.err = n.errorf(format, args...)
	}
}

func (n Node) errorf(format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	if n.path.parent != nil {
		message = n.Path() + ": " + message
	}
	// YAML reads "key:", a no-break space and a value as one piece of text.
	if n.doc.places != nil && strings.Contains(message, ":"+noBreakSpace) {
		message += "; " + useAPlainSpace
	}
	return n.doc.errorAt(n.offset, message)
}

// Check records err, if there is one, as a fault at this node.
func (n Node) Check(err error) {
	if err != nil {
		n.Fail("%v", err)
	}
}

// ErrorAt is a fault at an offset in the node's [Node.Raw], with its place in the file.
func (n Node) ErrorAt(offset int, message string) *Error {
	return n.doc.errorAt(n.offset+offset, message)
}

// HasRepeats reports whether some object in the node's document has a key twice.
func (n Node) HasRepeats() bool { return n.doc.repeats }

// Path names the node, as in calls[2].server.
func (n Node) Path() string { return n.path.String() }

// Raw is the value as it was written, or nil if it is missing.
func (n Node) Raw() []byte { return slices.Clip(n.raw) }

// Given reports whether the value is neither missing nor null.
func (n Node) Given() bool { return n.raw != nil && !n.raw.Is('n') }

// IsObject reports whether the value is a JSON object.
func (n Node) IsObject() bool { return n.raw.IsObject() }

// IsList reports whether the value is a JSON array.
func (n Node) IsList() bool { return n.raw.IsArray() }

func (n Node) is(wanted string, kind Kind) bool {
	if !n.Given() {
		return false
	}
	if n.raw.Kind() != kind {
		n.Fail("expected %s, found %s", wanted, n.Brief())
		return false
	}
	return true
}

// Brief describes the value in a few words, for a message.
func (n Node) Brief() string {
	switch {
	case n.raw == nil:
		return "nothing"
	case n.IsObject():
		return "an object"
	case n.IsList():
		return "a list"
	}
	return text.Clip(string(n.raw), 80)
}

// Text reads a string.
func (n Node) Text() string {
	n.is("text in quotes", StringKind)
	return n.raw.Text()
}

// Name reads a string that must not be empty.
func (n Node) Name() string {
	name := n.Text()
	if name == "" {
		n.Fail("must not be empty")
	}
	return name
}

// Bool reads true or false.
func (n Node) Bool() bool { return n.is("true or false", BooleanKind) && n.raw.Is('t') }

// Number reads a number, and leaves it as written so that no digit is lost.
func (n Node) Number() string {
	if !n.is("a number", NumberKind) {
		return "0"
	}
	return string(n.raw)
}

// Int reads a whole number. 5.0 is one.
func (n Node) Int() int {
	f, err := strconv.ParseFloat(n.Number(), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		n.Fail("expected a small whole number, found %s", n.Brief())
		return 0
	}
	return int(f)
}

// List reads an array.
func (n Node) List() []Node {
	if !n.is("a list", ArrayKind) {
		return nil
	}
	var items []Node
	parent := new(n.path)
	for item := range n.raw.Items() {
		items = append(items, n.child(item, path{parent: parent, item: len(items) + 1}))
	}
	return items
}

// ListOf reads a list whose length is bounded.
func (n Node) ListOf(least, most int) []Node {
	items := n.List()
	if len(items) < least || len(items) > most {
		n.Fail("has %s; it takes from %d to %s", text.Count(len(items), "item"), least, text.Number(most))
		return nil
	}
	return items
}

// child makes the node for a part of n's value. Every part is a slice of the same text, with its capacity
// running to the text's end, so the difference in capacity is the difference in offset.
func (n Node) child(part Value, at path) Node {
	return Node{doc: n.doc, path: at, offset: n.offset + cap(n.raw) - cap(part), raw: part}
}
