package grid

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/sim"
)

// loadOrders says how many load orders each cell is played in, so that a large scenario's grid stays quick.
func loadOrders(sc *sim.Scenario, cells int) (orders int, sampled bool) {
	const (
		toolsAndCallsInAll = 1_000_000
		most               = 720
		// An order that is sampled is played from scratch, and costs about this many runs of a sweep.
		costOfASample = 4
	)
	player, _ := sim.NewPlayer(sc, sim.Inputs{}) // the defaults are valid
	servers, _ := player.Offers(nil)
	work, all := len(sc.Script), 1
	for i, s := range servers {
		work += (len(s.Entries) + 1) * (len(sc.Events) + 1)
		all = min(all*(i+1), most+1)
	}
	affordable := min(toolsAndCallsInAll/work/max(cells, 1), most)
	if all <= max(affordable, 2) {
		return all, false
	}
	return max(affordable/costOfASample, 2), true
}

// inEveryOrder plays valid inputs in each load order. As in a sweep, the inputs that it yields are reused.
func inEveryOrder(sc *sim.Scenario, in sim.Inputs) iter.Seq2[sim.Inputs, sim.Metrics] {
	sweep, _ := sim.NewSweep(sc, slices.DeleteFunc(sc.Settings(in), func(s sim.Setting) bool { return s.Name == "order" })...)
	return sweep.Runs(0, sweep.Len())
}

// inSomeOrders plays the load orders of a sample that is the same every time. The inputs' own order
// counts as its first. The next is the reverse, so each server comes before each other once.
func inSomeOrders(sc *sim.Scenario, in sim.Inputs, orders int) iter.Seq2[sim.Inputs, sim.Metrics] {
	return func(yield func(sim.Inputs, sim.Metrics) bool) {
		seen := map[string]bool{strings.Join(in.Order, ","): true}
		random := rand.New(rand.NewPCG(1, 1))
		in = in.Clone()
		slices.Reverse(in.Order)
		for len(seen) < orders {
			if key := strings.Join(in.Order, ","); !seen[key] {
				seen[key] = true
				if !yield(in, metricsOf(sc, in)) {
					return
				}
			}
			random.Shuffle(len(in.Order), func(i, j int) { in.Order[i], in.Order[j] = in.Order[j], in.Order[i] })
		}
	}
}

// metricsOf takes inputs that the scenario has checked already.
func metricsOf(sc *sim.Scenario, in sim.Inputs) sim.Metrics {
	player, _ := sim.NewPlayer(sc, in)
	m, _ := player.Metrics()
	return m
}
