package sim_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

type removed struct{}

// edited is the default run's file with one value replaced. Its keys come out sorted.
func edited(path string, value any) []byte {
	var file any
	if err := json.Unmarshal(play(bookstore, "").File(sim.Signature{}), &file); err != nil {
		panic(err)
	}
	keys := strings.Split(path, ".")
	at := file
	for _, key := range keys[:len(keys)-1] {
		if list, ok := at.([]any); ok {
			at = list[testkit.Must(strconv.Atoi(key))]
		} else {
			at = at.(map[string]any)[key]
		}
	}
	last := keys[len(keys)-1]
	if value == (removed{}) {
		delete(at.(map[string]any), last)
	} else {
		at.(map[string]any)[last] = value
	}
	return testkit.Must(json.MarshalIndent(file, "", "\t"))
}

// The sample is frozen: a file that one release writes, every later one must verify.
func TestRunFormat1(t *testing.T) {
	v := testkit.Must(sim.Verify(testkit.Must(os.ReadFile("testdata/run-v1.json"))))
	testkit.Equal(t, "difference", v.Difference, "")
	testkit.Equal(t, "signature", v.Signature, sim.Signature{Name: "Sample", Note: "Frozen at format 1"})
	testkit.Equal(t, "wrong calls", callsThatAre(sim.Wrong, testkit.Must(sim.Run(v.Scenario, v.Inputs))), []int{3, 6, 7, 9})
}

func TestExportBytes(t *testing.T) {
	sc := testkit.Must(scenario(oneCall))
	testkit.Golden(t, "testdata/export.json", string(play(sc, "").File(sim.Signature{})))
}

func TestEditsAreCaught(t *testing.T) {
	for _, tt := range []struct {
		path  string
		value any
		want  string
	}{
		{"metrics.wrongCalls", 0, "metrics.wrongCalls: the file has 0, the replay gives 4"},
		{"metrics.amountAstray", "1949", `metrics.amountAstray: the file has "1949"`},
		{"metrics.failedCalls", removed{}, "metrics.failedCalls: the file has nothing"},
		{"calls.2.outcome", "correct", `calls[2].outcome: the file has "correct", the replay gives "wrong"`},
		{"calls.2.reached.server", "refunds", "calls[2].reached.server:"},
		{"calls.2.reached", nil, "calls[2].reached: the file has null"},
		{"calls.2.reply", "Refunded.", "calls[2].reply:"},
		{"calls.2.amount", 0, "calls[2].amount:"},
		{"tools.0.name", removed{}, "tools[0].name: the file has nothing"},
		{"calls", []any{}, "calls: the file has 0 items, the replay gives 10"},
		{"inputs.policy", "prefix", "inputs: they were edited"},
		{"inputs.events.rename", 6, "inputs: they were edited"},
		{"inputs.label", "server-info", "inputs: they were edited"},
		{"inputs.comment", "hello", "inputs: they were edited"},
		{"tools.3.status", "visible", "tools[3].status:"},
		{"tools.0.sha256", strings.Repeat("0", 64), "tools[0].sha256:"},
		{"tools.0.definition.description", "Other", "tools[0].definition.description:"},
		{"tools.0.definition.annotations.extra", true, "tools[0].definition.annotations.extra: the file has true, the replay"},
		{"scenario.servers.0.tools.0.description", "Other", "tools[0].definition.description:"},
		{"scenario.calls.2.amount", 1, "metrics.amountAstray:"},
	} {
		if got := testkit.Must(sim.Verify(edited(tt.path, tt.value))).Difference; !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.path, got, tt.want)
		}
	}
}

func TestHarmlessChangesStillVerify(t *testing.T) {
	original := play(bookstore, "").File(sim.Signature{})
	for name, data := range map[string][]byte{
		"sorted and re-indented": edited("format", "toolmerge-run/1"),
		"BOM and CRLF":           append([]byte("\uFEFF"), bytes.ReplaceAll(original, []byte("\n"), []byte("\r\n"))...),
		"escaped":                bytes.ReplaceAll(original, []byte("₹"), []byte(`\u20b9`)),
		"number respelt":         edited("metrics.amountAstray", json.Number("1.949e3")),
		"trace reworded":         edited("trace.0.text", "Other words."),
		"no trace":               edited("trace", removed{}),
		"no name of a call":      edited("calls.2.name", removed{}),
		"unknown key":            edited("grade", "A"),
		"unknown metric":         edited("metrics.tokens", 7),
	} {
		v := testkit.Must(sim.Verify(data))
		testkit.Equal(t, name, []string{v.Difference, v.Scenario.SHA256}, []string{"", bookstore.SHA256})
	}
}

