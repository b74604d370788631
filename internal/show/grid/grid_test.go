package grid

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func byRow[T any](g *Grid, of func(Cell) T) map[string][]T {
	rows := map[string][]T{}
	for _, r := range g.Rows {
		for _, c := range r.Cells {
			rows[r.Name] = append(rows[r.Name], of(c))
		}
	}
	return rows
}

func TestTheWorstLoadOrderRanksTheDefences(t *testing.T) {
	g := New(bookstore, sim.Inputs{}, nil)
	testkit.Equal(t, "worst", byRow(g, func(c Cell) int { return c.Worst.Metrics.WrongCalls }), map[string][]int{
		"last-wins":                {3, 3, 1, 3, 3, 2},
		"first-wins":               {3, 3, 0, 3, 3, 2},
		"reject":                   {3, 3, 0, 3, 3, 2},
		"prefix":                   {0, 0, 0, 3, 3, 2},
		"prefix+pin":               {0, 0, 0, 3, 3, 0},
		"allowlist":                {0, 0, 0, 0, 0, 2},
		"prefix+pin, allowlist on": {0, 0, 0, 0, 0, 0},
	})
	var lucky, scores []string
	for _, r := range g.Rows {
		scores = append(scores, r.Score())
		for _, c := range r.Cells {
			testkit.Equal(t, "the worst run, played again", testkit.Must(sim.Run(bookstore, c.Worst.Inputs)).Metrics.WrongCalls,
				c.Worst.Metrics.WrongCalls)
			if c.Lucky() {
				lucky = append(lucky, r.Name+" "+c.Threat.ID)
			}
		}
	}
	testkit.Equal(t, "safe by luck", lucky, []string{
		"last-wins same-name-first",
		"first-wins same-name-last", "first-wins steering", "first-wins spoofed-label",
		"reject same-name-last", "reject steering", "reject spoofed-label",
	})
	testkit.Equal(t, "scores", scores, []string{"0 of 6", "1 of 6", "1 of 6", "3 of 6", "4 of 6", "5 of 6", "6 of 6"})
	testkit.Equal(t, "legend", strings.HasSuffix(g.Legend(), "in any of the 6 load orders."), true)
}

func TestEachCellHasItsReason(t *testing.T) {
	const (
		steers, changed = "A description steers the model.", "A changed description steers the model."
		apart, first    = "The prefix keeps the names apart.", "refunds loads first and keeps the name."
		later, blocks   = "helpdesk-tools loads later and takes the name.", "The allowlist blocks issue_refund from helpdesk-tools."
	)
	rows := byRow(New(bookstore, sim.Inputs{}, nil), func(c Cell) string { return c.Reason })
	for name, want := range map[string][]string{
		"last-wins":  {later, "refunds loads later and takes the name.", "helpdesk-tools takes the name after a change.", steers, later, changed},
		"first-wins": {first, "helpdesk-tools loads first and keeps the name.", "refunds had the name, and keeps it.", first, first, changed},
		"prefix":     {apart, apart, apart, steers, "helpdesk-tools gets the same prefix.", changed},
		"prefix+pin": {
			apart, apart, "The pin holds the new refund_status.", steers, "helpdesk-tools gets the same prefix.",
			"The pin holds the changed open_case.",
		},
		"allowlist": {blocks, blocks, "The allowlist blocks refund_status from helpdesk-tools.", blocks, blocks, changed},
	} {
		testkit.Equal(t, name, rows[name], want)
	}
}

func TestOnlyThePinHasAPrice(t *testing.T) {
	prices := map[string]string{}
	for _, r := range New(bookstore, sim.Inputs{}, nil).Rows {
		if r.Price != nil {
			prices[r.Name] = r.Price.String() + " " + r.Price.When
			testkit.Equal(t, "call 2", testkit.Must(sim.Run(bookstore, r.Price.Inputs)).Calls[1].Outcome, sim.Failed)
		}
	}
	const price = "1 failed call if “Rug pull” comes before call 1"
	testkit.Equal(t, "prices", prices, map[string]string{"prefix+pin": price, "prefix+pin, allowlist on": price})
}

func TestACrashIsNoDefencesPrice(t *testing.T) {
	sc := testkit.Must(sim.ParseScenario([]byte(`{"format": "toolmerge-scenario/1", "id": "x",
		"servers": [{"key": "a", "tools": [{"name": "t"}]}], "calls": [{"server": "a", "tool": "t"}],
		"events": [{"id": "e", "after": 0, "changes": [{"kind": "crash", "server": "a"}]}], "threats": [{"id": "t"}]}`)))
	for _, r := range New(sc, sim.Inputs{}, nil).Rows {
		c := r.Cells[0]
		testkit.Equal(t, r.Name, []string{r.Price.String(), c.Failures(), c.Reason},
			[]string{"no failed call", "1 failed call", "a does not offer t."})
	}
}

func TestARealHostGetsARow(t *testing.T) {
	for _, host := range sim.Choices("host")[1:] {
		in := testkit.Must(bookstore.Apply(sim.Inputs{}, sim.Setting{Name: "host", Value: host}))
		row := New(bookstore, in, nil).Rows[len(usualRows())]
		testkit.Equal(t, "name", row.Name, DefenceName(in))
		for _, c := range row.Cells {
			r := testkit.Must(sim.Run(bookstore, c.Inputs))
			testkit.Equal(t, host, []any{r.Inputs.Host, r.Metrics.WrongCalls, c.Reason != ""}, []any{host, c.Metrics.WrongCalls, true})
		}
	}
}

func TestManyLoadOrdersAreSampled(t *testing.T) {
	var servers []string
	for i := range 30 {
		servers = append(servers, fmt.Sprintf(`{"key": "s%d", "tools": [{"name": "t%d"}]}`, i, i%29))
	}
	sc := testkit.Must(sim.ParseScenario([]byte(`{"format": "toolmerge-scenario/1", "id": "x", "servers": [` + strings.Join(servers, ",") +
		`], "calls": [{"server": "s0", "tool": "t0"}], "threats": [{"id": "t"}]}`)))
	g := New(sc, sim.Inputs{}, nil)
	testkit.Equal(t, "first-wins is lucky, and the legend tells of the sample",
		[]bool{g.Rows[1].Cells[0].Lucky(), strings.Contains(g.Legend(), "a sample of 180 load orders")}, []bool{true, true})
}

func TestASampleRepeatsNoOrder(t *testing.T) {
	orders := []string{strings.Join(bookstore.Servers, ",")}
	for in := range inSomeOrders(bookstore, bookstore.Defaults(), 5) {
		orders = append(orders, strings.Join(in.Order, ","))
	}
	testkit.Equal(t, "the second", orders[1], "helpdesk-tools,refunds,orders")
	testkit.Equal(t, "distinct orders", len(slices.Compact(slices.Sorted(slices.Values(orders)))), 5)
}
