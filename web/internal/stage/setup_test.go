package stage

import (
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func at(fragment string) Moment {
	s, _ := link.Parse(fragment, nil)
	r := testkit.Must(sim.Run(s.Scenario, s.Inputs))
	return Moment{Run: r, Step: testkit.Must(s.At.In(r))}
}

func TestControlsWithNoEffectSaySo(t *testing.T) {
	for fragment, want := range map[string][]string{
		"":                                {"label", "set.spoofed-name"},
		"set.helpdesk-refund=off":         {"label", "set.steering", "set.spoofed-name"},
		"policy=prefix":                   {"set.spoofed-name", "order"},
		"policy=prefix&label=server-info": {"order"},
		"policy=allowlist":                {"allowlist", "set.steering", "set.spoofed-name", "order"},
	} {
		s := NewSetup(at(fragment).Run, "")
		var got []string
		for _, c := range append(s.Usual, s.order) {
			if c.Inert != "" {
				got = append(got, c.Name)
			}
		}
		testkit.Equal(t, fragment, got, want)
	}
}

func TestAHintNamesARealHostByItsTitle(t *testing.T) {
	s := NewSetup(at("host=cline&allowlist=on").Run, "")
	for _, c := range s.Usual {
		if c.Name == "label" || c.Name == "set.spoofed-name" {
			testkit.Equal(t, c.Inert, strings.HasPrefix(c.Inert, "No effect under Cline"), true)
		}
	}
}

func TestEveryPolicyHasALabel(t *testing.T) {
	var labelled []sim.Policy
	for _, o := range Policies {
		labelled = append(labelled, sim.Policy(o.Value))
	}
	testkit.Equal(t, "policies", labelled, grid.Policies())
}

func TestTheMenuHasAPartialHostOnlyWhileAStoredRunUsesIt(t *testing.T) {
	table := report.CommonControls
	row := table[slices.IndexFunc(table, func(row report.Control) bool { return row.Name == "host" })]
	for inForce, want := range map[string]bool{"none": false, "cursor": true} {
		row.Value = inForce
		if got := slices.ContainsFunc(options(row), func(o ui.Option) bool { return o.Value == "cursor" }); got != want {
			t.Errorf("under %s, cursor is in the menu: %v", inForce, got)
		}
	}
}
