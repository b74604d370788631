package openapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestURLs(t *testing.T) {
	const servers = "servers: [{url: 'https://{env}.example:{port}/{v}', " +
		"variables: {env: {default: live}, port: {default: 8443}}}, {url: /second}]"
	for text, want := range map[string]string{
		header + "  /a: {get: {servers: []}}\n" + servers:                                           "https://live.example:8443/{v}",
		header + "  /a: {servers: [{url: /public}], get: {}}\n" + servers:                           "/public",
		header + "  /a: {servers: [{url: /public}], get: {servers: [{url: /private}]}}\n" + servers: "/private",
		header + "  /a: {get: {}}": "/",
		"{swagger: '2.0', host: h, basePath: /v1, schemes: [http, https], paths: {/a: {get}}}": "https://h/v1",
		"{swagger: '2.0', host: h, schemes: [https], paths: {/a: {get: {schemes: [http]}}}}":   "http://h",
	} {
		testkit.Equal(t, text, read(text).Operations[0].URL, want)
	}
}

func TestTheOperationsThatVersion32Added(t *testing.T) {
	const paths = "paths: {/a: {get: {}, query: {}, additionalOperations: {M-SEARCH: {operationId: 2nd}, purge: {}}}}"
	names := func(p *Plan) (names []string) {
		for _, tool := range p.Tools {
			names = append(names, tool.Key+": "+tool.Name)
		}
		return names
	}
	testkit.Equal(t, "in 3.1", names(first(read("openapi: 3.1.0\n"+paths), ByID)), []string{"GET /a: get_a"})
	p := first(read("openapi: 3.2.0\n"+paths), ByID)
	testkit.Equal(t, "in 3.2", names(p), []string{"GET /a: get_a", "QUERY /a: query_a", "M-SEARCH /a: m_search_2nd", "purge /a: purge_a"})
	testkit.Equal(t, "read-only tools", strings.Count(string(p.Catalog()), `"readOnlyHint":true`), 2)
	testkit.Equal(t, "other tools", strings.Count(string(p.Catalog()), `"readOnlyHint":false`), 2)

	testkit.Must(0, p.Choose(nil, []string{"purge /a", "query /a"}))
	again := p.Spec.Deploy(testkit.Must(ParseState(p.State().File())), p.Settings)
	testkit.Equal(t, "exposed after a redeploy", again.Exposed(), 2)

	for _, more := range []string{"{GET: {}}", "{COPY: {}, COPY: {}}", "{a b: {}}"} {
		text := "{openapi: 3.2.0, paths: {/a: {get: {}, additionalOperations: " + more + "}}}"
		if _, err := Read(Source{Name: "a.yaml", Data: []byte(text), MaxBytes: 1e6}); err == nil {
			t.Errorf("%s was read", more)
		}
	}
}

func TestTheCatalog(t *testing.T) {
	testkit.Golden(t, "testdata/bookstore-catalog.json", string(first(bookstore("v1"), ByID).Catalog()))
}

func TestHowAFileIsWrittenMakesNoDifference(t *testing.T) {
	asYAML := "\uFEFFopenapi: 3.0\r\nx-text: &text {enum: [<é>], description: a/b}\r\npaths:\r\n  /a:\r\n    get:\r\n" +
		"      parameters: [{name: q, schema: {<<: *text}}]\r\n      responses:\r\n        200: {}\r\n"
	asJSON := `{"openapi": "3.0.0", "paths": {"\/a": {"get": {"parameters": [{"name": "q", "schema": {"enum": [
		"\u003c\u00e9\u003e" ], "description": "a\/b"}}]}}}}`
	testkit.Equal(t, "catalog", string(first(read(asYAML), ByID).Catalog()), string(first(read(asJSON), ByID).Catalog()))
}

func TestScanReadsTheCatalog(t *testing.T) {
	const id = "list_notes_cellars__cellar_id__bottles__bottle_id__notes_get"
	p := first(read("info: {title: Wine}\n"+header+"  /notes: {get: {operationId: "+id+"}}"), ByID)
	server := testkit.Must(catalog.Read([]catalog.Source{{Name: "x.json", Data: p.Catalog()}}, catalog.MaxBytesPage)).Servers[0]
	testkit.Equal(t, "key", server.Key, "wine")
	testkit.Equal(t, "names", server.Names(), []string{"list_notes_cellars_cellar_id_bottles_bottle_id_notes_get"})
	testkit.Equal(t, "read-only", server.Tools[0].ReadOnly, true)
}

// manyPaths is a document whose paths all lead to one item.
func manyPaths(n int, item string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, `"/%d":{"$ref":"#/item"},`, i)
	}
	return `{"openapi":"3.1.0","item":` + item + `,"paths":{` + b.String() + `"/":{}}}`
}

