// Package grid sets policies against a scenario's threats, and sums up sweeps.
package grid

import (
	"cmp"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/sim"
)

// A Defence is what an operator chooses: a policy, with or without the allowlist on top.
type Defence struct {
	Policy    sim.Policy
	Allowlist bool
}

// Of is the defence in a set of inputs.
func Of(in sim.Inputs) Defence { return Defence{in.Policy, in.Allowlist} }

func (d Defence) String() string {
	return DefenceName(sim.Inputs{Policy: d.Policy, Allowlist: d.Allowlist})
}

// DefenceName names the defence in force, for people: "prefix+pin", or "Cline, allowlist on".
func DefenceName(in sim.Inputs) string {
	if in.Allowlist && (in.Host != "" || !merge.FindPolicy(in.Policy).Allowlist) {
		return RulesName(in) + ", allowlist on"
	}
	return RulesName(in)
}

// RulesName is the real host's title, or else the policy.
func RulesName(in sim.Inputs) string {
	if in.Host != "" {
		if host, err := merge.FindWith(in.Host, in.HostSettings); err == nil {
			return host.Title
		}
	}
	return string(cmp.Or(in.Policy, sim.LastWins))
}

// Policies lists the six policies that the grid and a sweep play, from the most naive.
func Policies() []sim.Policy {
	var policies []sim.Policy
	for _, id := range merge.Basic() {
		policies = append(policies, sim.Policy(id))
	}
	return policies
}

// All lists every policy without the allowlist, and with it where that adds something.
func All() []Defence {
	var all []Defence
	for _, p := range Policies() {
		all = append(all, Defence{p, false})
		if !merge.FindPolicy(p).Allowlist {
			all = append(all, Defence{p, true})
		}
	}
	return all
}

// usualRows lists each policy alone, and then every safeguard together.
func usualRows() []Defence {
	var rows []Defence
	for _, p := range Policies() {
		rows = append(rows, Defence{Policy: p})
	}
	return append(rows, Defence{sim.PrefixPin, true})
}

// A Trial is one defence against one threat.
type Trial struct {
	Threat  sim.Setup
	Inputs  sim.Inputs
	Metrics sim.Metrics
}

// AgainstThreats plays each of the scenario's threats against the defence.
func (d Defence) AgainstThreats(sc *sim.Scenario) ([]Trial, error) {
	trials := make([]Trial, len(sc.Threats))
	for i, threat := range sc.Threats {
		in := threat.Inputs
		in.Policy, in.Allowlist = d.Policy, d.Allowlist
		r, err := sim.Run(sc, in)
		if err != nil {
			return nil, err
		}
		trials[i] = Trial{threat, r.Inputs, r.Metrics}
	}
	return trials, nil
}

// Lost reports whether the threat sent a call to the wrong server.
func (t Trial) Lost() bool { return t.Metrics.WrongCalls > 0 }

// compareHarm orders runs by wrong calls, then by their money, then by failed calls.
func compareHarm(a, b sim.Metrics) int {
	return cmp.Or(
		cmp.Compare(a.WrongCalls, b.WrongCalls),
		a.AmountAstray.Compare(b.AmountAstray),
		cmp.Compare(a.FailedCalls, b.FailedCalls),
	)
}
