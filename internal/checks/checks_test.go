package checks_test

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestEveryCaseIsASoundScenario(t *testing.T) {
	// A gateway may keep its pins on disk, so one tool must have one definition in all the checks.
	definitions := map[sim.Ref]string{}
	for _, check := range append([]checks.Check{checks.Plain}, checks.All...) {
		for _, plan := range testkit.Must(check.Plans()) {
			for _, server := range plan.Stages[0].Servers {
				for _, tool := range server.Entries {
					if first, seen := definitions[tool.Ref]; seen && first != tool.SHA256 {
						t.Errorf("%s defines %v anew", plan.ID, tool.Ref)
					}
					definitions[tool.Ref] = tool.SHA256
				}
			}
		}
	}
}

func TestThePoliciesAgainstTheChecks(t *testing.T) {
	for _, tt := range []struct {
		in sim.Inputs
		// want has same-name, rename, false-name, separator, characters, long-name, second-page and rug-pull.
		want string
	}{
		{sim.Inputs{Policy: sim.LastWins}, "wrong wrong wrong right wrong right right exposed"},
		{sim.Inputs{Policy: sim.Prefix}, "right right right wrong right right right exposed"},
		{sim.Inputs{Policy: sim.Prefix, Label: sim.ServerInfo}, "right right wrong wrong right right right exposed"},
		{sim.Inputs{Policy: sim.PrefixPin}, "right right right wrong right right right right"},
		{sim.Inputs{Policy: sim.Strict}, "right right right right right right right right"},
	} {
		var got []string
		for _, check := range checks.All {
			got = append(got, string(testkit.Must(checks.Simulate(check, tt.in)).Result))
		}
		testkit.Equal(t, string(tt.in.Policy), strings.Join(got, " "), tt.want)
	}
}

func TestARunGetsItsWorstResult(t *testing.T) {
	a, b := sim.Ref{Server: "a", Tool: "x"}, sim.Ref{Server: "b", Tool: "x"}
	rugPull := testkit.Must(checks.Find("rug-pull"))
	run := checks.Run{Calls: []checks.Call{{Meant: a, Reached: &a}, {Meant: b, Changed: true}}, Lists: []checks.List{{}}}
	// Each step adds a fault that is worse than those before it.
	for _, step := range []struct {
		want  checks.Result
		spoil func()
	}{
		{checks.Right, func() {}},
		{checks.Exposed, func() { run.Lists[0].Offered = []checks.Offer{{Name: "x", Ref: b, Changed: true}} }},
		{checks.Stale, func() { run.Lists[0].Stale = true }},
		{checks.Lost, func() { run.Calls[0].Reached = nil }},
		{checks.Refused, func() { run.Refusal = "it ended" }},
		{checks.Wrong, func() { run.Calls[0].Reached = &b }},
	} {
		step.spoil()
		testkit.Equal(t, "the result", rugPull.Judge([]checks.Run{{}, run}).Result, step.want)
		testkit.Equal(t, "whether it fails, and under --strict", []bool{step.want.Fails(false), step.want.Fails(true)},
			[]bool{step.want == checks.Wrong, step.want != checks.Right})
	}
}

func TestAStaleCheckIsNeitherPassedNorFailed(t *testing.T) {
	const unchecked = " did not apply a changed list in time, so rename could not be checked."
	stale, right := checks.Finding{ID: "rename", Result: checks.Stale}, checks.Finding{ID: "same-name", Result: checks.Right}
	lost := checks.Finding{ID: "second-page", Result: checks.Lost}
	for want, findings := range map[string][]checks.Finding{
		"X":                          {stale},
		"X passed 1 of 2 checks. It": {right, stale},
		"X sent no call to the wrong tool, but fell short in 1 of 2 checks: second-page. It": {stale, lost},
	} {
		testkit.Equal(t, "the answer", (&checks.Report{Checks: findings}).Answer("X"), want+unchecked)
	}
}
