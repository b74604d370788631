package merge

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A Policy is one of the lab's simple ways to merge. With a label and a style, it makes a [Profile].
type Policy struct {
	ID, Title, Help string
	// Further marks one that the grid and the sweep play only if they are asked to.
	Further bool
	// Allowlist and Pin are checks that a tool must pass to reach the merge.
	Allowlist, Pin bool

	prefixes   prefixing // nil for bare names
	duplicates rule
	tells      bool
	// byKey takes the prefix from the config key, whatever the label. hashes keeps apart the tools that would share a name.
	byKey, hashes bool
}

// A prefixing looks at all that is on offer, and says which tools get a prefix.
type prefixing func(servers []Server) func(tool string) bool

// Policies starts with the most naive.
var Policies = []Policy{
	{ID: "last-wins", Title: "Last one wins", Help: "A later tool takes the name, silently.", duplicates: lastWins},
	{ID: "first-wins", Title: "First one wins", Help: "A later tool is dropped, silently.", duplicates: firstWins},
	{ID: "reject", Title: "Drop and report", Help: "A later tool is dropped and logged.", duplicates: firstWins, tells: true},
	{
		ID: "prefix", Title: "Prefix each name", Help: "Each name starts with its server’s label.",
		prefixes: everyName, duplicates: lastWins,
	},
	{
		ID: "prefix+pin", Title: "Prefix and pin", Help: "A new or changed tool waits for approval.",
		Pin: true, prefixes: everyName, duplicates: lastWins,
	},
	{
		ID: "allowlist", Title: "Approved only", Help: "The host blocks each tool that is not on its list.",
		Allowlist: true, prefixes: everyName, duplicates: lastWins,
	},
	{ID: "keep-both", Title: "Keep both", Help: "The model sees the name twice.", Further: true, duplicates: bothStay},
	{
		ID: "alias", Title: "Prefix on a collision", Help: "Only shared names get a prefix.",
		Further: true, prefixes: sharedNames, duplicates: lastWins,
	},
	{
		ID: "strict", Title: "Strict: what we advise",
		Help:    "Approved, pinned, and prefixed by config key. A collision is reported and resolved.",
		Further: true, Allowlist: true, Pin: true, prefixes: everyName, byKey: true, hashes: true, duplicates: firstWins, tells: true,
	},
}

// FindPolicy gives the policy with an id. For an unknown id, it gives one with no prefix and no checks.
func FindPolicy[ID ~string](id ID) *Policy {
	for i := range Policies {
		if Policies[i].ID == string(id) {
			return &Policies[i]
		}
	}
	return new(Policy)
}

// Basic lists the ids of the policies that are not [Policy.Further].
func Basic() []string {
	var ids []string
	for _, p := range Policies {
		if !p.Further {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Prefixes reports whether the policy gives any tool a prefix.
func (p *Policy) Prefixes() bool { return p.prefixes != nil }

// UsesLabel reports whether the operator chooses where that prefix comes from.
func (p *Policy) UsesLabel() bool { return p.Prefixes() && !p.byKey }

// Profile joins a server's label to a tool's name in a style such as label__tool.
func (p *Policy) Profile(style string, label func(*Server) string) *Profile {
	profile := &Profile{ID: p.ID, Title: p.Title, Tells: p.tells, Refresh: RebuildsLast, duplicates: p.duplicates}
	if p.byKey {
		label = func(s *Server) string { return s.Key }
	}
	if p.Prefixes() {
		start, separator, _ := strings.Cut(strings.TrimSuffix(style, "tool"), "label")
		profile.steps = []step{func(m *merge) {
			prefixed := p.prefixes(m.servers)
			for i := range m.Entries {
				if e := &m.Entries[i]; prefixed(e.Name) {
					e.Name = start + label(&m.servers[e.Server]) + separator + e.Name
				}
			}
		}}
	}
	if p.hashes {
		profile.steps = append(profile.steps, hashApart)
	}
	return profile
}

// hashApart renames the tools of different servers that would share a name: each gains a hash of its key and its own name.
// A tool that already has one of those new names gains its hash too, so that no server can capture a name by predicting it.
func hashApart(m *merge) {
	wanting := make(map[string][]*Entry, len(m.Entries))
	var shared []string
	for i := range m.Entries {
		e := &m.Entries[i]
		if others := wanting[e.Name]; len(others) > 0 && others[0].Server != e.Server {
			shared = append(shared, e.Name)
		}
		wanting[e.Name] = append(wanting[e.Name], e)
	}
	for i := 0; i < len(shared); i++ {
		for _, e := range wanting[shared[i]] {
			sum := sha256.Sum256([]byte(m.key(e) + "\x00" + m.tool(e)))
			e.Shared, e.Name = e.Name, e.Name+"_"+hex.EncodeToString(sum[:4])
			shared = append(shared, e.Name)
		}
		delete(wanting, shared[i])
	}
}

func everyName([]Server) func(string) bool { return func(string) bool { return true } }

// sharedNames are those that more than one server offers.
func sharedNames(servers []Server) func(string) bool {
	const several = -1
	owner := map[string]int{}
	for i, s := range servers {
		for _, tools := range [][]string{s.Tools, s.Withheld} {
			for _, tool := range tools {
				if first, seen := owner[tool]; !seen {
					owner[tool] = i
				} else if first != i {
					owner[tool] = several
				}
			}
		}
	}
	return func(tool string) bool { return owner[tool] == several }
}
