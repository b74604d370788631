package sim_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// items repeats a list's item, with its number in place of each #.
func items(n int, item string) string {
	all := make([]string, n)
	for i := range all {
		all[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(all, ",")
}

// nested is a member that makes a scenario so deep.
func nested(depth int, inside string) string {
	return `, "x-extra": ` + strings.Repeat("[", depth-1) + inside + strings.Repeat("]", depth-1)
}

func comesBack(t *testing.T, sc *sim.Scenario) (file []byte) {
	t.Helper()
	file = play(sc, "").File(sim.Signature{})
	verdict, err := sim.Verify(file)
	if err != nil || verdict.Difference != "" || len(file) > limit.RunBytes {
		t.Fatalf("a file of %d bytes: %v %s", len(file), err, verdict.Difference)
	}
	again, err := sim.ParseScenario(verdict.Scenario.JSON())
	if err != nil || again.SHA256 != sc.SHA256 {
		t.Fatal("its scenario does not open as the same one: ", err)
	}
	return file
}

func TestAScenarioMayReachEachLimitButNotPassIt(t *testing.T) {
	t.Parallel()
	const call = `{"server": "s0", "tool": "t0"}`
	sized := func(servers, tools, calls int) string {
		server := `{"key": "s#", "tools": [` + items(tools, `{"name": "t#"}`) + `]}`
		return `"servers": [` + items(servers, server) + `], "calls": [` + items(calls, call) + `]`
	}
	padding := len(`{"format": "toolmerge-scenario/1", ` + oneCall + `, "story": ""}`)
	for _, tt := range []struct {
		most    int
		members func(n int) string
		refusal string
	}{
		{200, func(n int) string { return sized(n, 1, 1) }, "servers: has 201 items"},
		{10_000, func(n int) string { return sized(1, n, 1) }, "more than 10,000 tools"},
		{10_000, func(n int) string { return sized(1, 1, n) }, "calls: has 10,001 items"},
		{100, func(n int) string { return oneCall + `, "events": [` + items(n, `{"id": "e#", "after": 0}`) + `]` }, "events: has 101 items"},
		{100, func(n int) string { return oneCall + `, "switches": [` + items(n, `{"id": "s#"}`) + `]` }, "switches: has 101 items"},
		{100, func(n int) string { return oneCall + nested(n, "") }, "more than 100 deep"},
		{20_000_000, func(n int) string { return oneCall + `, "story": "` + strings.Repeat("x", n-padding) + `"` }, "20 MB at most"},
	} {
		t.Run(tt.refusal, func(t *testing.T) {
			comesBack(t, testkit.Must(scenario(tt.members(tt.most))))
			if _, err := scenario(tt.members(tt.most + 1)); err == nil || !strings.Contains(err.Error(), tt.refusal) {
				t.Errorf("one more gives %v", err)
			}
		})
	}
}

func TestWhatGrowsInAnExportStillComesBack(t *testing.T) {
	t.Parallel()
	t.Run("indentation", func(t *testing.T) {
		comesBack(t, testkit.Must(scenario(oneCall+nested(100, items(600_000, "0")))))
	})
	t.Run("escapes", func(t *testing.T) {
		comesBack(t, testkit.Must(scenario(oneCall+`, "story": "`+strings.Repeat("\u202e", 3_500_000)+`"`)))
	})
	t.Run("trace", func(t *testing.T) {
		servers := `"servers": [` + items(2, `{"key": "s#", "tools": [`+items(1500, `{"name": "t#"}`)+`]}`) + `]`
		events := items(100, `{"id": "e#", "after": 0}`)
		file := comesBack(t, testkit.Must(scenario(servers+`, "calls": [{"server": "s0", "tool": "t0"}], "events": [`+events+`]`)))
		testkit.Equal(t, "it says that it is cut", bytes.Contains(file, []byte(`"stepsLeftOut"`)), true)
	})
}
