package jsondoc

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// These accessors are for files that people write by hand, such as lessons and tasks.

const maxID = 40

// ID reads a name that can stand as it is in a link and in the page's markup.
func (n Node) ID() string {
	id := n.Word()
	unfit := func(r rune) bool { return r != '-' && r != '_' && !text.IsAlphanumeric(r) }
	if len(id) > maxID || strings.ContainsFunc(id, unfit) {
		n.Fail("%q is no id; use up to %d of A-Z, a-z, 0-9, - and _", text.Clip(id, 80), maxID)
	}
	return id
}

// IsNote reports whether a key is its author's own, which every reader passes over.
func IsNote(key string) bool {
	return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, "_") || strings.HasPrefix(key, "$")
}

// Unknown finds the first key that is not known, not a note and not null. Every hand-written format uses this rule.
func (o Object) Unknown(known []string) (key string, found bool) {
	for _, key := range o.Keys {
		if !slices.Contains(known, key) && !IsNote(key) && o.Get(key).Given() {
			return key, true
		}
	}
	return "", false
}

// ObjectOf reads an object, and refuses an [Object.Unknown] key. If a misspelt key were ignored, its author would find out in class.
func (n Node) ObjectOf(known ...string) Object {
	o := n.Object()
	if key, found := o.Unknown(known); found {
		o.Get(key).Check(text.Unknown("key", key, known))
	}
	return o
}

// OneOrList reads a list. One item may also stand by itself.
func (n Node) OneOrList(least, most int) []Node {
	if n.Given() && !n.IsList() && least <= 1 {
		return []Node{n}
	}
	return n.ListOf(least, most)
}

// Word reads a name that may be a number, which YAML leaves without quotes.
func (n Node) Word() string {
	if raw := n.Raw(); len(raw) > 0 && raw[0] >= '0' && raw[0] <= '9' {
		return n.Number()
	}
	return n.Name()
}

// Prose reads a paragraph.
func (n Node) Prose() string {
	const most = 2000
	if n.IsObject() || n.IsList() {
		n.Fail(`expected text, found %s; in YAML, put text in quotes if it starts with { or [, or holds ": "`, n.Brief())
	}
	prose := n.Text()
	if len(prose) > most {
		n.Fail("is longer than %s; split it", text.Count(most, "byte"))
	}
	return prose
}

// Doubt is [Node.Err] for a file in which a warning counts as a fault too.
func (n Node) Doubt() error {
	if warnings := n.Warnings(); len(warnings) > 0 {
		return warnings[0]
	}
	return n.Err()
}
