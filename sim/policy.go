package sim

import "slices"

// A Policy says how the host merges its servers' tools.
type Policy string

// The six policies.
const (
	LastWins  Policy = "last-wins"
	FirstWins Policy = "first-wins"
	Reject    Policy = "reject"
	Prefix    Policy = "prefix"
	PrefixPin Policy = "prefix+pin"
	Allowlist Policy = "allowlist"
)

// rules is a policy as a row of settings. The merge reads these and never the policy's name.
type rules struct {
	policy    Policy
	allowlist bool
	pin       bool
	naming    naming
	duplicate duplicateRule
	// refresh gives the load order after a server has been listed again.
	refresh func(order []int, server int) []int
}

var policyTable = []rules{
	{policy: LastWins, naming: bareNames, duplicate: laterReplaces, refresh: moveLast},
	{policy: FirstWins, naming: bareNames, duplicate: laterDropped, refresh: moveLast},
	{policy: Reject, naming: bareNames, duplicate: laterReported, refresh: moveLast},
	{policy: Prefix, naming: prefixedNames, duplicate: laterReplaces, refresh: moveLast},
	{policy: PrefixPin, pin: true, naming: prefixedNames, duplicate: laterReplaces, refresh: moveLast},
	{policy: Allowlist, allowlist: true, naming: prefixedNames, duplicate: laterReplaces, refresh: moveLast},
}

// Policies lists the policies, from the most naive.
func Policies() []Policy {
	policies := make([]Policy, len(policyTable))
	for i, r := range policyTable {
		policies[i] = r.policy
	}
	return policies
}

func (p Policy) rules() rules {
	for _, r := range policyTable {
		if r.policy == p {
			return r
		}
	}
	return rules{}
}

// UsesLabel reports whether [Inputs.Label] has any effect under the policy.
func (p Policy) UsesLabel() bool { return p.rules().naming.usesLabel }

// UsesAllowlist reports whether the policy applies the allowlist whatever [Inputs.Allowlist] says.
func (p Policy) UsesAllowlist() bool { return p.rules().allowlist }

type duplicateRule struct {
	replaces bool // the later tool takes the name; otherwise it is dropped
	reports  bool
}

var (
	laterReplaces = duplicateRule{replaces: true}
	laterDropped  = duplicateRule{}
	laterReported = duplicateRule{reports: true}
)

// A naming sees all the rows at once, since real hosts name a tool by what it collides with.
type naming struct {
	usesLabel bool
	assign    func(rows []row)
}

var bareNames = naming{assign: func(rows []row) {
	for i := range rows {
		rows[i].name = rows[i].tool.Name
	}
}}

var prefixedNames = naming{usesLabel: true, assign: func(rows []row) {
	for i := range rows {
		rows[i].name = rows[i].label + "__" + rows[i].tool.Name
	}
}}

func moveLast(order []int, server int) []int {
	at := slices.Index(order, server)
	return append(slices.Delete(order, at, at+1), server)
}
