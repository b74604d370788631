package stage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func at(fragment string) Moment {
	s, _ := link.Parse(fragment, nil)
	r := testkit.Must(sim.Run(s.Scenario, s.Inputs))
	return Moment{r, testkit.Must(s.At.In(r))}
}

func TestThePictureShowsTheStep(t *testing.T) {
	for fragment, want := range map[string][]string{
		"step=3":                                 {"table in refunds"},
		"step=6":                                 {"issue_refund in refunds", "refund_status in refunds"},
		"step=8":                                 {"issue_refund cut refunds", "issue_refund in helpdesk-tools"},
		"call=1":                                 {"get_order correct orders"},
		"call=3":                                 {"issue_refund meant refunds", "issue_refund wrong helpdesk-tools"},
		"step=16":                                {"table in helpdesk-tools"},
		"policy=prefix+pin&at.rug-pull=1&call=2": {"table meant helpdesk-tools"},
		"policy=prefix+pin&at.rug-pull=0&step=17": {"helpdesk-tools__open_case cut helpdesk-tools"},
		"set.helpdesk-refund=off":                 {"refund_status meant refunds", "refund_status wrong helpdesk-tools"},
	} {
		var got []string
		for _, w := range NewPicture(at(fragment)).wires {
			from := "table"
			if w.row != nil {
				from = w.row.entry.Name
			}
			if w.kind != idle {
				got = append(got, fmt.Sprint(from, " ", w.kind, " ", w.card.Key))
			}
		}
		testkit.Equal(t, fragment, got, want)
	}
}

func TestALargeScenarioIsCroppedAroundTheCall(t *testing.T) {
	var servers []string
	for i := range 9 {
		servers = append(servers, fmt.Sprintf(`{"key": "s%d", "tools": [{"name": "a%[1]d"}, {"name": "b%[1]d"}]}`, i))
	}
	sc := testkit.Must(sim.ParseScenario([]byte(`{"format": "toolmerge-scenario/1", "calls": [{"server": "s0", "tool": "a0"}],
		"servers": [` + strings.Join(servers, ",") + `]}`)))
	r := testkit.Must(sim.Run(sc, sim.Inputs{}))
	p := NewPicture(Moment{r, r.Calls[0].Step})
	testkit.Equal(t, "rows, cards, names", []int{len(p.rows), len(p.cards), p.names}, []int{mostRows, mostCards, 18})
	testkit.Equal(t, "what is kept", []any{p.rows[0].entry.Name, p.rows[0].far, p.cards[0].Key}, []any{"a0", false, "s0"})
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

func TestEveryPolicyHasALabel(t *testing.T) {
	var labelled []sim.Policy
	for _, o := range Policies {
		labelled = append(labelled, sim.Policy(o.Value))
	}
	testkit.Equal(t, "policies", labelled, sim.Policies())
}
