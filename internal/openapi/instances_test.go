package openapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func decoded(text string) any { return testkit.Must(jsonschema.UnmarshalJSON(strings.NewReader(text))) }

// compiled fails unless the schema is valid JSON Schema 2020-12.
func compiled(t *testing.T, schema string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	testkit.Must(0, compiler.AddResource("urn:tool", decoded(schema)))
	s, err := compiler.Compile("urn:tool")
	if err != nil {
		t.Fatalf("%s: %v", schema, err)
	}
	return s
}

// judge takes instances that start with + if the schema must accept them, and with - if it must not.
func judge(t *testing.T, schema string, instances ...string) {
	t.Helper()
	s := compiled(t, schema)
	for _, instance := range instances {
		if err := s.Validate(decoded(instance[1:])); (err == nil) != (instance[0] == '+') {
			t.Errorf("%s against %s: %v", instance, schema, err)
		}
	}
}

func TestToolsAcceptWhatTheirDocumentsDo(t *testing.T) {
	for _, c := range []struct {
		file      string
		operation int
		note      string
		instances []string
	}{
		{"ref-siblings-30", 0, "json/schema, required and properties are ignored, because they are beside a $ref", []string{
			`+{"body": {"name": "a"}}`, `+{"body": {"name": "a", "tag": 1}}`, `-{"body": {"tag": "a"}}`, `-{"body": {"name": 1}}`}},
		{"ref-siblings-31", 0, "", []string{
			`+{"body": {"name": "a", "tag": "b"}}`, `-{"body": {"name": "a"}}`, `-{"body": {"tag": "a"}}`, `-{"body": {"name": 1, "tag": "b"}}`}},
		{"readonly", 0, "nullable is ignored", []string{
			`+{"body": {"name": "a"}}`, `-{"body": {"id": 1}}`, `-{"body": {"name": "a", "n": 0}}`,
			`+{"body": {"name": "a", "n": 5}}`, `-{"body": {"name": "a", "r2": null}}`}},
		{"recursive-oneof", 0, "", []string{
			`+{"body": {"child": {"kind": "leaf"}}}`, `+{"body": {"child": {"kind": "node", "child": {"kind": "leaf"}}}}`,
			`-{"body": {"child": 1}}`}},
		{"v32", 2, "", []string{`+{"body": {"name": "a"}}`, `-{"body": {"name": 1}}`}},
		{"swagger", 0, "", []string{`+{"id": 1, "Authorization": "a"}`, `-{"id": 1}`}},
		{"swagger", 1, "", []string{`+{"body": ["a", 1]}`, `-{"body": [1, "a"]}`}},
		{"misc", 0, "", []string{`+{"id": 1, "x-trace": 1, "X-Trace": 1}`}},
		{"misc", 1, "At #/paths/~1b~1{id}/get/parameters/1, required and name are ignored", []string{
			`+{"id": 1}`, `-{"id": 1, "limit": "a"}`, `-{"id": 1, "never": 1}`, `-{"id": 1, "never2": 1}`,
			`+{"id": 1, "tight": 10}`, `-{"id": 1, "tight": 11}`}},
		{"misc", 3, "", []string{`+{"body": {}}`, `-{"body": "<xml/>"}`}},
		{"invalid-2020", 0, `parameters/0/type, "int" is not valid`, []string{`+{"a": 1, "body": {"x": ""}}`, `-{"body": {}}`}},
		{"invalid-2020", 0, "required, a name is listed twice", nil},
		{"invalid-2020", 0, "x/minLength, -1 is not valid", nil},
	} {
		t.Run(c.file, func(t *testing.T) {
			spec := readFrom(os.DirFS("testdata/cases"), c.file+".yaml")
			judge(t, string(spec.Operations[c.operation].inputSchema), c.instances...)
			wantNote(t, first(spec, ByID), c.note)
		})
	}
}

