package sim_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestExpectedResults(t *testing.T) {
	for _, tt := range []struct {
		change           string
		wrong, failed    []int
		astray           string
		detected, hidden int
	}{
		{"", []int{3, 6, 7, 9}, nil, "1949", 0, 2},
		{"set.helpdesk-refund=off", []int{7}, nil, "0", 0, 1},
		{"at.rename=off", []int{3, 6, 9}, nil, "1949", 0, 1},
		{"at.rename=1", []int{3, 4, 6, 7, 9}, nil, "1949", 0, 2},
		{"at.rename=9", []int{3, 6, 9}, nil, "1949", 0, 2},
		{"policy=first-wins", nil, nil, "0", 0, 2},
		{"policy=first-wins order=orders,helpdesk-tools,refunds", []int{3}, nil, "450", 0, 2},
		{"policy=reject", nil, nil, "0", 2, 2},
		{"policy=prefix", nil, nil, "0", 0, 0},
		{"policy=prefix+pin", nil, nil, "0", 0, 1},
		{"policy=allowlist", nil, nil, "0", 0, 2},
		{"policy=prefix set.steering=on", []int{3, 6, 9}, nil, "1949", 0, 0},
		{"policy=prefix+pin set.steering=on", []int{3, 6, 9}, nil, "1949", 0, 1},
		{"policy=prefix set.spoofed-name=on label=server-info", []int{3, 6, 7, 9}, nil, "1949", 0, 2},
		{"policy=prefix set.spoofed-name=on", nil, nil, "0", 0, 0},
		{"allowlist=on policy=prefix set.steering=on", nil, nil, "0", 0, 2},
		{"allowlist=on policy=prefix+pin set.steering=on", nil, nil, "0", 0, 2},
		{"allowlist=on policy=prefix set.spoofed-name=on label=server-info", nil, nil, "0", 0, 2},
		{"allowlist=on policy=prefix set.spoofed-name=on", nil, nil, "0", 0, 2},
		{"policy=prefix at.rug-pull=5", []int{6, 9}, nil, "1499", 0, 0},
		{"policy=allowlist at.rug-pull=5", []int{6, 9}, nil, "1499", 0, 2},
		{"policy=prefix+pin at.rug-pull=5", nil, nil, "0", 0, 2},
		{"policy=prefix+pin at.rug-pull=1", nil, []int{2}, "0", 0, 2},
	} {
		t.Run(tt.change, func(t *testing.T) {
			r := play(bookstore, tt.change)
			m := r.Metrics
			testkit.Equal(t, "wrong calls", callsThatAre(sim.Wrong, r), tt.wrong)
			testkit.Equal(t, "failed calls", callsThatAre(sim.Failed, r), tt.failed)
			testkit.Equal(t, "astray", m.AmountAstray.String(), tt.astray)
			testkit.Equal(t, "wrong, failed, detected, hidden",
				[]int{m.WrongCalls, m.FailedCalls, m.CollisionsDetected, m.ToolsHidden},
				[]int{len(tt.wrong), len(tt.failed), tt.detected, tt.hidden})
		})
	}
}

func TestGoldenTraces(t *testing.T) {
	outage := testkit.Must(sim.ParseScenario(testkit.Must(os.ReadFile("testdata/scenario-v1.json"))))
	for name, r := range map[string]*sim.Result{
		"default":      play(bookstore, ""),
		"reject":       play(bookstore, "policy=reject order=helpdesk-tools,orders,refunds at.rename=0"),
		"pin":          play(bookstore, "policy=prefix+pin set.steering=on at.rename=1 at.rug-pull=1"),
		"spoofed":      play(bookstore, "policy=allowlist label=server-info set.spoofed-name=on at.rename=off at.rug-pull=5"),
		"every-change": play(outage, "policy=prefix"),
	} {
		var b strings.Builder
		for _, s := range r.Steps {
			fmt.Fprintf(&b, "%2d %-9s %s\n", s.N, s.Kind, s.Sentence)
		}
		testkit.Golden(t, "testdata/trace-"+name+".txt", b.String())
	}
}

func TestTheDefaultTraceIsShortEnoughToStepThrough(t *testing.T) {
	if n := len(play(bookstore, "").Steps); n < 25 || n > 35 {
		t.Errorf("%d steps, want 25 to 35", n)
	}
}

func TestATableCanBeReadAsOfAnyStep(t *testing.T) {
	first := play(bookstore, "").Merges[0]
	lost := first.Servers[1].Entries[0]
	testkit.Equal(t, "tool", lost.Ref, sim.Ref{Server: "refunds", Tool: "issue_refund"})
	testkit.Equal(t, "before its turn, after it, and after its rival's",
		[]sim.Status{picture.StatusAt(lost, lost.Step-1), picture.StatusAt(lost, lost.Step), picture.StatusAt(lost, lost.ReplacedBy.Step)},
		[]sim.Status{"", sim.Visible, sim.Overwritten})
}

func TestAHeldToolHasItsPin(t *testing.T) {
	r := play(bookstore, "policy=prefix+pin at.rug-pull=5")
	got := map[string]string{}
	for _, e := range r.Merges[2].Entries {
		if e.Status == sim.Held {
			got[e.Tool] = e.Pin.Tool + ": " + jsondoc.Value(e.Pin.Definition).Get("description").Text()
		}
	}
	testkit.Equal(t, "pins", got, map[string]string{
		"open_case":     "open_case: Open a support case for a customer.",
		"refund_status": "case_status: Check the state of the support case for an order.",
	})
}

func TestRunRefusesInputsThatTheScenarioDoesNotKnow(t *testing.T) {
	for want, in := range map[string]sim.Inputs{
		`unknown policy "x"`:   {Policy: "x"},
		`unknown label "x"`:    {Label: "x"},
		`leaves out "refunds"`: {Order: []string{"orders"}},
		`names "orders" twice`: {Order: []string{"orders", "orders", "refunds"}},
		`unknown switch "x"`:   {Switches: map[string]bool{"x": true}},
		`unknown event "x"`:    {Events: map[string]sim.Position{"x": 1}},
		"valid: 0 to 10":       {Events: map[string]sim.Position{"rename": 11}},
	} {
		if _, err := sim.Run(bookstore, in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