func TestRefusals(t *testing.T) {
	long := strings.Repeat("x", 30_000)
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"", 1e6, "the file is empty"},
		{"<html></html>", 1e6, "not an OpenAPI document"},
		{`{"tools": []}`, 1e6, "not an OpenAPI document"},
		{"swaggerVersion: 1.2", 1e6, `version "1.2" is not one that toolmerge reads`},
		{"openapi: 3.0.0\npaths: [a]", 1e6, "paths: expected an object"},
		{header + "  /a: {get: {}}\n  /a: {put: {}}", 1e6, `the key "/a" appears twice in paths`},
		{header + "  /a: {get: {}, get: {}}", 1e6, `the key "get" appears twice in /a`},
		{header + "  /a: {get: {operationId: x, operationId: y}}", 1e6, `the key "operationId" appears twice in GET /a`},
		{header + strings.Repeat(" ", 1e6), 1e6, "over 1 MB, the limit"},
		{header + " x: " + strings.Repeat("[", 101) + strings.Repeat("]", 101), 1e6, "nested more than 100 deep"},
		{manyPaths(100, `{"get":{"parameters":[{"name":"q","schema":{"title":"`+long+`"}}]}}`), 1e6, "its tools would take over 1 MB"},
		{manyPaths(100, `{"get":{"operationId":"`+long+`"}}`), 1e6, "far over 1 MB"},
		{manyPaths(25_001, `{"get":0,"put":0,"post":0,"delete":0,"options":0,"head":0,"patch":0,"trace":0}`), 1e8, "200,000 operations"},
	} {
		if _, err := Read(Source{Data: []byte(c.text), MaxBytes: c.limit}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestRealDocuments(t *testing.T) { testkit.EachCorpus(t, readDocuments) }

func readDocuments(t *testing.T, corpus testkit.Corpus) {
	compiler := jsonschema.NewCompiler()
	toolSchema := compiler.MustCompile(corpus.Files(t, "mcp-schema/2025-11-25/schema.json")[0] + "#/$defs/Tool")
	metaSchema := compiler.MustCompile("https://json-schema.org/draft/2020-12/schema") // built into the library
	catalogs := map[string]string{}
	// Each has its operations, those with no id, and those whose schemas are cut.
	twins, documents := "shelves", map[string][3]int{"shelves.yaml": {2, 1}, "shelves.json": {2, 1}, "split/openapi.yaml": {2}}
	if corpus.Public {
		twins, documents = "petstore", map[string][3]int{
			"petstore.yaml": {3}, "petstore.json": {3}, "petstore-expanded.yaml": {4}, "webhook-example.yaml": {}, "webhook-example.json": {},
			"ory-hydra.json": {52}, "jupyter-server.yaml": {32, 32}, "adyen-legal-entity-v4.json": {34, 0, 2},
			"kubernetes-apps-v1.json": {77, 0, 12}, "redocly-starter/openapi.yaml": {12},
		}
	}
	for name, want := range documents {
		path := corpus.Files(t, "openapi/"+name)[0]
		spec := readFrom(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		got := [3]int{len(spec.Operations)}
		for _, op := range spec.Operations {
			if op.Derived() {
				got[1]++
			}
			if op.Cut {
				got[2]++
			}
		}
		testkit.Equal(t, name, got, want)
		checkPlan(t, first(spec, ByPath))
		p := first(spec, ByID)
		checkPlan(t, p)
		catalogs[name] = string(p.Catalog())
		if strings.Contains(catalogs[name], "$ref") || strings.Contains(strings.Join(spec.Notes, ""), "not followed") {
			t.Errorf("%s: a $ref is left: %v", name, spec.Notes)
		}
		set := testkit.Must(catalog.Read([]catalog.Source{{Name: name, Data: p.Catalog()}}, catalog.MaxBytesPage))
		testkit.Equal(t, name+": tools that scan reads", len(set.Servers[0].Tools), want[0])
		var file struct{ Tools []map[string]any }
		if err := json.Unmarshal(p.Catalog(), &file); err != nil {
			t.Fatal(err)
		}
		for _, tool := range file.Tools {
			if err := cmp.Or(toolSchema.Validate(tool), metaSchema.Validate(tool["inputSchema"])); err != nil {
				t.Errorf("%s: %s: %v", name, tool["name"], err)
			}
		}
	}
	testkit.Equal(t, "YAML and JSON", catalogs[twins+".yaml"], catalogs[twins+".json"])
}

func FuzzRead(f *testing.F) {
	for _, tt := range inputSchemas {
		f.Add([]byte(tt.spec), []byte(nil))
	}
	f.Add([]byte(doubling()), []byte(nil))
	const part = "servers: [{url: '{port}', variables: {port: {default: 1}}}]\nget: {$ref: 'api.yaml#/item'}"
	f.Add([]byte(manyPaths(2, `{"$ref":"b.yaml"}`)), []byte(part))
	f.Add([]byte("openapi: 3.2.0\npaths: {$ref: b.yaml, /a: {GET: {}, get: {}}}"), []byte("/a: {put: {}}\n/b: 1"))
	f.Fuzz(func(t *testing.T, data, other []byte) {
		spec, err := Read(Source{"api.yaml", data, func(string) ([]byte, error) { return bytes.Clone(other), nil }, 1e6})
		if err != nil {
			return
		}
		for _, naming := range Namings {
			p := first(spec, naming)
			checkPlan(t, p)
			if _, err := jsondoc.Parse(p.Catalog(), catalog.MaxDepth); err != nil {
				t.Fatalf("the catalog: %v", err)
			}
			again := spec.Deploy(stored(p), p.Settings)
			testkit.Equal(t, "changes of a redeploy", again.Changes(), Changes{})
			_ = again.Notes(20)
		}
	})
}