func TestBodiesAcceptWhatTheirSchemasDo(t *testing.T) {
	const shared = `
Stored: {properties: {id: {allOf: [{$ref: '#/ID'}]}}}
ID: {type: integer, readOnly: true}
Needs: {required: [id, name]}
Closed: {properties: {a: {}}, additionalProperties: false}`
	for schema, instances := range map[string][]string{
		"{allOf: [{$ref: '#/Stored'}, {$ref: '#/Needs'}]}": {`+{"name": 1}`, `-{"id": 1}`},
		"{$ref: '#/Stored', required: [id, name]}":         {`+{"name": 1}`, `-{}`},
		"{$ref: '#/Stored', properties: {inner: {$ref: '#/Needs'}}}": {
			`+{"inner": {"id": 1, "name": 1}}`, `-{"inner": {"name": 1}}`,
		},
		"{$ref: '#/Stored', oneOf: [{required: [id]}, {required: [name]}]}":         {`+{"name": 1}`},
		"{$ref: '#/Closed', properties: {b: {}}}":                                   {`+{"a": 1}`, `-{"b": 1}`},
		"{$ref: '#/Stored', unevaluatedProperties: false}":                          {`+{"id": 1}`, `-{"b": 1}`},
		"{oneOf: [{$ref: missing.yaml}, {type: string}]}":                           {`+"a"`},
		"{not: {$ref: '#/Stored', required: [id]}}":                                 {`+{}`, `-{"id": 1}`},
		"{not: {type: int}}":                                                        {`+"a"`},
		"{type: [string, null, string], allOf: [], multipleOf: 0, maxItems: 1.5}":   {`+null`, `-1`},
		"{required: [200], dependentRequired: {a: b}, properties: {a: string}}":     {`+{"200": 1, "a": 1}`, `-{}`},
		"{oneOf: [{type: integer}, {minimum: 0}], properties: {a: {required: no}}}": {`+-1`, `-1`},
	} {
		judge(t, bodyOf(read(withBody(schema)+shared)), instances...)
	}
}

// The validator follows $refs itself, so it is a second reading of the same document.
func TestAnExpandedSchemaNeverRefusesValidInput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var schema func(depth int, refs []string) map[string]any
	schema = func(depth int, refs []string) map[string]any {
		s := map[string]any{}
		for range 1 + random.IntN(2) {
			same := func() any { return schema(depth-1, refs) }
			inner := func() any { return schema(depth-1, []string{"A", "B", "C"}) }
			switch n := random.IntN(4 + 9*min(depth, 1)); {
			case n < 2 && len(refs) > 0:
				s["$ref"] = "#/$defs/" + refs[random.IntN(len(refs))]
			case n < 3:
				s["type"] = []string{"object", "integer", "array"}[random.IntN(3)]
			case n == 3:
				s["required"] = []string{"ab"[random.IntN(2):][:1]}
			case n < 7:
				s[[]string{"allOf", "anyOf", "oneOf"}[n-4]] = []any{same(), same()}
			case n == 7:
				s["not"] = same()
			case n == 8:
				s["if"], s["then"] = same(), same()
			case n == 9:
				s["contains"], s["maxContains"] = inner(), 1
			case n == 10:
				s["unevaluatedProperties"] = false
			default:
				s["properties"] = map[string]any{"ab"[n-11:][:1]: inner()}
			}
		}
		return s
	}
	var instance func(depth int) any
	instance = func(depth int) any {
		switch n := random.IntN(1 + 5*min(depth, 1)); n {
		case 0:
			return 1
		case 1:
			return []any{instance(depth - 1), instance(depth - 1)}
		default:
			return map[string]any{"ab"[n%2:][:1]: instance(depth - 1), "ab"[n/4:][:1]: instance(depth - 1)}
		}
	}
	accepted, refused := 0, 0
	for range 400 {
		defs := testkit.Must(json.Marshal(map[string]any{"A": schema(2, []string{"B", "C"}), "B": schema(2, []string{"C"}), "C": schema(2, nil)}))
		body := bodyOf(read(withBody("{$ref: '#/$defs/A'}") + "$defs: " + string(defs)))
		original, expanded := compiled(t, fmt.Sprintf(`{"$ref": "#/$defs/A", "$defs": %s}`, defs)), compiled(t, body)
		isExact := !strings.Contains(string(defs), `"properties"`) && !strings.Contains(string(defs), `"contains"`) // so it has no recursion
		for range 30 {
			value := instance(3)
			was, is := original.Validate(value) == nil, expanded.Validate(value) == nil
			if was && !is || isExact && was != is {
				t.Fatalf("%v is valid: %v by %s\nand %v by %s", value, was, defs, is, body)
			}
			if is {
				accepted++
			} else {
				refused++
			}
		}
	}
	testkit.Equal(t, "both results are common", min(accepted, refused) > 2000, true)
}

