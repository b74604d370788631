package sim_test

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func doc(name string) string { return string(testkit.Must(os.ReadFile("../docs/" + name))) }

func TestEveryInputIsInTheSchemasAndTheManual(t *testing.T) {
	type object struct {
		Properties map[string]struct{ Enum []string }
	}
	var run struct {
		Defs struct{ Inputs object } `json:"$defs"`
	}
	var scenario struct {
		Defs struct {
			Setup struct{ Properties struct{ Inputs object } }
		} `json:"$defs"`
	}
	for name, schema := range map[string]any{"run.schema.json": &run, "scenario.schema.json": &scenario} {
		if err := json.Unmarshal([]byte(doc(name)), schema); err != nil {
			t.Fatal(name, err)
		}
	}
	for field := range reflect.TypeFor[sim.Inputs]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inRun, ok := run.Defs.Inputs.Properties[key]
		if !ok {
			t.Errorf("docs/run.schema.json lacks the input %s", key)
		} else if inRun.Enum != nil {
			testkit.Equal(t, "docs/run.schema.json on "+key, inRun.Enum, sim.Choices(key))
		}
		if _, ok := scenario.Defs.Setup.Properties.Inputs.Properties[key]; !ok {
			t.Errorf("docs/scenario.schema.json lacks the input %s", key)
		}
		if !strings.Contains(doc("formats.md"), "`"+key+"`") {
			t.Errorf("docs/formats.md lacks the input `%s`", key)
		}
	}
}

func TestEveryPolicyAndHostIsInTheManual(t *testing.T) {
	for page, ids := range map[string][]string{"rules.md": sim.Choices("policy"), "hosts.md": sim.Choices("host")} {
		for _, id := range ids {
			if id != "none" && !strings.Contains(doc(page), "\n| `"+id+"` |") {
				t.Errorf("docs/%s has no row for %s", page, id)
			}
		}
	}
}
