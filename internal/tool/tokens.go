package tool

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// modelKeys are the keys of a definition that a host sends to the model, beside the name.
var modelKeys = []string{"description", "inputSchema", "outputSchema", "annotations"}

// countTokens is a quarter, rounded up, of the bytes of one canonical JSON object
// with the model's keys. A null one is left out.
func (t *Tool) countTokens() int {
	size := len("{")
	for _, key := range modelKeys {
		if value := t.Get(key); value != nil && !value.Is('n') {
			size += len(`"":,`) + len(key) + len(value) // the last comma stands for the closing brace
		}
	}
	return (size + 3) / 4
}

// ForModel is what a model gets of a valid definition, under the host's name for the tool.
func ForModel(definition jsondoc.Value, name string) []byte {
	fields := []Field{{"name", jsondoc.Quote(name)}}
	for key, member := range definition.Members() {
		if slices.Contains(modelKeys, key.Text()) {
			fields = append(fields, Field{key.Text(), member})
		}
	}
	return object(fields)
}
