package jsondoc

import (
	"bytes"
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Encode writes a Go value as encoding/json does, on one line and with no line break. It leaves < and & as
// they are, and escapes what a terminal would obey. A value that cannot be encoded is a bug, so it panics.
func Encode(v any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return text.SafeJSON(bytes.TrimSuffix(out.Bytes(), []byte("\n")))
}

// EncodeFile is [Encode], indented and with a final line break.
func EncodeFile(v any) []byte { return append(Indent(Encode(v)), '\n') }

// EncodeFileWithin is [EncodeFile], but leaves the JSON on one line if indenting could take it past a size.
// It counts first, since indenting makes deeply nested values a hundred times larger.
func EncodeFileWithin(v any, size int) []byte {
	line := append(Encode(v), '\n')
	decoder := jsontext.NewDecoder(bytes.NewBuffer(line), anyText...)
	for size -= len(line); size >= 0; size -= 1 + len(indent)*decoder.StackDepth() {
		if _, err := decoder.ReadToken(); err != nil {
			return append(Indent(line), '\n')
		}
	}
	return line
}

const indent = "  "

// AppendFileWithList appends [EncodeFile] of an object whose last member is a long list, which v leaves empty.
// appendItem writes each of its n items as JSON. Taking one at a time spares several copies of the whole file.
func AppendFileWithList(out []byte, v any, n int, appendItem func(out []byte, i int) []byte) []byte {
	const itemIndent, end = indent + indent, "]\n}\n"
	out = append(out, EncodeFile(v)...)
	if n == 0 {
		return out
	}
	out = out[:len(out)-len(end)]
	var item []byte
	for i := range n {
		item = appendItem(item[:0], i)
		out = append(AppendComma(out), "\n"+itemIndent...)
		out = reformat(out, text.SafeJSON(item), jsontext.WithIndent(indent), jsontext.WithIndentPrefix(itemIndent))
	}
	return append(out, "\n"+indent+end...)
}

// Indent lays out JSON with one value to a line. What is not JSON is returned as it is.
func Indent(value []byte) []byte { return reformat(nil, value, jsontext.WithIndent(indent)) }

// Compact takes the white space out of JSON. What is not JSON is returned as it is.
func Compact(value []byte) []byte { return reformat(nil, value) }

// reformat appends a value, and changes nothing but its white space.
func reformat(out, value []byte, layout ...jsontext.Options) []byte {
	options := append([]jsontext.Options{jsontext.PreserveRawStrings(true)}, anyText...)
	out, _ = jsontext.AppendFormat(out, value, append(options, layout...)...) // what is not JSON is appended as it is
	return out
}

// anyText lets through whatever a [Stream] does.
var anyText = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Valid reports whether data is one JSON value. As in a [Stream], keys may repeat, and text may be broken.
func Valid(data []byte) bool { return jsontext.Value(data).IsValid(anyText...) }

// AppendCompact writes a value in a form that does not depend on its file's spaces or escapes. Keys keep their order.
func AppendCompact(out []byte, v Value) []byte {
	if !v.IsObject() && !v.IsArray() && bytes.IndexByte(v, '\\') < 0 {
		return append(out, v...)
	}
	out, _ = jsontext.AppendFormat(out, v, jsontext.AllowDuplicateNames(true))
	return out
}

// Quote makes a JSON string. A byte that is not UTF-8 becomes U+FFFD.
func Quote(s string) Value { return AppendQuote(nil, s) }

// AppendQuote appends the result of [Quote].
func AppendQuote(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, s)
	return out
}

// AppendKey starts a member of the object that out ends in.
func AppendKey(out []byte, key string) []byte {
	return append(AppendQuote(AppendComma(out), key), ':')
}

// AppendComma starts an item of the array that out ends in. The first needs no comma.
func AppendComma(out []byte) []byte {
	if n := len(out); n == 0 || out[n-1] == '{' || out[n-1] == '[' {
		return out
	}
	return append(out, ',')
}
