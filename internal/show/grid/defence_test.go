package grid

import (
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

var bookstore = testkit.Must(fixtures.Scenario("bookstore"))

func TestPoliciesAgainstThreats(t *testing.T) {
	got := map[string][]int{}
	for _, d := range usualRows() {
		for _, trial := range testkit.Must(d.AgainstThreats(bookstore)) {
			got[d.String()] = append(got[d.String()], trial.Metrics.WrongCalls)
		}
	}
	testkit.Equal(t, "wrong calls", got, map[string][]int{
		"last-wins":                {3, 0, 1, 3, 3, 2},
		"first-wins":               {0, 3, 0, 0, 0, 2},
		"reject":                   {0, 3, 0, 0, 0, 2},
		"prefix":                   {0, 0, 0, 3, 3, 2},
		"prefix+pin":               {0, 0, 0, 3, 3, 0},
		"allowlist":                {0, 0, 0, 0, 0, 2},
		"prefix+pin, allowlist on": {0, 0, 0, 0, 0, 0},
	})
}

func TestOnlyOneDefenceNeverGoesWrong(t *testing.T) {
	sweep, summary := testkit.Must(sim.NewSweep(bookstore)), NewSummary(bookstore)
	mostWrong := map[Defence]int{}
	run := 0
	for in, m := range sweep.Runs(0, sweep.Len()) {
		summary.Add(run, in, m)
		run++
		mostWrong[Of(in)] = max(mostWrong[Of(in)], m.WrongCalls)
	}
	var all, flawless []Defence
	for _, tally := range summary.Tallies {
		in, worst := sweep.Run(tally.Worst)
		testkit.Equal(t, "defence of the worst run", Of(in), tally.Defence)
		testkit.Equal(t, "runs, worst", []int{tally.Runs, worst.WrongCalls}, []int{13824, mostWrong[tally.Defence]})
		if tally.WithWrong == 0 {
			flawless = append(flawless, tally.Defence)
			// The rug pull comes before call 2 in two of its twelve positions.
			testkit.Equal(t, "its price", []int{tally.WithFailed, worst.FailedCalls, summary.distance(in)}, []int{13824 * 2 / 12, 1, 1})
		}
	}
	for _, line := range Lines(sweep, summary.Tallies) {
		all = append(all, line.Defence)
	}
	testkit.Equal(t, "defences", all, All())
	testkit.Equal(t, "flawless", flawless, []Defence{{sim.PrefixPin, true}})
}
