package openapi

import (
	"bytes"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A schema's level takes two of JSON's, and an example may take as many again,
// which together stays within catalog.MaxDepth.
const maxSchemaDepth = 30

// A detail says which of a schema's plain keywords are written.
type detail int

const (
	whole     detail = iota
	short            // all but long ones, such as a list of every time zone
	typesOnly        // for a tool with a very large number of arguments
)

const maxShortKeyword = 2000

// A schemaWriter expands schemas in place, and gives up as soon as it passes
// its limit, so a heavily shared schema costs no more than the limit does.
//
// What it cannot write whole accepts more values than the document's schema, and never fewer.
type schemaWriter struct {
	reader *reader
	limit  int
	detail detail

	out  []byte
	open []*jsondoc.Tree
	cut  bool
	over bool
	// loosened counts the rules that were left out.
	loosened int
	// asking is set inside "if" and "not", where "required" only tests whether a property is there.
	asking bool
}

// input writes a tool's input schema to a depth, and reports whether it fits.
func (w *schemaWriter) input(args []argument, depth int, d detail) bool {
	w.detail, w.cut, w.over = d, false, false
	w.out = append(w.out[:0], `{"type":"object","properties":{`...)
	for i := 0; i < len(args) && w.fits(len(args[i].name)); i++ {
		w.out = jsondoc.AppendKey(w.out, args[i].name)
		w.schema(args[i].schema, depth, nil)
	}
	w.out = append(w.out, '}')
	if !w.over && slices.ContainsFunc(args, func(a argument) bool { return a.required }) {
		w.out = append(w.out, `,"required":[`...)
		for _, arg := range args {
			if arg.required {
				w.out = jsondoc.AppendQuote(jsondoc.AppendComma(w.out), arg.name)
			}
		}
		w.out = append(w.out, ']')
	}
	if d == typesOnly {
		w.out = append(w.out, `,"$comment":"cut"`...)
	}
	w.out = append(w.out, '}')
	return w.reader.spend(len(w.out)/8) && w.fits(0) // the buffer is reused, so it costs only time
}

func (w *schemaWriter) fits(more int) bool {
	w.over = w.over || len(w.out)+more > w.limit
	return !w.over
}

// schema writes s. around lists the schemas that hold it and describe the same value, as one with allOf does.
func (w *schemaWriter) schema(s *schema, depth int, around []*schema) {
	w.out = append(w.out, '{')
	comment, hasItems := "", false
	for _, k := range s.keywords {
		switch {
		case w.detail == typesOnly && k.name != "type":
		case w.detail != whole && len(k.value) > maxShortKeyword:
			comment = "cut"
		case !w.fits(len(k.value)):
		case k.name == "required" && !w.asking:
			w.required(k.value, s, around)
		default:
			w.out = append(append(append(append(jsondoc.AppendComma(w.out), '"'), k.name...), `":`...), k.value...)
		}
	}
	switch {
	case len(s.nested) == 0 && s.also == nil || w.detail == typesOnly:
	case slices.Contains(w.open, s.origin):
		comment = "recursive"
	case depth == 1:
		comment, w.cut = "cut", true
	default:
		w.open = append(w.open, s.origin)
		w.allNested(s, depth-1, around)
		w.open = w.open[:len(w.open)-1]
		hasItems = s.member("items") != nil && s.member("items").Kind() != jsondoc.ArrayKind || s.limitsUnevaluatedItems()
	}
	// Providers refuse an array without items. An empty schema there accepts the same values.
	if !hasItems && bytes.Contains(s.find("type"), []byte(`"array"`)) && !slices.ContainsFunc(around, (*schema).limitsUnevaluatedItems) {
		w.out = append(jsondoc.AppendKey(w.out, "items"), "{}"...)
	}
	if comment != "" {
		w.out = jsondoc.AppendQuote(jsondoc.AppendKey(w.out, "$comment"), comment)
	}
	if comment != "" || s.partial {
		w.loosened++
	}
	w.out = append(w.out, '}')
}

// required leaves out the read-only properties, which a request does not have.
func (w *schemaWriter) required(names jsondoc.Value, s *schema, around []*schema) {
	w.out = append(jsondoc.AppendKey(w.out, "required"), '[')
	for item := range names.Items() {
		isReadOnlyIn := func(s *schema) bool { return w.reader.readOnlyNames(s, maxSchemaDepth)[item.Text()] }
		switch {
		case isReadOnlyIn(s):
		case slices.ContainsFunc(around, isReadOnlyIn):
			w.loosened++ // the name may be all that tells one choice from another
		default:
			w.out = append(jsondoc.AppendComma(w.out), item...)
		}
	}
	w.out = append(w.out, ']')
}

// allNested writes the keywords that hold schemas. Some of them refuse a value because a schema
// accepts it, so a loosened schema there would refuse valid input. Those are loosened in turn.
func (w *schemaWriter) allNested(s *schema, depth int, around []*schema) {
	partsLoosened := false
	if s.also != nil || slices.ContainsFunc(s.nested, describesTheSameValue) {
		around = append(slices.Clip(around), s)
	}
	if s.also != nil {
		before := w.loosened
		w.out = append(jsondoc.AppendKey(w.out, "allOf"), '[')
		for _, part := range w.reader.allOf(s) {
			if w.fits(0) {
				w.out = jsondoc.AppendComma(w.out)
				w.schema(part, depth, around)
			}
		}
		w.out, partsLoosened = append(w.out, ']'), w.loosened > before
	}
	var unevaluated []*jsondoc.Tree
	for _, m := range s.nested {
		if m.Key() == "allOf" && s.also != nil {
			continue
		}
		if strings.HasPrefix(m.Key(), "unevaluated") {
			unevaluated = append(unevaluated, m)
			continue
		}
		start, before := len(w.out), w.loosened
		if describesTheSameValue(m) {
			w.nested(m, depth, around)
		} else {
			asking := w.asking
			w.asking = asking || m.Key() == "if" || m.Key() == "not"
			w.nested(m, depth, nil)
			w.asking = asking
		}
		if w.loosened == before {
			continue
		}
		partsLoosened = partsLoosened || describesTheSameValue(m) || m.Key() == "if" || m.Key() == "contains"
		switch {
		case m.Key() == "oneOf" && s.member("anyOf") == nil:
			copy(w.out[start+bytes.IndexByte(w.out[start:], '"'):], `"anyOf"`)
		case m.Key() == "oneOf", m.Key() == "not", m.Key() == "if", m.Key() == "contains" && s.find("maxContains") != nil:
			w.out = w.out[:start]
		}
	}
	for _, m := range unevaluated {
		if !partsLoosened {
			w.nested(m, depth, nil)
		}
	}
}

// describesTheSameValue leaves out if and not, whose schemas are questions about the value.
func describesTheSameValue(m *jsondoc.Tree) bool {
	return slices.Contains([]string{"allOf", "anyOf", "oneOf", "then", "else", "dependentSchemas"}, m.Key())
}

func (w *schemaWriter) nested(m *jsondoc.Tree, depth int, around []*schema) {
	key, form := m.Key(), tool.KeywordOf(m.Key()).Form
	if form == tool.OneSchema || form == tool.SchemaOrList && m.Kind() != jsondoc.ArrayKind {
		w.out = jsondoc.AppendKey(w.out, key)
		w.subschema(m, depth, around)
		return
	}
	if key == "items" {
		key = "prefixItems"
	}
	json := m.JSON()
	opening, closing := json[0], json[len(json)-1]
	w.out = append(jsondoc.AppendKey(w.out, key), opening)
	for _, part := range m.Parts() {
		if !w.fits(len(part.Key())) {
			break
		}
		if m.IsObject() {
			w.out = jsondoc.AppendKey(w.out, part.Key())
		} else {
			w.out = jsondoc.AppendComma(w.out)
		}
		w.subschema(part, depth, around)
	}
	w.out = append(w.out, closing)
}

func (w *schemaWriter) subschema(v *jsondoc.Tree, depth int, around []*schema) {
	if v.Kind() == jsondoc.BooleanKind {
		w.out = append(w.out, v.JSON()...)
	} else if w.fits(0) {
		w.schema(w.reader.schema(v), depth, around)
	}
}
