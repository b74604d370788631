package sim_test

import (
	"testing"
	"time"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// BenchmarkSweepAgainstRunFile plays every combination on one core, and writes run files for a sample of them.
func BenchmarkSweepAgainstRunFile(b *testing.B) {
	const stride = 331 // a prime, so that the sample meets every value of every input
	sweep := testkit.Must(sim.NewSweep(bookstore))
	var sample []sim.Inputs
	for i := 0; i < sweep.Len(); i += stride {
		in, _ := sweep.Run(i)
		sample = append(sample, in)
	}
	for b.Loop() {
		start, wrong := time.Now(), 0
		for _, m := range sweep.Runs(0, sweep.Len()) {
			wrong += m.WrongCalls
		}
		swept := time.Since(start).Seconds() / float64(sweep.Len())
		start = time.Now()
		for _, in := range sample {
			testkit.Must(sim.Run(bookstore, in)).File(sim.Signature{})
		}
		filed := time.Since(start).Seconds() / float64(len(sample))
		b.ReportMetric(filed/swept, "ratio")
		b.ReportMetric(swept*1e9, "ns/run")
		b.ReportMetric(filed*1e9, "ns/run-file")
	}
}

// BenchmarkRun is what the page pays for a changed input, and for a move.
func BenchmarkRun(b *testing.B) {
	for name, moves := range map[string][]sim.Move{"input": nil, "move": {addRefund}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			in := bookstore.Defaults()
			in.Moves = moves
			for b.Loop() {
				testkit.Must(sim.Run(bookstore, in))
			}
		})
	}
}

// BenchmarkPlayer tries one list of three moves, as an attack search does.
func BenchmarkPlayer(b *testing.B) {
	player := testkit.Must(sim.NewPlayer(bookstore, sim.Inputs{Policy: sim.PrefixPin}))
	moves := []sim.Move{addRefund, after(2, spoof), after(4, steer)}
	for b.Loop() {
		testkit.Must(player.Metrics(moves...))
	}
}

// cost reads, runs and exports a scenario a number of times, and gives the cost of one.
func cost(file []byte, host string, times int) testkit.Cost {
	all := testkit.Measure(func() {
		for range times {
			testkit.Must(sim.Run(testkit.Must(sim.ParseScenario(file)), sim.Inputs{Host: host})).File(sim.Signature{})
		}
	})
	return testkit.Cost{CPUSeconds: all.CPUSeconds / float64(times), Bytes: all.Bytes / float64(times)}
}

// crashed has n tools on two servers, and n calls to the one that crashes at once.
func crashed(n int) []byte {
	calls := items(n/2, `{"server": "a", "tool": "a#"}`)
	return []byte(`{"format": "toolmerge-scenario/1", "servers": [{"key": "a", "tools": [` + items(n/2, `{"name": "a#"}`) + `]},
		{"key": "b", "tools": [` + items(n/2, `{"name": "b#"}`) + `]}], "calls": [` + calls + "," + calls + `],
		"events": [{"id": "crash", "after": 0, "changes": [{"kind": "crash", "server": "a"}]}]}`)
}

// BenchmarkScaling multiplies one size of a scenario by ten.
func BenchmarkScaling(b *testing.B) {
	for _, tt := range []struct {
		name, host   string
		small, large []byte
	}{
		{"tools", "", testkit.LargeScenario(500, 10), testkit.LargeScenario(5000, 10)},
		{"calls", "", testkit.LargeScenario(20, 100), testkit.LargeScenario(20, 1000)},
		{"crashed", "", crashed(1000), crashed(10_000)},
		{"crashed-under-a-host", "openai-agents-prefixed", crashed(1000), crashed(10_000)},
	} {
		b.Run(tt.name, func(b *testing.B) {
			for b.Loop() {
				small, large := cost(tt.small, tt.host, 200), cost(tt.large, tt.host, 20)
				b.ReportMetric(large.CPUSeconds/small.CPUSeconds, "ratio")
				b.ReportMetric(large.Bytes/small.Bytes, "memory-ratio")
				b.ReportMetric(large.CPUSeconds*1e3, "ms")
				b.ReportMetric(small.CPUSeconds*1e3, "baseline-ms")
				b.ReportMetric(large.Bytes/1e3, "KB")
				b.ReportMetric(small.Bytes/1e3, "baseline-KB")
			}
		})
	}
}
