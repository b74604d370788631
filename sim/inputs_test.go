package sim_test

import (
	"encoding/json"
	"errors"
	"maps"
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

func TestReceivedTakesAnyNumberOfCalls(t *testing.T) {
	r := play(bookstore, "")
	if !maps.Equal(r.Received(99), r.Received(len(r.Calls))) || len(r.Received(-1)) > 0 {
		t.Errorf("99 calls give %v, and -1 gives %v", r.Received(99), r.Received(-1))
	}
}

func TestAFaultHasItsPlace(t *testing.T) {
	_, err := scenario("\n" + `"servers": 1`)
	got, _ := errors.AsType[*sim.FileError](err)
	testkit.Equal(t, "error", got, &sim.FileError{Line: 2, Column: 12, Message: "servers: expected a list, found 1"})
}

func TestTheGenericHostFollowsItsSettings(t *testing.T) {
	checkRuns(t, desks, []runCase{
		{"host=generic host.pattern=TOOL", "search fetch search:dropped close", "docs docs desk", ""},
		{"host=generic host.pattern=TOOL host.duplicates=last", "search:overwritten fetch search close", "desk docs desk", ""},
		{"host=cline host.pattern=TOOL", "docs__search docs__fetch desk__search desk__close", "desk docs desk", ""},
	})
	r := play(desks, "host=generic host.limit=64 host.cut=tail")
	testkit.Equal(t, "defaults are absent", r.Inputs.HostSettings, map[string]string{"cut": "tail"})
	testkit.Equal(t, "verified", testkit.Must(sim.Verify(r.File(sim.Signature{}))).Replay.Inputs, r.Inputs)
}

// Each row's default is a value that it takes, and every option comes back from a run file.
func TestEveryInputRoundTrips(t *testing.T) {
	for _, row := range bookstore.InputTable() {
		for _, option := range append([]sim.Option{{Value: row.Default}}, row.Options...) {
			in := testkit.Must(bookstore.Apply(sim.Inputs{}, sim.Setting{Name: row.Name, Value: option.Value}))
			back := testkit.Must(sim.Verify(testkit.Must(sim.Run(bookstore, in)).File(sim.Signature{}))).Replay.Inputs
			testkit.Equal(t, row.Name, row.Value(back), option.Value)
		}
	}
}
