// Package catalog holds MCP tool definitions: it reads, edits, hashes and compares them.
package catalog

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A Tool is one definition from a tools/list reply. It never changes, so
// tables and runs share it.
type Tool struct {
	Name        string
	Description string
	// JSON is the whole definition, with its keys in their written order.
	JSON   []byte
	SHA256 string
	// Tokens is the estimate of [Tokens].
	Tokens int
	fields []field
}

type field struct {
	key   string
	value []byte
}

// A Patch is some top-level keys of a definition.
type Patch struct {
	name, description *string
	fields            []field
}

// ReadTool reads a definition. Faults are recorded in the node's document.
func ReadTool(n jsondoc.Node) *Tool {
	n.Object().Need("name")
	return new(Tool).With(ReadPatch(n))
}

// ReadPatch reads the keys that are to replace a tool's own.
func ReadPatch(n jsondoc.Node) Patch {
	var p Patch
	o := n.Object("name", "description")
	for _, key := range o.Keys {
		value := o.Get(key)
		p.fields = append(p.fields, field{key, value.Raw()})
		switch key {
		case "name":
			p.name = new(value.Name())
		case "description":
			p.description = new(value.Text())
		}
	}
	return p
}

// Renaming reads a name, as a patch that changes nothing else.
func Renaming(name jsondoc.Node) Patch {
	return Patch{name: new(name.Name()), fields: []field{{"name", name.Raw()}}}
}

// NewName is the name that the patch gives a tool, if it gives one.
func (p Patch) NewName() (string, bool) {
	if p.name == nil {
		return "", false
	}
	return *p.name, true
}

// With returns a copy of t in which the patch's keys replace t's own.
func (t *Tool) With(p Patch) *Tool {
	next := &Tool{Name: t.Name, Description: t.Description, fields: slices.Clone(t.fields)}
	if p.name != nil {
		next.Name = *p.name
	}
	if p.description != nil {
		next.Description = *p.description
	}
	for _, f := range p.fields {
		if i := t.index(f.key); i >= 0 {
			next.fields[i] = f
		} else {
			next.fields = append(next.fields, f)
		}
	}
	// Every key and value has passed jsondoc.Parse, so quoting and hashing cannot fail.
	next.JSON = []byte{'{'}
	for i, f := range next.fields {
		if i > 0 {
			next.JSON = append(next.JSON, ',')
		}
		next.JSON, _ = jsontext.AppendQuote(next.JSON, f.key)
		next.JSON = append(append(next.JSON, ':'), f.value...)
	}
	next.JSON = append(next.JSON, '}')
	next.SHA256, _ = Hash(next.JSON)
	next.Tokens = next.countTokens()
	return next
}

func (t *Tool) index(key string) int {
	return slices.IndexFunc(t.fields, func(f field) bool { return f.key == key })
}

// A Difference is a top-level key on which two definitions disagree. The side
// that lacks the key is nil.
type Difference struct {
	Key           string
	Before, After []byte
}

// Diff lists the keys that changed between two definitions.
func Diff(before, after *Tool) []Difference {
	var diffs []Difference
	for _, f := range before.fields {
		if i := after.index(f.key); i < 0 {
			diffs = append(diffs, Difference{f.key, f.value, nil})
		} else if !SameJSON(f.value, after.fields[i].value) {
			diffs = append(diffs, Difference{f.key, f.value, after.fields[i].value})
		}
	}
	for _, f := range after.fields {
		if before.index(f.key) < 0 {
			diffs = append(diffs, Difference{f.key, nil, f.value})
		}
	}
	return diffs
}
