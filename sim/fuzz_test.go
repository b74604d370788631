package sim_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// checkAnyRun plays the scenario under inputs drawn at random, and checks what holds of every run.
func checkAnyRun(t *testing.T, sc *sim.Scenario, random *rand.Rand) {
	t.Helper()
	in := sim.Inputs{Allowlist: random.IntN(4) == 0}
	for _, name := range []string{"policy", "label", "model", "style", "host"}[:4+random.IntN(2)] {
		values := sim.Choices(name)
		in = testkit.Must(sc.Apply(in, sim.Setting{Name: name, Value: values[random.IntN(len(values))]}))
	}
	r := testkit.Must(sim.Run(sc, in))
	m := r.Metrics
	testkit.Equal(t, "calls", m.CorrectCalls+m.WrongCalls+m.FailedCalls, len(sc.Script))
	for _, c := range r.Calls {
		if (c.Reached == nil) != (c.Outcome == sim.Failed) || c.Reached != nil && c.Reached.Status != sim.Visible {
			t.Errorf("%+v: call %d is %s, and reached %+v", in, c.N, c.Outcome, c.Reached)
		}
	}
	_, swept := testkit.Must(sim.NewSweep(sc, sc.Settings(in)...)).Run(0)
	testkit.Equal(t, "the sweep agrees", swept == m, true)
	testkit.Equal(t, "difference", testkit.Must(sim.Verify(r.File(sim.Signature{}))).Difference, "")
}

func TestAnyScenarioUnderAnyInputs(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for range 600 {
		checkAnyRun(t, testkit.Must(sim.ParseScenario(testkit.RandomScenario(random))), random)
	}
}

func FuzzParseScenario(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile("testdata/scenario-v1.json")), uint64(1))
	f.Add(testkit.RandomScenario(rand.New(rand.NewPCG(1, 1))), uint64(2))
	f.Add([]byte("format: toolmerge-scenario/1\nservers:\n- {key: a, tools: &t [{name: x}]}\n- {key: b, tools: *t}\n"+
		"calls:\n- {server: a, tool: x, amount: 0.10}\n"), uint64(3))
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		if sc, err := sim.ParseScenario(data); err == nil {
			checkAnyRun(t, sc, rand.New(rand.NewPCG(seed, 0)))
			testkit.Equal(t, "hash, written and read again", testkit.Must(sim.ParseScenario(sc.JSON())).SHA256, sc.SHA256)
		}
	})
}

func FuzzVerify(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile("testdata/export.json")))
	f.Add(play(desks, "host=codex at.rename=1 model=descriptions").File(sim.Signature{Name: "n"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if v, err := sim.Verify(data); err == nil {
			replay := testkit.Must(sim.Run(v.Scenario, v.Inputs))
			testkit.Equal(t, "difference of its replay", testkit.Must(sim.Verify(replay.File(v.Signature))).Difference, "")
		}
	})
}
