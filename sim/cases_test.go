package sim_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func readCase(name string) *sim.Scenario {
	return testkit.Must(sim.ParseScenario(testkit.Must(os.ReadFile("testdata/cases/" + name + ".yaml"))))
}

func TestWhatAScenarioHoldsInVainIsWarnedOf(t *testing.T) {
	for sc, want := range map[*sim.Scenario][]string{
		readCase("flow-comma"): {`line 6, column 44: description is read as "For refunds"`, `line 8, column 54: amount is read as "1"`},
		readCase("ignored-keys"): {
			"line 2, column 9: policy: this key is ignored; it is an input", "events[0].at: this key is ignored; the keys here are after,",
			`events[1]: "no-changes" has no "changes"`, "events[1].kind:", "events[1].server:", "events[1].tool:", "events[1].to:",
		},
		readCase("typo-change"): {`line 9, column 65: events[0].changes[0].tool: b never offers "zz", so this change does nothing`},
		testkit.Must(scenario(`"$schema": "s", "x-notes": 1, "servers": [{"key": "a", "tools": [{"name": "refund"}], "results": {"refnud": "Done"}}],
			"calls": [{"server": "a", "tool": "refund"}], "allowlist": [{"server": "a", "tool": "y"}], "presets": [{"id": "p", "policy": "prefix"}]`)): {
			`so this result is never used; did you mean "refund"?`, "so this entry approves nothing", "presets[0].policy: this key is ignored",
		},
	} {
		if len(sc.Warnings) != len(want) {
			t.Fatalf("got %q, want %q", sc.Warnings, want)
		}
		for i, w := range sc.Warnings {
			if !strings.Contains(w.Error(), want[i]) {
				t.Errorf("got %q, want %q", w, want[i])
			}
		}
	}
	for _, id := range fixtures.IDs() {
		testkit.Equal(t, id, testkit.Must(fixtures.Scenario(id)).Warnings, nil)
	}
}

func TestTheTraceGivesTheTrueCause(t *testing.T) {
	for name, c := range map[string]runCase{
		"alias-fail":     {"policy=prefix allowlist=on", "b__z:blocked b__x:blocked", "a -", "That server is down. The tool of that name from b is blocked."},
		"crash-held":     {"policy=prefix+pin", "a__x a__y a__z:held", "a -", "That server is down. The tool of that name from a is held for review."},
		"restart-up":     {"", "z x:overwritten x y", "b a", "After call 1, a restarts."},
		"restart-switch": {"", "x:overwritten x", "b", "in this order: a and b"},
		"typo-change":    {"", "x y z", "a a", "no tool changes, because b offers no tool called zz. The host still treats it as a change."},
	} {
		checkRuns(t, readCase(name), []runCase{c})
	}
}

func TestNoScrapOfAWordDecidesACallInTheBookstore(t *testing.T) {
	r := play(bookstore, "policy=prefix model=descriptions"+quiet)
	for _, c := range r.Calls {
		for _, score := range c.Scores {
			if slices.Contains(score.Words, "s") {
				t.Errorf("call %d shares %q with %s", c.N, score.Words, score.Entry.Name)
			}
		}
	}
}
