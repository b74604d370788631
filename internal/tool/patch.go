package tool

import (
	"math"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A Patch is some top-level keys of a definition.
type Patch []Field

// Read reads a definition as [New] does. Faults are recorded in the node's document.
func Read(n jsondoc.Node) *Tool {
	n.Object().Need("name")
	return new(Tool).With(ReadPatch(n))
}

// ReadPatch reads the keys that are to replace a tool's own.
func ReadPatch(n jsondoc.Node) Patch {
	o := n.Object("name", "description")
	for _, key := range o.Keys {
		switch key {
		case "name":
			o.Get(key).Name()
		case "description":
			o.Get(key).Text()
		}
	}
	return fieldsOf(n.Raw(), math.MaxInt)
}

// Renaming reads a name, as a patch that changes nothing else.
func Renaming(name jsondoc.Node) Patch {
	name.Name()
	return Patch{{"name", name.Raw()}}
}

// NewName is the name that the patch gives a tool, if it gives one.
func (p Patch) NewName() (string, bool) {
	name := jsondoc.Value(get(p, "name"))
	return name.Text(), name != nil
}

// With returns a copy of t in which the patch's keys replace t's own.
func (t *Tool) With(p Patch) *Tool {
	fields := slices.Clone(t.Fields)
	for _, f := range p {
		if i := slices.IndexFunc(t.Fields, func(own Field) bool { return own.Key == f.Key }); i >= 0 {
			fields[i] = f
		} else {
			fields = append(fields, f)
		}
	}
	next, _ := New(object(fields)) // every key and value has passed jsondoc.Parse
	return &next
}

func object(fields []Field) []byte {
	out := []byte{'{'}
	for _, f := range fields {
		out = append(jsondoc.AppendKey(out, f.Key), f.Value...)
	}
	return append(out, '}')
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
	for _, f := range before.Fields {
		if now := after.Get(f.Key); !jsondoc.Same(f.Value, now) {
			diffs = append(diffs, Difference{f.Key, f.Value, now})
		}
	}
	for _, f := range after.Fields {
		if before.Get(f.Key) == nil {
			diffs = append(diffs, Difference{f.Key, nil, f.Value})
		}
	}
	return diffs
}