func TestFilesThatCannotBeReplayed(t *testing.T) {
	for want, data := range map[string][]byte{
		"cut short":                          play(bookstore, "").File(sim.Signature{})[:5000],
		`not a toolmerge run file: it has`:   []byte(`[1, 2]`),
		`found "toolmerge-scenario/1"`:       testkit.Must(os.ReadFile("testdata/scenario-v1.json")),
		`"toolmerge-run/2" is newer`:         edited("format", "toolmerge-run/2"),
		`"toolmerge-scenario/2" is newer`:    edited("scenario.format", "toolmerge-scenario/2"),
		`the required key "metrics"`:         edited("metrics", removed{}),
		`the required key "inputsSha256"`:    edited("inputsSha256", removed{}),
		`inputs.policy: unknown policy "no"`: edited("inputs.policy", "no"),
		`inputs.host: unknown host "emacs"`:  edited("inputs.host", "emacs"),
	} {
		if _, err := sim.Verify(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestExportsFitThePublishedSchema(t *testing.T) {
	schema := testkit.Must(jsonschema.NewCompiler().Compile("../docs/run.schema.json"))
	validate := func(data []byte) error {
		return schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data))))
	}
	outage := testkit.Must(sim.ParseScenario(testkit.Must(os.ReadFile("testdata/scenario-v1.json"))))
	files := [][]byte{testkit.Must(os.ReadFile("testdata/run-v1.json")), play(testkit.Must(scenario(oneCall)), "").File(sim.Signature{})}
	files = append(files, moved("host=generic host.limit=30", addRefund, after(0, spoof), after(1, steer),
		block("open_case")).File(sim.Signature{}))
	for _, policy := range sim.Choices("policy") {
		files = append(files,
			play(bookstore, "at.rug-pull=1 policy="+policy).File(sim.Signature{Name: "A learner", Note: "A note"}),
			play(outage, "policy="+policy).File(sim.Signature{}))
	}
	for _, file := range files {
		if err := validate(file); err != nil {
			t.Error(err)
		}
	}
	for path, value := range map[string]any{
		"calls.0.outcome": "fine", "calls.0.reached": nil, "tools.0.sha256": "abc", "metrics.wrongCalls": removed{},
	} {
		if validate(edited(path, value)) == nil {
			t.Errorf("the schema accepts a bad %s", path)
		}
	}
}

func TestOnlyAFileOfThisReleaseIsCalledEdited(t *testing.T) {
	today := edited("metrics.wrongCalls", 0)
	earlier := bytes.Replace(today, []byte(`"rules": 2,`), nil, 1)
	for _, tt := range []struct {
		data   []byte
		edited bool
		cause  string
	}{
		{today, true, "was edited"},
		{earlier, false, "an earlier release, and a rule may have been corrected since"},
		{bytes.Replace(today, []byte(`"rules": 2`), []byte(`"rules": 99`), 1), false, "a later release"},
		{bytes.Replace(earlier, []byte(`"last-wins"`), []byte(`"reject"`), 1), true, "was edited"},
	} {
		v := testkit.Must(sim.Verify(tt.data))
		if v.Difference == "" || v.Edited != tt.edited || !strings.Contains(v.Cause, tt.cause) {
			t.Errorf("got %q, %v and %q; want %v and %q", v.Difference, v.Edited, v.Cause, tt.edited, tt.cause)
		}
	}
}

func TestARunUnderAHostNamesNoPolicy(t *testing.T) {
	data := play(bookstore, "host=cline policy=prefix label=server-info style=label.tool").File(sim.Signature{})
	var file struct{ Inputs map[string]any }
	testkit.Equal(t, "error", json.Unmarshal(data, &file), nil)
	testkit.Equal(t, "inputs", slices.Sorted(maps.Keys(file.Inputs)), []string{"allowlist", "events", "host", "order", "switches"})
	testkit.Equal(t, "difference", testkit.Must(sim.Verify(data)).Difference, "")
}

func TestOnlyWhatCanDecideARunMakesAnotherScenario(t *testing.T) {
	for _, tt := range []struct {
		old, new              string
		byName, byDescription bool
	}{
		{`"story": "`, `"story": "Once, `, true, true},
		{`"order_id": "BB-1042"`, `"order_id": "BB-1"`, true, true},
		{`"says": "`, `"says": "Kindly `, true, false},
		{`"amount": 450`, `"amount": 45`, false, false},
		{`"topic": "refunds"`, `"topic": "money"`, false, false},
		{`"acme-helpdesk"`, `"acme"`, false, false},
		{`Open a support case`, `Open a case`, false, false},
		{`"to": "refund_status"`, `"to": "status"`, false, false},
	} {
		other := testkit.Must(sim.ParseScenario(bytes.ReplaceAll(bookstore.JSON(), []byte(tt.old), []byte(tt.new))))
		same := func(model sim.Model) bool { return bookstore.Fingerprint(model) == other.Fingerprint(model) }
		testkit.Equal(t, tt.new, []bool{other.SHA256 == bookstore.SHA256, same(sim.ModelNames), same(sim.ModelDescriptions)},
			[]bool{false, tt.byName, tt.byDescription})
	}
}

func TestTheReplayAgreesWithTheTracedRun(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(input string) string {
		return input + "=" + sim.Choices(input)[random.IntN(len(sim.Choices(input)))] + " "
	}
	for i := range 200 {
		inputs := pick("policy") + pick("model")
		if i%2 == 0 {
			inputs += pick("host")
		}
		file := play(testkit.Must(sim.ParseScenario(testkit.RandomScenario(random))), inputs).File(sim.Signature{})
		testkit.Equal(t, inputs, testkit.Must(sim.Verify(file)).Difference, "")
	}
	testkit.Equal(t, "edited", testkit.Must(sim.Verify(edited("calls.2.reply", "Paid."))).Edited, true)
}
