package openapi

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A schema is a Schema Object with its $ref followed, put into JSON Schema
// 2020-12. It is made once, however many tools use it.
type schema struct {
	// origin is the object that the $refs end at. Meeting it inside itself is recursion.
	origin   *value
	keywords []keyword
	// nested holds the members that have schemas in them, such as properties.
	nested []*value
}

// A keyword has its value as compact JSON.
type keyword struct {
	name  string
	value []byte
}

func (s *schema) with(k keyword) *schema {
	others := slices.DeleteFunc(slices.Clone(s.keywords), func(old keyword) bool { return old.name == k.name })
	return &schema{s.origin, append(others, k), s.nested}
}

// kindsOf gives the JSON kinds that a keyword's value may have, and whether it
// holds schemas. Keywords that tell a caller nothing, such as xml, have none.
func kindsOf(keyword string) (kinds string, nests bool) {
	switch keyword {
	case "properties", "patternProperties", "dependentSchemas":
		return "{", true
	case "allOf", "anyOf", "oneOf", "prefixItems":
		return "[", true
	case "items", "additionalProperties", "unevaluatedProperties", "unevaluatedItems", "propertyNames", "contains", "not", "if", "then", "else":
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

var anything = new(schema)

func (r *reader) schema(v *value) *schema {
	if !v.isObject() {
		return anything
	}
	if d := v.details(); d.schema != nil {
		return d.schema
	}
	all, _ := r.resolve(v)
	s := anything
	for _, layer := range slices.Backward(all) {
		if layer.more.schema == nil {
			layer.more.schema = r.extend(s, layer)
		}
		s = layer.more.schema
	}
	return s
}

// extend lays an object's own keywords over those that its $ref leads to.
func (r *reader) extend(base *schema, v *value) *schema {
	members := v.members()
	if base != anything && len(members) == 1 {
		return base
	}
	s := &schema{origin: base.origin, keywords: make([]keyword, 0, len(members))}
	if base == anything {
		s.origin = v
	}
	for i := range members {
		m := &members[i]
		switch kinds, nests := kindsOf(m.key); {
		case kinds == "0" && m.kind() == '"': // a number in quotes
			if number := jsontext.Value(m.text()); number.Kind() == '0' && number.IsValid() {
				s.keywords = append(s.keywords, modernise(keyword{m.key, number}, v))
			}
		case !slices.Contains([]byte(kinds), byte(m.kind())):
		case nests:
			s.nested = append(s.nested, m)
		case r.spend(len(m.raw)) && fitsACatalog(m):
			s.keywords = append(s.keywords, modernise(keyword{m.key, m.appendTo(nil)}, v))
		}
	}
	for _, k := range base.keywords {
		if !slices.ContainsFunc(s.keywords, func(mine keyword) bool { return mine.name == k.name }) {
			s.keywords = append(s.keywords, k)
		}
	}
	for _, m := range base.nested {
		if !slices.ContainsFunc(s.nested, func(mine *value) bool { return mine.key == m.key }) {
			s.nested = append(s.nested, m)
		}
	}
	r.spend(partCost * (len(base.keywords) + len(base.nested)))
	return s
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