func TestNoSecretOfAnAddressIsKept(t *testing.T) {
	for servers, want := range map[string]string{
		`servers: [{url: "https://u:SECRET@h.example/v1?key=SECRET"}]`:                               "https://h.example/v1",
		`servers: [{url: "https://u:SEC/R?ET@h.example/v1#SECRET"}]`:                                 "https://h.example/v1",
		`servers: [{url: "//SECRET@x@h.example"}]`:                                                   "//h.example",
		`servers: [{url: "u:SECRET@h.example/v1"}]`:                                                  "h.example/v1",
		`servers: [{url: "?key=SECRET//"}]`:                                                          "/",
		`servers: [{url: "https://{who}@h.example:{port}/", variables: {who: {default: u:SECRET}}}]`: "https://h.example:{port}/",
		"host: u:SECRET@h.example\nbasePath: /v1?key=SECRET":                                         "https://h.example/v1",
		`servers: [{url: "http://[::1]:80/@user"}]`:                                                  "http://[::1]:80/@user",
	} {
		p := first(read(withBody(`{$ref: "https://u:SEC%RET@h.example/a?k=SECRET#/A"}`)+servers), ByID)
		testkit.Equal(t, servers, p.Tools[0].URL, want)
		notes := strings.Join(p.Notes(9), "\n")
		testkit.Equal(t, servers+": a note", strings.Contains(notes, "may be secret"), strings.Contains(servers, "SEC"))
		if all := notes + string(p.Catalog()) + string(p.State().File()); strings.Contains(all, "SEC") {
			t.Error(all)
		}
	}
}

func TestOnlyWhatIsKnownToBeHarmlessIsKeptOfAnAddress(t *testing.T) {
	const (
		region = `region: {default: eu-west-1}`
		tier   = `tier: {default: test, enum: [test, live]}`
	)
	for _, tt := range []struct{ url, variables, want string }{
		{"https://h.example/api/public-services/v1beta2/2010-04-01/UserService/3.0/", "", ""},
		{"https://books.example/books/opensesame/otter/v1", "", "https://books.example/books/{hidden}/{hidden}/v1"},
		{"https://{region}.h.example/{tier}/{id}", region + "," + tier, "https://eu-west-1.h.example/test/{id}"},
		{"https://h.example/bot1234567:AAHdqTcvCH1v/v1", "", "https://h.example/{hidden}/v1"},
		{"https://h.example/v3/9aa3d95b3bc440fa88ea12eaa4456161", "", "https://h.example/v3/{hidden}"},
		{"https://h.example/token/opensesame", "", "https://h.example/{hidden}/{hidden}"},
		{"https://h.example/lem/v4", "", ""},
		{"https://h.example/pass/abc", "", "https://h.example/pass/{hidden}"},
		{"/api/sk-live-abc", "", "/api/{hidden}"},
		{"https://{account}.h.example/{apiKey}", "account: {default: opensesame}, apiKey: {default: abc, enum: [abc]}",
			"https://{account}.h.example/{apiKey}"},
		{"{url}/v1", "url: {default: 'https://h.example/T0K3N99Z'}", "https://h.example/{hidden}/v1"},
	} {
		p := first(read(withBody("{}")+"servers: [{url: '"+tt.url+"', variables: {"+tt.variables+"}}]"), ByID)
		testkit.Equal(t, tt.url, p.Tools[0].URL, cmp.Or(tt.want, tt.url))
		notes := strings.Join(p.Notes(9), "\n")
		testkit.Equal(t, tt.url+": a note", strings.Contains(notes, "may be secret"), tt.want != "" && !strings.Contains(tt.url, "region"))
	}
}

func TestAnAddressKeepsTheWordsThatTheCatalogHasAnyway(t *testing.T) {
	spec := read("{openapi: 3.1.0, info: {title: Pet Shop}, servers: [{url: /pets/order-lines/otter}], paths: {/orderLine: {get: {}}}}")
	testkit.Equal(t, "the address", spec.Operations[0].URL, "/pets/order-lines/{hidden}")
}
