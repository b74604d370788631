package openapi

import "slices"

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
type schemaWriter struct {
	reader *reader
	limit  int
	detail detail

	out  []byte
	open []*value
	cut  bool
	over bool
}

// input writes a tool's input schema to a depth, and reports whether it fits.
func (w *schemaWriter) input(args []argument, depth int, d detail) bool {
	w.detail, w.cut, w.over = d, false, false
	w.out = append(w.out[:0], `{"type":"object","properties":{`...)
	for i := 0; i < len(args) && w.fits(len(args[i].name)); i++ {
		w.out = appendKey(w.out, args[i].name)
		w.schema(args[i].schema, depth)
	}
	w.out = append(w.out, '}')
	if !w.over && slices.ContainsFunc(args, func(a argument) bool { return a.required }) {
		w.out = append(w.out, `,"required":[`...)
		for _, arg := range args {
			if arg.required {
				w.out = appendQuoted(appendComma(w.out), arg.name)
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

func (w *schemaWriter) schema(s *schema, depth int) {
	w.out = append(w.out, '{')
	comment := ""
	for _, k := range s.keywords {
		switch {
		case w.detail == typesOnly && k.name != "type":
		case w.detail != whole && len(k.value) > maxShortKeyword:
			comment = "cut"
		case w.fits(len(k.value)):
			w.out = append(append(append(append(appendComma(w.out), '"'), k.name...), `":`...), k.value...)
		}
	}
	switch {
	case len(s.nested) == 0 || w.detail == typesOnly:
	case slices.Contains(w.open, s.origin):
		comment = "recursive"
	case depth == 1:
		comment, w.cut = "cut", true
	default:
		w.open = append(w.open, s.origin)
		for _, m := range s.nested {
			w.nested(m, depth-1)
		}
		w.open = w.open[:len(w.open)-1]
	}
	if comment != "" {
		w.out = appendQuoted(appendKey(w.out, "$comment"), comment)
	}
	w.out = append(w.out, '}')
}

func (w *schemaWriter) nested(m *value, depth int) {
	w.out = appendKey(w.out, m.key)
	if kinds, _ := kindsOf(m.key); len(kinds) > 1 {
		w.subschema(m, depth)
		return
	}
	w.out = append(w.out, m.raw[0])
	parts := m.parts(m.kind())
	for i := 0; i < len(parts) && w.fits(len(parts[i].key)); i++ {
		if m.isObject() {
			w.out = appendKey(w.out, parts[i].key)
		} else {
			w.out = appendComma(w.out)
		}
		w.subschema(&parts[i], depth)
	}
	w.out = append(w.out, m.raw[len(m.raw)-1])
}

func (w *schemaWriter) subschema(v *value, depth int) {
	if kind := v.kind(); kind == 't' || kind == 'f' {
		w.out = append(w.out, v.raw...)
	} else if w.fits(0) {
		w.schema(w.reader.schema(v), depth)
	}
}
