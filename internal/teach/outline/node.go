package outline

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A Node is a JSON value that can be changed. What is not changed stays as it was written, in its place.
// Reading a missing node, which is nil, gives nothing.
type Node struct {
	// Key is the node's name, if it is in an object.
	Key string

	raw jsondoc.Value
	// parts take the place of raw's own, once split is set.
	parts []*Node
	split bool
}

// Raw makes a node of valid JSON.
func Raw(json string) *Node { return &Node{raw: jsondoc.Value(json)} }

// Text makes a string.
func Text(s string) *Node {
	quoted, _ := jsontext.AppendQuote(nil, s) // a byte that is not UTF-8 becomes U+FFFD
	return &Node{raw: quoted}
}

// Object makes an object from names and strings, in turn.
func Object(namesAndTexts ...string) *Node {
	o := Raw("{}")
	for pair := range slices.Chunk(namesAndTexts, 2) {
		o.Set(pair[0], Text(pair[1]))
	}
	return o
}

// Parts are an object's members, or a list's items.
func (n *Node) Parts() []*Node {
	if n == nil {
		return nil
	}
	if !n.split {
		n.split = true
		for key, part := range n.raw.Parts() {
			n.parts = append(n.parts, &Node{Key: key.Text(), raw: part})
		}
	}
	return n.parts
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.Parts(), func(part *Node) bool { return part.Key == key })
}

// Get finds a member that is not null.
func (n *Node) Get(key string) *Node {
	if i := n.index(key); i >= 0 && !n.parts[i].raw.Is('n') {
		return n.parts[i]
	}
	return nil
}

// List gives the parts of a member.
func (n *Node) List(key string) []*Node { return n.Get(key).Parts() }

// Text reads a member as a person would type it.
func (n *Node) Text(key string) string { return n.Get(key).String() }

// IsText reports whether the node is a string.
func (n *Node) IsText() bool { return n.raw.Is('"') }

// String is a string's content, or the JSON of any other value.
func (n *Node) String() string {
	switch {
	case n == nil:
		return ""
	case n.IsText():
		return n.raw.Text()
	}
	return string(n.appendTo(nil))
}

// Set replaces a member, or adds it last. It returns the value.
func (n *Node) Set(key string, value *Node) *Node {
	value.Key = key
	if i := n.index(key); i >= 0 {
		n.parts[i] = value
	} else {
		n.Add(value)
	}
	return value
}

// Become replaces the node's value.
func (n *Node) Become(value *Node) { n.raw, n.parts, n.split = value.raw, value.parts, value.split }

// Need finds a member, or adds it with this JSON.
func (n *Node) Need(key, empty string) *Node {
	if member := n.Get(key); member != nil {
		return member
	}
	return n.Set(key, Raw(empty))
}

// Add puts a part last.
func (n *Node) Add(part *Node) { n.parts = append(n.Parts(), part) }

// Drop removes the parts that fit, and counts them.
func (n *Node) Drop(fits func(*Node) bool) int {
	before := len(n.Parts())
	if before > 0 {
		n.parts = slices.DeleteFunc(n.parts, fits)
	}
	return before - len(n.Parts())
}

// Unset removes members.
func (n *Node) Unset(keys ...string) {
	n.Drop(func(part *Node) bool { return slices.Contains(keys, part.Key) })
}

// Unused is the stem with the first number that none of the names has.
func Unused(stem string, names []string) string {
	for n := 1; ; n++ {
		if name := stem + strconv.Itoa(n); !slices.Contains(names, name) {
			return name
		}
	}
}

// Texts reads one member of each node.
func Texts(nodes []*Node, key string) []string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = n.Text(key)
	}
	return texts
}

func (n *Node) appendTo(json []byte) []byte {
	if !n.split || !n.raw.IsObject() && !n.raw.IsArray() {
		return append(json, n.raw...)
	}
	json = append(json, n.raw[0])
	for i, part := range n.parts {
		if i > 0 {
			json = append(json, ',')
		}
		if n.raw.IsObject() {
			json = append(append(json, Text(part.Key).raw...), ':')
		}
		json = part.appendTo(json)
	}
	return append(json, n.raw[len(n.raw)-1])
}
