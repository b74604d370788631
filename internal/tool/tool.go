// Package tool holds the definition of an MCP tool: it reads, edits, hashes and compares them.
package tool

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Tool is one definition from a tools/list reply. It never changes, so tables and runs share it.
type Tool struct {
	Name, Description string
	// JSON is the whole definition, and the Fields are slices of it.
	JSON   []byte
	Fields []Field
	// InputSchema is canonical JSON, or nil if the tool has none.
	InputSchema []byte
	ReadOnly    bool
	// Tokens estimates what the tool adds to a prompt.
	Tokens int
	SHA256 string
}

// A Field is a top-level key of a definition, with its value.
type Field struct {
	Key   string
	Value []byte
}

// Hash is the SHA-256 of the field's value, in hexadecimal.
func (f Field) Hash() string { return jsondoc.Digest(f.Value) }

// New reads a definition, which must be a valid JSON object. It keeps the keys in their order, and hashes every one.
func New(definition jsondoc.Value) (Tool, error) {
	canonical, err := canonicalForm(definition)
	if err != nil {
		return Tool{}, err
	}
	t := fromCanonical(canonical, fieldsOf(canonical, math.MaxInt))
	t.JSON, t.Fields = definition, fieldsOf(definition, math.MaxInt)
	return t, nil
}

// NewNormalized first gives the definition MCP's own shape, with sorted keys and no null
// ones. A catalog's tool is then the same whichever program saved it.
func NewNormalized(definition jsondoc.Value) (Tool, error) {
	canonical, err := canonicalForm(definition)
	if err != nil {
		return Tool{}, err
	}
	canonical, fields, err := normalize(canonical)
	if err != nil {
		return Tool{}, err
	}
	return fromCanonical(canonical, fields), nil
}

func canonicalForm(definition jsondoc.Value) ([]byte, error) {
	canonical, err := jsondoc.Canonical(definition)
	if key, ok := errors.AsType[jsondoc.RepeatedKey](err); ok {
		const advice = "hosts differ on which they read; keep one"
		return nil, fmt.Errorf("this tool has the key %q twice in one object, and %s", text.Clip(string(key), 80), advice)
	}
	if err != nil {
		return nil, errors.New("this tool has no canonical form")
	}
	return canonical, nil
}

// fromCanonical is the one place where a tool is hashed. Stored files hold these hashes.
func fromCanonical(canonical []byte, fields []Field) Tool {
	t := Tool{JSON: canonical, Fields: fields, SHA256: jsondoc.Digest(canonical)}
	t.Name, t.Description = t.Get("name").Text(), t.Get("description").Text()
	t.InputSchema, t.ReadOnly = t.Get("inputSchema"), t.Get("annotations").Get("readOnlyHint").Is('t')
	t.Tokens = t.countTokens()
	return t
}

// fieldsOf lists a definition's top-level fields. It stops at most+1, so that a caller can tell that there are too many.
func fieldsOf(definition jsondoc.Value, most int) []Field {
	var room [8]Field
	fields := room[:0]
	for key, member := range definition.Members() {
		fields = append(fields, Field{key.Text(), slices.Clip(member)})
		if len(fields) > most {
			break
		}
	}
	return slices.Clone(fields)
}

// Get is the value of a top-level key, or nil.
func (t *Tool) Get(key string) jsondoc.Value { return get(t.Fields, key) }

func get(fields []Field, key string) []byte {
	for i := range fields {
		if fields[i].Key == key {
			return fields[i].Value
		}
	}
	return nil
}
