package openapi

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// kindsOf gives the JSON kinds that a keyword's value may have, and whether it
// holds schemas. Keywords that tell a caller nothing, such as xml, have none.
func kindsOf(keyword string) (kinds string, nests bool) {
	switch keyword {
	case "properties", "patternProperties", "dependentSchemas":
		return "{", true
	case "allOf", "anyOf", "oneOf", "prefixItems":
		return "[", true
	case "items":
		return "{tf[", true // a list is the old way to write prefixItems
	case "additionalProperties", "unevaluatedProperties", "unevaluatedItems", "propertyNames", "contains", "not", "if", "then", "else":
		return "{tf", true
	case "type":
		return `"[`, false
	case "title", "description", "format", "pattern", "contentMediaType", "contentEncoding":
		return `"`, false
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
		"minItems", "maxItems", "minContains", "maxContains", "minProperties", "maxProperties":
		return "0", false
	case "uniqueItems", "readOnly", "writeOnly", "deprecated":
		return "tf", false
	case "required", "enum", "examples":
		return "[", false
	case "dependentRequired":
		return "{", false
	case "const", "default", "example":
		return `{["0tfn`, false
	}
	return "", false
}

// describes reports whether a keyword only tells of a value, and refuses none.
func describes(keyword string) bool {
	switch keyword {
	case "title", "description", "default", "example", "examples", "deprecated", "readOnly", "writeOnly":
		return true
	}
	return false
}

// readKeywords reads an object's keywords, but not its $ref.
func (r *reader) readKeywords(v *value) *schema {
	members := v.members()
	s := &schema{origin: v, keywords: make([]keyword, 0, len(members))}
	for i := range members {
		m := &members[i]
		kinds, nests := kindsOf(m.key)
		kind := m.kind()
		var written []byte
		switch {
		case kinds == "", kind == 'n' && m.key != "const" && m.key != "default" && m.key != "example":
			continue
		case kinds == "0" && kind == '"': // a number in quotes
			if number := jsontext.Value(m.text()); number.Kind() == '0' && number.IsValid() {
				written = bytes.TrimSpace(number)
			}
		case (kind == 't' || kind == 'f') && isOldFlag(m.key, v):
			continue
		case !slices.Contains([]byte(kinds), byte(kind)):
		case nests && kind == '[' && (len(m.items()) == 0 || m.key == "items" && v.get("prefixItems") != nil):
		case nests:
			s.nested = append(s.nested, m)
			continue
		case r.spend(len(m.raw)) && fitsACatalog(m):
			written = m.appendTo(nil)
		}
		if written != nil {
			written = r.valid(m, written)
		}
		if written != nil {
			s.keywords = append(s.keywords, modernise(keyword{m.key, written}, v))
		} else if !describes(m.key) {
			s.partial = true
			r.noteFlaw(m, "%s is not valid in JSON Schema, so it is left out", m.brief())
		}
	}
	return s
}

// isOldFlag reports whether a keyword may be true or false in Swagger or OpenAPI 3.0, though not in JSON Schema.
func isOldFlag(keyword string, in *value) bool {
	return keyword == "exclusiveMinimum" || keyword == "exclusiveMaximum" || keyword == "required" && in.get("in") != nil
}

var types = []string{"array", "boolean", "file", "integer", "null", "number", "object", "string"}

// valid gives a keyword's value as JSON Schema allows it, or nil. Its kind has been checked.
func (r *reader) valid(m *value, written []byte) []byte {
	switch m.key {
	case "type":
		if m.kind() == '"' && slices.Contains(types, m.text()) {
			return written
		} else if len(m.items()) == 0 {
			return nil
		}
		return r.names(m, func(name string) bool { return name != "file" && slices.Contains(types, name) })
	case "required":
		return r.names(m, nil)
	case "dependentRequired":
		out, lists := []byte("{"), m.members()
		for i := range lists {
			names := r.names(&lists[i], nil)
			if names == nil {
				return nil
			}
			out = append(appendKey(out, lists[i].key), names...)
		}
		return append(out, '}')
	case "multipleOf":
		if n, _ := strconv.ParseFloat(string(written), 64); n <= 0 {
			return nil
		}
	case "minLength", "maxLength", "minItems", "maxItems", "minContains", "maxContains", "minProperties", "maxProperties":
		if n, _ := strconv.ParseFloat(string(written), 64); n < 0 || n != math.Trunc(n) {
			return nil
		}
	}
	return written
}

// names writes a list of names with each once, or gives nil if one is not allowed. YAML's [200, null] are meant as names.
func (r *reader) names(list *value, allowed func(string) bool) []byte {
	if list.kind() != '[' {
		return nil
	}
	out, seen := []byte("["), map[string]bool{}
	for item := range jsondoc.Value(list.raw).Items() {
		name := string(item)
		if item[0] == '"' {
			name = item.Text()
		}
		switch {
		case item[0] == '{' || item[0] == '[' || allowed != nil && !allowed(name):
			return nil
		case seen[name]:
			r.noteFlaw(list, "a name is listed twice, which is not valid in JSON Schema, so it is kept once")
		default:
			seen[name], out = true, appendQuoted(appendComma(out), name)
		}
	}
	return append(out, ']')
}

// fitsACatalog keeps out an example or a default that scan would refuse, for its depth or a repeated key.
func fitsACatalog(v *value) bool {
	if !v.file.repeats && bytes.Count(v.raw, []byte("{"))+bytes.Count(v.raw, []byte("[")) <= maxSchemaDepth {
		return true
	}
	_, err := jsondoc.Parse(v.raw, maxSchemaDepth)
	return err == nil
}

// modernise rewrites what Swagger and OpenAPI 3.0 say in a dialect of their own.
func modernise(k keyword, in *value) keyword {
	switch k.name {
	case "type":
		if string(k.value) == `"file"` {
			k.value = []byte(`"string"`)
		}
		if k.value[0] == '"' && string(k.value) != `"null"` && in.get("nullable").isTrue() {
			k.value = slices.Concat([]byte("["), k.value, []byte(`,"null"]`))
		}
	case "minimum":
		if in.get("exclusiveMinimum").isTrue() {
			k.name = "exclusiveMinimum"
		}
	case "maximum":
		if in.get("exclusiveMaximum").isTrue() {
			k.name = "exclusiveMaximum"
		}
	}
	return k
}
