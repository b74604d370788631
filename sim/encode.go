package sim

import (
	"bytes"
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/text"
)

// encode writes one line of JSON.
func encode(v any) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic("sim: a result was changed after Run returned it: " + err.Error())
	}
	return text.SafeJSON(b.Bytes())
}

// indentWithin indents a line of JSON, unless that could take it past a size.
// It counts first, since indenting makes deeply nested values a hundred times larger.
func indentWithin(line []byte, size int) []byte {
	const indent = "  "
	size -= len(line)
	for dec := jsontext.NewDecoder(bytes.NewBuffer(line)); size >= 0; size -= 1 + len(indent)*dec.StackDepth() {
		if _, err := dec.ReadToken(); err != nil {
			var b bytes.Buffer
			_ = json.Indent(&b, line, "", indent) // the line is valid
			return b.Bytes()
		}
	}
	return line
}
