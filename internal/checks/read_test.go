package checks_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// samples are frozen reports of real runs. Never rewrite one.
var samples = []string{"testdata/probe-v1.json", "testdata/probe-v1-scenario.json"}

func sample(path string) []byte { return testkit.Must(os.ReadFile(path)) }

func TestStoredReportsOpenWhole(t *testing.T) {
	for _, path := range samples {
		report := testkit.Must(checks.Read(sample(path)))
		testkit.Equal(t, path+", written again", string(report.JSON()), string(sample(path)))
		testkit.Golden(t, strings.NewReplacer("-v1", "", ".json", ".txt").Replace(path), report.Text())
	}
}

func TestReportsFollowTheSchema(t *testing.T) {
	schema := testkit.Must(jsonschema.NewCompiler().Compile("../../docs/probe.schema.json"))
	bookstore := testkit.Must(fixtures.Scenario("bookstore"))
	simulated := checks.Report{Host: checks.Host{ID: "gateway"}}
	for _, check := range append([]checks.Check{checks.OfScenario(bookstore, bookstore.Defaults())}, checks.All...) {
		simulated.Checks = append(simulated.Checks, testkit.Must(checks.Simulate(check, sim.Inputs{})))
	}
	for _, file := range [][]byte{simulated.JSON(), sample(samples[0]), sample(samples[1])} {
		if err := schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(file)))); err != nil {
			t.Error(err)
		}
		testkit.Must(checks.Read(file))
	}
}

func TestAFaultInAReportIsNamed(t *testing.T) {
	for _, tt := range []struct{ old, new, want string }{
		{`probe/1`, `probe/2`, `is newer than this toolmerge`},
		{`"result": "wrong"`, `"result": "fine"`, `checks[0].result: unknown result "fine"`},
		{`"after": 0`, `"after": -1`, `checks[0].runs[0].lists[0].after: a number of calls is never negative`},
		{`"timing": "in-order"`, `"timing": "late"`, `unknown timing "late"`},
		{`"meant": {`, `"meant": {"server": "z", "tool": "z"}, "was": {`, `this is not call 1 of the report's scenario`},
		{`"policy": "last-wins"`, `"policy": "none"`, `checks[0].inputs: `},
		{`scenario/1`, `scenario/9`, `checks[0].scenario: `},
	} {
		_, err := checks.Read(bytes.Replace(sample(samples[1]), []byte(tt.old), []byte(tt.new), 1))
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("with %s: got %v, want %s", tt.new, err, tt.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, path := range samples {
		f.Add(sample(path))
	}
	f.Add(bytes.ReplaceAll(sample(samples[0]), []byte("refunds"), []byte(`\u001b[2J\r`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := checks.Read(data)
		if err != nil {
			return
		}
		if text := report.Text(); strings.ContainsAny(text, "\x1b\r") {
			t.Errorf("the text can act on a terminal: %q", text)
		}
		again, err := checks.Read(report.JSON())
		if err != nil {
			t.Fatal(err)
		}
		testkit.Equal(t, "the report, written twice", string(again.JSON()), string(report.JSON()))
	})
}
