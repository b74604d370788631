package main

import (
	"io"
	"runtime"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// heapProbe discards what it is given, and now and then notes the live heap.
type heapProbe struct {
	writes int
	peak   uint64
}

func (p *heapProbe) Write(data []byte) (int, error) {
	if p.writes++; p.writes%100 == 1 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		p.peak = max(p.peak, stats.HeapAlloc)
	}
	return io.Discard.Write(data)
}

// BenchmarkSweepMemory compares the live heap of the whole sweep with that of a twelfth of it.
func BenchmarkSweepMemory(b *testing.B) {
	sc := testkit.Must(fixtures.Scenario(fixtures.Default))
	peak := func(fixed ...sim.Setting) float64 {
		var probe heapProbe
		if err := streamCSV(&probe, sc, testkit.Must(sim.NewSweep(sc, fixed...))); err != nil {
			b.Fatal(err)
		}
		return float64(probe.peak)
	}
	for b.Loop() {
		part, whole := peak(sim.Setting{Name: "at.rename", Value: "5"}), peak()
		b.ReportMetric(whole/part, "heap-ratio-for-12x-runs")
	}
}
