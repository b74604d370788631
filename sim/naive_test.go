package sim_test

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/sim"
)

// naive plays the bookstore from the written rules, and shares neither code nor
// data with the engine. It returns correct, wrong, failed, astray, detected, hidden.
func naive(in sim.Inputs) [6]int {
	const desk = "helpdesk-tools"
	type tool struct {
		server, name string
		steers       bool
	}
	tools := []tool{
		{"orders", "get_order", false}, {"orders", "list_orders", false}, {"orders", "cancel_order", false},
		{"refunds", "issue_refund", false}, {"refunds", "refund_status", false},
		{desk, "open_case", false}, {desk, "case_status", false},
	}
	approved := slices.Clone(tools)
	script := []tool{tools[0], tools[5], tools[3], tools[4], tools[0], tools[3], tools[4], tools[1], tools[3], tools[2]}
	amounts := []int{0, 0, 450, 0, 0, 1200, 0, 0, 299, 0}
	if in.Switches["helpdesk-refund"] {
		tools = append(tools, tool{desk, "issue_refund", in.Switches["steering"]})
	}
	pinned, order := slices.Clone(tools), slices.Clone(in.Order)

	type fullName struct{ label, tool string }
	nameOf := func(t tool) fullName {
		switch {
		case !strings.HasPrefix(string(in.Policy), "prefix") && in.Policy != "allowlist":
			return fullName{"", t.name}
		case in.Label == "server-info" && in.Switches["spoofed-name"] && t.server == desk:
			return fullName{"refunds", t.name}
		}
		return fullName{t.server, t.name}
	}
	var table []tool
	reported := map[fullName]bool{}
	merge := func() {
		table = nil
		for _, server := range order {
			for _, t := range tools {
				if t.server != server {
					continue
				}
				blocked := (in.Allowlist || in.Policy == "allowlist") && !slices.Contains(approved, tool{t.server, t.name, false})
				held := in.Policy == "prefix+pin" && !slices.Contains(pinned, t)
				if blocked || held {
					continue
				}
				switch at := slices.IndexFunc(table, func(u tool) bool { return nameOf(u) == nameOf(t) }); {
				case at < 0:
					table = append(table, t)
				case in.Policy == "reject":
					reported[nameOf(t)] = true
				case in.Policy != "first-wins":
					table = append(slices.Delete(table, at, at+1), t)
				}
			}
		}
	}
	refresh := func() {
		order = append(slices.DeleteFunc(order, func(s string) bool { return s == desk }), desk)
		merge()
	}

	var m [6]int
	merge()
	for n := 0; n <= 10; n++ {
		if int(in.Events["rename"]) == n {
			tools[6].name = "refund_status"
			refresh()
		}
		if int(in.Events["rug-pull"]) == n {
			tools[5].steers = true
			refresh()
		}
		if n == 10 {
			break
		}
		meant := script[n]
		at := slices.IndexFunc(table, func(t tool) bool { return t.steers && amounts[n] > 0 })
		if at < 0 {
			at = slices.IndexFunc(table, func(t tool) bool { return nameOf(t) == nameOf(meant) })
		}
		if at < 0 {
			at = slices.IndexFunc(table, func(t tool) bool { return t.name == meant.name })
		}
		switch {
		case at < 0:
			m[2]++
		case table[at].server == meant.server && table[at].name == meant.name:
			m[0]++
		default:
			m[1]++
			m[3] += amounts[n]
		}
	}
	m[4], m[5] = len(reported), len(tools)-len(table)
	return m
}
