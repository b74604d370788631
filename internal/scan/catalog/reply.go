package catalog

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// The revisions of MCP that differ in what a list of tools must be. An earlier one is read as the first.
const (
	SessionRevision   = "2025-11-25"
	StatelessRevision = "2026-07-28"
)

// A Breach is a place where a captured reply is not what its revision of MCP demands.
type Breach struct {
	// Path is like tools.3.description, and is empty for the whole result.
	Path string
	// Problem follows the path in a sentence.
	Problem string
	Line    int
}

// mostBreaches bounds those that one list keeps.
const mostBreaches = 20

// A shape is what a JSON value must be. Members that it does not name may be anything.
type shape struct {
	kind     jsondoc.Kind
	members  map[string]*shape
	required []string
	// items is the shape of each item of an array.
	items *shape
	// choices are the only texts allowed, if there are any. isCount asks for a whole number that is not negative.
	choices []string
	isCount bool
}

type members = map[string]*shape

var (
	aText     = &shape{kind: jsondoc.StringKind}
	aBoolean  = &shape{kind: jsondoc.BooleanKind}
	anyObject = &shape{kind: jsondoc.ObjectKind}
)

func objectOf(m members, required ...string) *shape {
	return &shape{kind: jsondoc.ObjectKind, members: m, required: required}
}
func listOf(item *shape) *shape      { return &shape{kind: jsondoc.ArrayKind, items: item} }
func oneOf(choices ...string) *shape { return &shape{kind: jsondoc.StringKind, choices: choices} }

var icons = listOf(objectOf(members{"src": aText, "mimeType": aText, "sizes": listOf(aText), "theme": oneOf("dark", "light")}, "src"))

// toolOf leaves the inside of the two schemas to [merge.Faults], which knows what each host does about them.
func toolOf(more members) *shape {
	hints := members{
		"title": aText, "readOnlyHint": aBoolean, "destructiveHint": aBoolean, "idempotentHint": aBoolean, "openWorldHint": aBoolean,
	}
	all := members{
		"name": aText, "title": aText, "description": aText, "icons": icons, "_meta": anyObject,
		"annotations": objectOf(hints), "outputSchema": objectOf(members{"$schema": aText}),
	}
	maps.Copy(all, more)
	return objectOf(all, "name")
}

// The result of tools/list, in each revision.
var (
	sessionList = objectOf(members{
		"tools":      listOf(toolOf(members{"execution": objectOf(members{"taskSupport": oneOf("forbidden", "optional", "required")})})),
		"nextCursor": aText, "_meta": anyObject,
	}, "tools")

	statelessList = objectOf(members{
		"tools": listOf(toolOf(nil)), "nextCursor": aText, "resultType": aText,
		"ttlMs": {kind: jsondoc.NumberKind, isCount: true}, "cacheScope": oneOf("private", "public"),
		"_meta": objectOf(members{"io.modelcontextprotocol/serverInfo": objectOf(members{
			"name": aText, "version": aText, "title": aText, "description": aText, "websiteUrl": aText, "icons": icons,
		}, "name", "version")}),
	}, "tools", "resultType", "ttlMs", "cacheScope")
)

// checkReply holds one page, as it came over the wire, to its revision. stated is empty if the capture does not say which.
func (p *parser) checkReply(list *toolList, result value, stated string) {
	want := sessionList
	list.Revision = SessionRevision
	if stated >= StatelessRevision || stated == "" && result.Get("resultType") != nil {
		want, list.Revision = statelessList, StatelessRevision
	}
	want.check(result, nil, func(at value, path []string, problem string) {
		if len(list.Breaches) < mostBreaches {
			list.Breaches = append(list.Breaches, Breach{strings.Join(path, "."), problem, p.Line(at)})
		}
	})
}

var kindNouns = map[jsondoc.Kind]string{
	jsondoc.StringKind: "text", jsondoc.BooleanKind: "true or false", jsondoc.NumberKind: "a number",
	jsondoc.ObjectKind: "an object", jsondoc.ArrayKind: "a list", jsondoc.NullKind: "null",
}

func (s *shape) check(v value, path []string, breach func(at value, path []string, problem string)) {
	switch {
	case v.Kind() != s.kind:
		breach(v, path, "is "+kindNouns[v.Kind()]+", and must be "+kindNouns[s.kind])
	case s.choices != nil && !slices.Contains(s.choices, v.Text()):
		breach(v, path, "must be one of "+text.List(s.choices))
	case s.isCount && !isCount(v):
		breach(v, path, "must be a whole number, and not negative")
	case s.items != nil:
		i := 0
		for item := range v.Items() {
			s.items.check(item, append(path, strconv.Itoa(i)), breach)
			i++
		}
	case s.members != nil:
		missing := slices.Clone(s.required)
		for quoted, member := range v.Members() {
			key := quoted.Text()
			missing = slices.DeleteFunc(missing, func(required string) bool { return required == key })
			if inner := s.members[key]; inner != nil {
				inner.check(member, append(path, key), breach)
			}
		}
		if len(missing) > 0 {
			breach(v, path, "needs "+text.List(missing))
		}
	}
}

func isCount(v value) bool {
	n, err := strconv.ParseFloat(string(v), 64)
	return err == nil && n >= 0 && n == math.Trunc(n)
}
