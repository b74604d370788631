package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/text"
)

// maxFields bounds the memory that one definition's top-level keys can take.
const maxFields = 100

// mcpKeys gives MCP's name for what providers and the Python SDK call otherwise.
var mcpKeys = map[string]string{
	"input_schema": "inputSchema", "parameters": "inputSchema",
	"parametersJsonSchema": "inputSchema", "parameters_json_schema": "inputSchema",
	"output_schema": "outputSchema", "responseJsonSchema": "outputSchema", "response_json_schema": "outputSchema",
	"meta": "_meta", "mime_type": "mimeType", "task_support": "taskSupport",
	"read_only_hint": "readOnlyHint", "destructive_hint": "destructiveHint",
	"idempotent_hint": "idempotentHint", "open_world_hint": "openWorldHint",
}

// Gemini writes a schema's types in capitals.
var lowerTypes = func() *strings.Replacer {
	var pairs []string
	for _, name := range []string{"object", "array", "string", "number", "integer", "boolean", "null"} {
		pairs = append(pairs, `"type":"`+strings.ToUpper(name)+`"`, `"type":"`+name+`"`)
	}
	return strings.NewReplacer(pairs...)
}()

// appendCanonical is [Canonical], but for reading a lone surrogate as U+FFFD.
func appendCanonical(dst, v []byte) ([]byte, error) {
	return jsontext.AppendFormat(dst, v, canonicalOptions...)
}

var canonicalOptions = []jsontext.Options{
	jsontext.CanonicalizeRawInts(true), jsontext.CanonicalizeRawFloats(true),
	jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true),
}

// define puts a tool in MCP's shape and canonical form. scratch is a buffer to reuse.
func (t *document) define(tool value, scratch *[]byte) (Definition, error) {
	var err error
	if *scratch, err = appendCanonical((*scratch)[:0], tool); err != nil {
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
			key := text.Clip(syntax.JSONPointer.LastToken(), 80)
			return Definition{}, t.errorIn(tool, fmt.Sprintf("this tool has the key %q twice in one object, and hosts differ on which they read; keep one", key))
		}
		return Definition{}, t.errorIn(tool, "this tool has no canonical form")
	}
	d := Definition{JSON: bytes.Clone(*scratch)}
	if !d.split() {
		return Definition{}, t.errorIn(tool, fmt.Sprintf("this tool has more than %d keys, which no definition needs", maxFields))
	}
	if slices.ContainsFunc(d.Fields, isForeign) {
		if d.JSON, err = appendCanonical(nil, appendInMCPShape(nil, d.JSON, true)); err != nil {
			return Definition{}, t.errorIn(tool, "this tool spells one key in two ways; keep one")
		}
		d.split()
	}
	var description, outputSchema, annotations value
	for _, f := range d.Fields {
		switch f.Key {
		case "name":
			d.Name = value(f.Value).text()
		case "description":
			description = f.Value
		case "inputSchema":
			d.InputSchema = f.Value
		case "outputSchema":
			outputSchema = f.Value
		case "annotations":
			annotations = f.Value
		}
	}
	d.Description, d.ReadOnly = description.text(), annotations.get("readOnlyHint").is('t')
	d.Tokens, d.SHA256 = Tokens(description, d.InputSchema, outputSchema, annotations), digest(d.JSON)
	return d, nil
}

// split fills the Fields, and reports whether there was room for them.
func (d *Definition) split() bool {
	var room [8]Field
	fields := room[:0]
	for key, member := range value(d.JSON).members() {
		if fields = append(fields, Field{key.text(), member}); len(fields) > maxFields {
			return false
		}
	}
	d.Fields = slices.Clone(fields)
	return true
}

// isForeign reports whether a field is not, or may not be, as MCP writes it.
func isForeign(f Field) bool {
	if hasOwnKeys(f.Key) {
		return bytes.Contains(f.Value, []byte(":null")) || bytes.Contains(f.Value, []byte("_"))
	}
	return value(f.Value).is('n') || mcpKeys[f.Key] != "" || isProviderSetting(f.Key, f.Value)
}

// hasOwnKeys reports whether MCP, and not the tool's author, names the keys inside a field.
func hasOwnKeys(key string) bool { return key == "annotations" || key == "execution" || key == "icons" }

// isProviderSetting reports whether a key says how to send a tool, and not what it is.
func isProviderSetting(key string, v value) bool {
	return key == "strict" || key == "cache_control" || key == "defer_loading" ||
		key == "type" && (v.text() == "function" || v.text() == "custom")
}

// appendInMCPShape drops null members and respells keys, in a tool or in a field with keys of MCP's own.
func appendInMCPShape(dst []byte, v value, isTool bool) []byte {
	switch {
	case v.isArray():
		dst = append(dst, '[')
		for item := range v.items() {
			dst = append(appendInMCPShape(dst, item, false), ',')
		}
		return append(bytes.TrimSuffix(dst, []byte(",")), ']')
	case !v.isObject():
		return append(dst, v...)
	}
	dst = append(dst, '{')
	for quoted, member := range v.members() {
		key := quoted.text()
		if member.is('n') || isTool && isProviderSetting(key, member) {
			continue
		}
		if respelt := mcpKeys[key]; respelt != "" && v.get(respelt) == nil {
			quoted = value(`"` + respelt + `"`)
		}
		dst = append(append(dst, quoted...), ':')
		switch {
		case isTool && hasOwnKeys(key):
			dst = appendInMCPShape(dst, member, false)
		case isTool && key == "parameters":
			dst = append(dst, lowerTypes.Replace(string(member))...)
		default:
			dst = append(dst, member...)
		}
		dst = append(dst, ',')
	}
	return append(bytes.TrimSuffix(dst, []byte(",")), '}')
}
