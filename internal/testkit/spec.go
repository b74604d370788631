package testkit

import (
	"encoding/json"
	"fmt"
	"strings"
)

// LargeDocument is an OpenAPI document that has 1,000 operations, and is about 10 MB as JSON. Nearly all of
// it is schemas that requests use, so little can be passed over. They are
// shared, some are recursive, and one tool in ten has to be cut.
func LargeDocument() map[string]any {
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

// LargeSpec is [LargeDocument] as a file.
func LargeSpec() []byte { return Must(json.MarshalIndent(LargeDocument(), "", "  ")) }
