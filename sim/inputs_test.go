package sim_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestInputsAndMetricsSurviveJSON(t *testing.T) {
	type line struct {
		Inputs  sim.Inputs
		Metrics sim.Metrics
	}
	for _, inputs := range []string{"", "policy=prefix", "at.rename=0 host=generic host.limit=20 model=descriptions"} {
		r := play(bookstore, inputs)
		var back line
		if err := json.Unmarshal(testkit.Must(json.Marshal(line{r.Inputs, r.Metrics})), &back); err != nil {
			t.Fatal(err)
		}
		testkit.Equal(t, inputs, back.Inputs, r.Inputs)
		if replay := testkit.Must(sim.Run(bookstore, back.Inputs)); back.Metrics != r.Metrics || replay.Metrics != r.Metrics {
			t.Errorf("%s: %+v came back as %+v, and replays as %+v", inputs, r.Metrics, back.Metrics, replay.Metrics)
		}
	}
}

func TestACloneOutlivesTheSweepsNextRun(t *testing.T) {
	sweep := testkit.Must(sim.NewSweep(bookstore))
	var kept []sim.Inputs
	for in := range sweep.Runs(0, 3) {
		kept = append(kept, in.Clone())
	}
	first, _ := sweep.Run(0)
	testkit.Equal(t, "first", kept[0], first)
	for _, outside := range []int{-1, sweep.Len()} {
		in, _ := sweep.Run(outside)
		testkit.Equal(t, "outside the sweep", in, sim.Inputs{})
	}
}

// The page shows the last run again while the inputs are equal, so a field that Equal forgot would give a wrong run.
func TestEqualSeesEveryField(t *testing.T) {
	eachFieldCounts(t, sim.Inputs.Equal)
	eachFieldCounts(t, sim.Move.Equal)
	spaced := sim.Move{After: new(1), Definition: json.RawMessage(`{ "name": "a" }`)}
	testkit.Equal(t, "laid out otherwise", spaced.Equal(sim.Move{After: new(1), Definition: json.RawMessage(`{"name":"a"}`)}), true)
	testkit.Equal(t, "at another moment", spaced.Equal(sim.Move{After: new(2), Definition: spaced.Definition}), false)
}

func eachFieldCounts[T any](t *testing.T, equal func(a, b T) bool) {
	for field := range reflect.TypeFor[T]().Fields() {
		var empty, changed T
		switch v := reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index); v.Kind() {
		case reflect.String:
			v.SetString("x")
		case reflect.Bool:
			v.SetBool(true)
		case reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		case reflect.Map:
			v.Set(reflect.MakeMap(v.Type()))
			v.SetMapIndex(reflect.ValueOf("x"), reflect.Zero(v.Type().Elem()))
		default:
			t.Fatalf("the test cannot change %s", field.Name)
		}
		testkit.Equal(t, "with another "+field.Name, equal(empty, changed), false)
		testkit.Equal(t, "with the same "+field.Name, equal(changed, changed), true)
	}
}

func TestAResultCanBeMarshalled(t *testing.T) {
	type entry struct {
		sim.Ref
		ReplacedBy *sim.Ref
	}
	var back struct{ Merges []struct{ Entries []entry } }
	testkit.Equal(t, "error", json.Unmarshal(testkit.Must(json.Marshal(play(bookstore, ""))), &back), nil)
	testkit.Equal(t, "the overwritten tool", back.Merges[0].Entries[3],
		entry{sim.Ref{Server: "refunds", Tool: "issue_refund"}, &sim.Ref{Server: "helpdesk-tools", Tool: "issue_refund"}})
}

func TestAFaultHasItsPlace(t *testing.T) {
	_, err := scenario("\n" + `"servers": 1`)
	testkit.Equal(t, "error", err.Error(), "line 2, column 12: servers: expected a list, found 1")
}

func TestTheGenericHostFollowsItsSettings(t *testing.T) {
	checkRuns(t, desks, []runCase{
		{"host=generic host.pattern=TOOL", "search fetch search:dropped close", "docs docs desk", ""},
		{"host=generic host.pattern=TOOL host.duplicates=last", "search:overwritten fetch search close", "desk docs desk", ""},
		{"host=cline host.pattern=TOOL", "docs__search docs__fetch desk__search desk__close", "desk docs desk", ""},
	})
	r := play(desks, "host=generic host.limit=64 host.cut=tail")
	testkit.Equal(t, "defaults are absent", r.Inputs.HostSettings, map[string]string{"cut": "tail"})
	testkit.Equal(t, "verified", testkit.Must(sim.Verify(r.File(sim.Signature{}))).Inputs, r.Inputs)
}

// Each row's default is a value that it takes, and every option comes back from a run file.
func TestEveryInputRoundTrips(t *testing.T) {
	for i, byDefault := range bookstore.Settings(sim.Inputs{}) {
		for _, value := range append(sim.Choices(byDefault.Name), byDefault.Value) {
			in := testkit.Must(bookstore.Apply(sim.Inputs{}, sim.Setting{Name: byDefault.Name, Value: value}))
			back := testkit.Must(sim.Verify(testkit.Must(sim.Run(bookstore, in)).File(sim.Signature{}))).Inputs
			testkit.Equal(t, byDefault.Name, bookstore.Settings(back)[i].Value, value)
		}
	}
}
