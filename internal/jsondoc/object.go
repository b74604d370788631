package jsondoc

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// An Object is a node's members, in the order in which they were written.
type Object struct {
	Node
	Keys   []string
	values map[string]Node
	here   *path
}

// Object reads an object. Keys that the reader does not know are allowed, but
// one that is a slip of the keyboard away from a known key that is absent is a fault: a
// misspelt optional key would otherwise change the result in silence.
func (n Node) Object(known ...string) Object {
	o := Object{Node: n, here: new(n.path)}
	if !n.is("an object", ObjectKind) {
		return o
	}
	o.values = map[string]Node{}
	for quoted, member := range n.raw.Members() {
		key := quoted.Text()
		o.Keys = append(o.Keys, key)
		o.values[key] = n.child(member, path{parent: o.here, key: key})
	}
	for _, key := range o.Keys {
		if slices.Contains(known, key) {
			continue
		}
		if near, ok := meant(key, known); ok && o.Get(near).raw == nil {
			o.Get(key).Fail("unknown key; did you mean %q?", near)
		}
	}
	return o
}

// meant finds the known key that key is a typo for. It allows one edit, or two in a long key.
func meant(key string, known []string) (string, bool) {
	const long = 8
	if near, ok := text.Nearest(key, known, 2); !ok || len(near) >= long {
		return near, ok
	}
	return text.Nearest(key, known, 1)
}

// Get finds a member, which may be missing.
func (o Object) Get(key string) Node {
	if value, ok := o.values[key]; ok {
		return value
	}
	return Node{doc: o.doc, path: path{parent: o.here, key: key}, offset: o.offset}
}

// Need finds a member, and records a fault if it is missing or null.
func (o Object) Need(key string) Node {
	value := o.Get(key)
	if !value.Given() {
		o.Fail("the required key %q is missing", key)
	}
	return value
}
