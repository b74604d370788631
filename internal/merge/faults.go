package merge

import (
	"bytes"
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A Fault is a flaw at a place in a schema.
type Fault struct {
	Flaw Flaw
	// Path is like properties.files.items, and empty for the whole schema.
	Path string
	// OldDraft is set if the input schema names a dialect other than 2020-12.
	OldDraft bool
}

// mostOfAFlaw bounds the faults of one schema that have the same flaw.
const mostOfAFlaw = 9

// Faults lists what hosts or providers refuse in a tool's schemas. They are
// canonical JSON, or nil if the tool has none.
func Faults(input, output jsondoc.Value) []Fault {
	c := schemaChecker{root: input}
	if output != nil && output.Get("type").Text() != "object" {
		c.add(OutputNotObject)
	}
	if output.IsObject() {
		c.addOutputFaults(output)
	}
	switch {
	case input == nil:
		c.add(NoSchema)
	case !input.IsObject():
		c.add(NotObject)
	default:
		c.path, c.names = make([]jsondoc.Value, 0, 4), make([]jsondoc.Value, 0, 12)
		c.schema(input)
	}
	if len(c.faults) > 0 && declaresOldDraft(input) {
		for i := range c.faults {
			c.faults[i].OldDraft = true
		}
	}
	return c.faults
}

// addOutputFaults finds what stops a client that compiles each output schema as it reads the list.
func (c *schemaChecker) addOutputFaults(output jsondoc.Value) {
	inner := schemaChecker{root: output}
	inner.schema(output)
	if inner.count(BrokenRef) > 0 || inner.refersOutside && !bytes.Contains(output, []byte(`"$id"`)) {
		c.add(OutputBrokenRef)
	}
	isFound := func(flaw Flaw) bool { return inner.count(flaw) > 0 }
	if slices.ContainsFunc([]Flaw{Invalid, BadArguments, BadRequired, BareArgument, BooleanArgument}, isFound) {
		c.add(OutputInvalid)
	}
}

// isValidInOldDraft knows the two keywords that took true or false in an early draft which the schema declares.
func (c *schemaChecker) isValidInOldDraft(key string, v jsondoc.Value) bool {
	if !isBoolean(v) || key != "exclusiveMinimum" && key != "exclusiveMaximum" && key != "required" {
		return false
	}
	if c.dialect == "" {
		c.dialect = cmp.Or(c.root.Get("$schema").Text(), "2020-12")
	}
	return strings.Contains(c.dialect, "draft-03") || strings.Contains(c.dialect, "draft-04") && key != "required"
}

func looksAround(pattern string) bool {
	for i := 0; i < len(pattern); i++ {
		opens := func(group string) bool { return strings.HasPrefix(pattern[i:], group) }
		switch {
		case pattern[i] == '\\':
			i++
		case opens("(?="), opens("(?!"), opens("(?<="), opens("(?<!"):
			return true
		}
	}
	return false
}

func declaresOldDraft(input jsondoc.Value) bool {
	if !bytes.Contains(input, []byte("$schema")) { // which is quicker than looking for the key
		return false
	}
	dialect := input.Get("$schema").Text()
	return dialect != "" && !strings.Contains(dialect, "2020-12")
}

type schemaChecker struct {
	root jsondoc.Value
	// path has quoted keys, and the numbers of items.
	path []jsondoc.Value
	// names is a stack of the keys of each "properties" on the path.
	names  []jsondoc.Value
	faults []Fault
	// dialect is read when it is first needed. refersOutside means that a $ref names another document.
	dialect       string
	refersOutside bool
	// tree is made of root when the first $ref is followed.
	tree *jsondoc.Tree
}

func (c *schemaChecker) count(flaw Flaw) (n int) {
	for i := range c.faults {
		if c.faults[i].Flaw == flaw {
			n++
		}
	}
	return n
}

func (c *schemaChecker) add(flaw Flaw, last ...jsondoc.Value) {
	if c.count(flaw) == mostOfAFlaw {
		return
	}
	var parts []string
	for _, part := range slices.Concat(c.path, last) {
		if part.Is('"') {
			parts = append(parts, part.Text())
		} else {
			parts = append(parts, string(part))
		}
	}
	c.faults = append(c.faults, Fault{Flaw: flaw, Path: strings.Join(parts, ".")})
}

func (c *schemaChecker) enter(key jsondoc.Value) { c.path = append(c.path, key) }
func (c *schemaChecker) leave()                  { c.path = c.path[:len(c.path)-1] }

func (c *schemaChecker) schema(v jsondoc.Value) {
	if !v.IsObject() {
		if !isBoolean(v) {
			c.add(Invalid)
		}
		return
	}
	var kind, items, properties, required jsondoc.Value
	top, start := len(c.path) == 0, len(c.names)
	for key, value := range v.Members() {
		keyword := key[1 : len(key)-1] // canonical JSON escapes no letter
		flaw := Invalid
		switch string(keyword) {
		case "type":
			kind = value
			if top {
				continue
			}
		case "items":
			items = value
		case "properties":
			properties = value
			if top {
				flaw = BadArguments
			}
		case "required":
			required = value
			if top && !value.IsArray() {
				flaw = BadRequired
			}
		case "oneOf", "anyOf", "allOf":
			if top {
				c.add(TopUnion, key)
			}
		case "enum", "const", "not":
			if top {
				c.add(TopKeyword, key)
			}
		}
		c.enter(key)
		if !c.keyword(string(keyword), value) {
			c.add(flaw)
		}
		c.leave()
	}
	switch {
	case top && string(kind) != `"object"`:
		c.add(NotObject)
	case top && properties == nil:
		c.add(NoProperties)
	case items == nil && bytes.Contains(kind, []byte(`"array"`)):
		c.add(NoItems)
	}
	if properties.IsObject() && required.First() != nil {
		c.required(required, c.names[start:])
	}
	c.names = c.names[:start]
}

// keyword checks the schemas inside a value, and reports whether JSON Schema allows the value's form.
func (c *schemaChecker) keyword(key string, v jsondoc.Value) bool {
	k := tool.KeywordOf(key)
	switch {
	case k.Role == tool.Retired, c.isValidInOldDraft(key, v):
		return true
	case k.Form == tool.OneSchema, k.Form == tool.SchemaOrList && !v.IsArray():
		c.schema(v) // it records a value that is no schema
		return true
	case !k.Form.Allows(v.Kind()):
		return false
	case key == "enum" && !allItems(v, isTextOrNull):
		c.add(NonTextEnum)
	case key == "$ref" && !c.resolves(v.Text()):
		c.add(BrokenRef)
	case key == "$ref" && !strings.HasPrefix(v.Text(), "#"):
		c.refersOutside = true
	case key == "pattern" && looksAround(v.Text()):
		c.add(Lookaround)
	}
	switch k.Form {
	case tool.Types:
		return isType(v) || v.First() != nil && isSetOf(v, isType)
	case tool.Count:
		return !bytes.ContainsAny(v, "-.")
	case tool.Names:
		return isSetOf(v, isText)
	case tool.SchemasByName:
		c.named(v, key == "properties")
	case tool.SchemaList:
		c.listed(v)
		return v.First() != nil
	case tool.SchemaOrList:
		c.add(ItemList)
		c.listed(v)
	default:
	}
	return true
}

func (c *schemaChecker) named(schemas jsondoc.Value, areProperties bool) {
	areArguments := areProperties && len(c.path) == 1
	for key, inner := range schemas.Members() {
		if areProperties {
			c.names = append(c.names, key)
		}
		c.enter(key)
		if areArguments && !IsArgumentName(string(key[1:len(key)-1])) {
			c.add(ArgumentName)
		}
		switch {
		case !areArguments || inner.IsObject():
			c.schema(inner)
		case isBoolean(inner):
			c.add(BooleanArgument)
		default:
			c.add(BareArgument)
		}
		c.leave()
	}
}

func (c *schemaChecker) listed(schemas jsondoc.Value) {
	var n int64
	for inner := range schemas.Items() {
		c.enter(strconv.AppendInt(nil, n, 10))
		c.schema(inner)
		c.leave()
		n++
	}
}

func (c *schemaChecker) required(names jsondoc.Value, defined []jsondoc.Value) {
	slices.SortFunc(defined, compareValues)
	for name := range names.Items() {
		if _, found := slices.BinarySearchFunc(defined, name, compareValues); !found {
			c.add(UnknownRequired, jsondoc.Value(`"required"`), name)
		}
	}
}

// resolves follows a pointer into the schema. Any other kind of reference passes.
func (c *schemaChecker) resolves(ref string) bool {
	pointer, err := url.PathUnescape(ref)
	if err != nil || !strings.HasPrefix(pointer, "#/") {
		return true
	}
	if c.tree == nil {
		c.tree = jsondoc.NewTree(c.root)
	}
	_, err = c.tree.At(pointer[len("#"):])
	return err == nil
}

func isText(v jsondoc.Value) bool          { return v.Kind() == jsondoc.StringKind }
func isTextOrNull(v jsondoc.Value) bool    { return isText(v) || v.Kind() == jsondoc.NullKind }
func isBoolean(v jsondoc.Value) bool       { return v.Kind() == jsondoc.BooleanKind }
func compareValues(a, b jsondoc.Value) int { return bytes.Compare(a, b) }

func isType(v jsondoc.Value) bool {
	return isText(v) && slices.Contains(tool.SchemaTypes, string(v[1:len(v)-1])) // canonical JSON escapes no letter
}

func allItems(list jsondoc.Value, test func(jsondoc.Value) bool) bool {
	for item := range list.Items() {
		if !test(item) {
			return false
		}
	}
	return true
}

// isSetOf reports whether v is an array whose items all pass a test, and all differ.
func isSetOf(v jsondoc.Value, test func(jsondoc.Value) bool) bool {
	items := make([]jsondoc.Value, 0, 16)
	for item := range v.Items() {
		items = append(items, item)
		if !test(item) {
			return false
		}
	}
	slices.SortFunc(items, compareValues)
	return v.IsArray() && len(slices.CompactFunc(items, func(a, b jsondoc.Value) bool { return bytes.Equal(a, b) })) == len(items)
}
