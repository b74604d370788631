package report

import (
	"os"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// Whatever opens can be written again, and then matches its replay.
func FuzzReadComparison(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile("testdata/comparison-v1.json")))
	f.Add([]byte(`{"format": "toolmerge-comparison/1", "runs": {"a": 1}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		runs, err := ReadComparison(data)
		if err != nil {
			return
		}
		a, b := testkit.Must(sim.Run(runs[0].Scenario, runs[0].Inputs)), testkit.Must(sim.Run(runs[1].Scenario, runs[1].Inputs))
		again := testkit.Must(ReadComparison(Comparison{A: a, B: b}.File(sim.Signature{}, "")))
		testkit.Equal(t, "differences", again[0].Difference+again[1].Difference, "")
	})
}
