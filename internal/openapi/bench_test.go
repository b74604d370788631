package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

type object = map[string]any

// largeDocument has 1,000 operations, and is about 10 MB as JSON. Nearly all of
// it is schemas that requests use, so little can be passed over. They are
// shared, some are recursive, and one tool in ten has to be cut.
func largeDocument() object {
	ref := func(n int) object { return object{"$ref": fmt.Sprint("#/components/schemas/S", n)} }
	schemas, paths := object{}, object{}
	for n := range 3000 {
		properties := object{}
		for i := range 14 {
			properties[fmt.Sprint("field", i)] = object{"type": "string", "maxLength": n, "description": strings.Repeat("A few words. ", 6)}
		}
		switch {
		case n < 2000:
			properties["part"] = ref(n + 1000)
		case n%10 == 0:
			for i := 1; i <= 9; i++ {
				properties[fmt.Sprint("part", i)] = ref(n - 1000 + i)
			}
		default:
			properties["parent"] = ref(n - 2000)
		}
		schemas[fmt.Sprint("S", n)] = object{"type": "object", "required": []string{"field0"}, "properties": properties}
	}
	for n := range 1000 {
		body := object{"description": "The thing", "content": object{"application/json": object{"schema": ref(n)}}}
		paths[fmt.Sprintf("/things%d/{thingId}", n)] = object{"put": object{
			"operationId": fmt.Sprint("replaceThing", n), "summary": "Replace a thing.", "requestBody": body, "responses": object{"200": body},
			"parameters": []object{{"name": "thingId", "in": "path", "schema": object{"type": "string"}}},
		}}
	}
	return object{"openapi": "3.0.3", "paths": paths, "components": object{"schemas": schemas}}
}

// The baseline decodes the document and its catalog into any. The target is at most 5 times that.
func BenchmarkLargeDocument(b *testing.B) {
	doc := largeDocument()
	for _, format := range []struct {
		name   string
		encode func(any) ([]byte, error)
		decode func([]byte, any) error
	}{
		{"JSON", func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "  ") }, json.Unmarshal},
		{"YAML", yaml.Marshal, yaml.Unmarshal},
	} {
		b.Run(format.name, func(b *testing.B) {
			data := testkit.Must(format.encode(doc))
			var out []byte
			var ours, baseline float64
			for b.Loop() {
				ours += testkit.Measure(func() {
					p := first(testkit.Must(Read(Source{Data: data, MaxBytes: catalog.MaxBytesPage})), ByID)
					out, _, _ = p.Catalog(), p.State().File(), p.Notes(20)
				}).CPUSeconds
				baseline += testkit.Measure(func() {
					if err := errors.Join(format.decode(data, new(any)), json.Unmarshal(out, new(any))); err != nil {
						b.Fatal(err)
					}
				}).CPUSeconds
			}
			b.ReportMetric(float64(len(data))/1e6, "MB-in")
			b.ReportMetric(float64(len(out))/1e6, "MB-out")
			b.ReportMetric(baseline*1000/float64(b.N), "cpu-ms-decoding")
			b.ReportMetric(float64(ours)/float64(baseline), "times-decoding")
		})
	}
}
