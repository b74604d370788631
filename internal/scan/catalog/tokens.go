package catalog

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// The keys of a definition that count towards its context cost.
var costKeys = [...]string{"description", "inputSchema", "outputSchema", "annotations"}

// Tokens estimates what a tool adds to a prompt: a quarter, rounded up, of the
// bytes of one canonical JSON object with these four keys. Each value is
// canonical JSON already. One that is nil or null is left out.
func Tokens(description, inputSchema, outputSchema, annotations []byte) int {
	size := len("{")
	for i, value := range [...][]byte{description, inputSchema, outputSchema, annotations} {
		if value != nil && string(value) != "null" {
			size += len(`"":,`) + len(costKeys[i]) + len(value) // the last comma stands for the closing brace
		}
	}
	return (size + 3) / 4
}

func (t *Tool) countTokens() int {
	var values [len(costKeys)][]byte
	for i, key := range costKeys {
		if at := t.index(key); at >= 0 {
			values[i], _ = Canonical(t.fields[at].value) // it has passed jsondoc.Parse
		}
	}
	return Tokens(values[0], values[1], values[2], values[3])
}

// Handed is what a model gets of a valid definition: the host's name for the
// tool, and the keys that [Tokens] counts.
func Handed(definition []byte, name string) []byte {
	handed, _ := jsontext.AppendQuote([]byte(`{"name":`), name)
	dec := jsontext.NewDecoder(bytes.NewBuffer(definition))
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() == '"' {
		token, _ := dec.ReadToken()
		key := token.String()
		var value jsontext.Value
		if value, err = dec.ReadValue(); err == nil && slices.Contains(costKeys[:], key) {
			handed = append(append(handed, `,"`+key+`":`...), value...)
		}
	}
	return append(handed, '}')
}
