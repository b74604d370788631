package hosts

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// An attack is one of a scenario's threats that sends a call to the wrong tool.
type attack struct {
	href string
	// steers is set if it works through a description.
	steers bool
}

// attacksOn plays a scenario's threats against the host of some inputs, and their allowlist.
func attacksOn(sc *sim.Scenario, defence sim.Inputs) (found []attack) {
	merger := sim.Inputs{Host: defence.Host, HostSettings: defence.HostSettings, Allowlist: defence.Allowlist}
	for _, threat := range sc.Threats {
		r := loop.Must(sim.Run(sc, mergedBy(merger, threat.Inputs)))
		if i := slices.IndexFunc(r.Calls, func(c sim.Call) bool { return c.Outcome == sim.Wrong }); i >= 0 {
			found = append(found, attack{link.To(sc, r.Inputs).Fragment(), r.Calls[i].Rule == sim.Steered})
		}
	}
	return found
}

// mergedBy combines two sets of inputs: what the servers do comes from run, and the host or policy from merger.
func mergedBy(merger, run sim.Inputs) sim.Inputs {
	merger.Order, merger.Switches, merger.Events, merger.Moves = run.Order, run.Switches, run.Events, run.Moves
	return merger
}

// A note says why a run under a real host is as it is.
type note struct {
	host *merge.Profile
	why  []ui.Span
	// attack works under this host, where the run's own does not. It may be nil.
	attack *attack
}

func newNote(r *sim.Result) note {
	host := loop.Must(merge.FindWith(r.Inputs.Host, r.Inputs.HostSettings))
	if host.Partial() {
		return note{host: host, why: []ui.Span{{Text: report.Guess(host)}}}
	}
	n := note{host: host, why: whyNames(host, r)}
	add := func(when bool, sentence string) {
		if when {
			n.why = append(n.why, ui.Span{Text: " " + sentence})
		}
	}
	hasStep := func(kind sim.StepKind) bool {
		return slices.ContainsFunc(r.Steps, func(s sim.Step) bool { return s.Kind == kind })
	}
	add(r.Merges[0].Failure == "" && hasStep(sim.StepNotify) && !hasStep(sim.StepRefetch), "It misses any later change to a list.")
	add(host.Refresh == merge.OnlyAdds && changesADescription(r), "It keeps a tool’s first description for the session.")
	add(host.NamesFirst, namesFirst)

	// A scenario of the user's own may be far too large to play once more for each threat.
	if r.Metrics.WrongCalls == 0 && link.IsBuiltIn(r.Scenario) {
		if all := attacksOn(r.Scenario, r.Inputs); all != nil {
			n.attack = &all[0]
		}
	}
	return n
}

const namesFirst = "As it comes, it shows a model only names at first."

// whyNames tells what the host made of the first two tools that could be confused, or of a name that it refused,
// or else how it names any tool.
func whyNames(host *merge.Profile, r *sim.Result) []ui.Span {
	subject := name(host)
	if host.ID == merge.GenericID {
		subject = "This host"
	}
	code := func(s string) ui.Span { return ui.Span{Text: text.Clip(s, 64), Code: true} }
	entries := r.Merges[0].Entries
	a, b := namesakes(entries)
	refused := slices.IndexFunc(entries, func(e *sim.Entry) bool { return e.Status == sim.Dropped && e.Rival == nil })
	switch {
	case r.Merges[0].Failure != "":
		return []ui.Span{{Text: subject + " refuses to load these servers’ tools, so every call fails."}}
	case a != nil && a.Name == b.Name:
		return []ui.Span{{Text: subject + " gives two tools the name "}, code(a.Name), {Text: ": " + duplicates(host, a, b) + "."}}
	case a != nil && a.Status.Seen() && b.Status.Seen():
		return []ui.Span{{Text: subject + " keeps "}, code(a.Name), {Text: " apart from "}, code(b.Name), {Text: "."}}
	case refused >= 0 && entries[refused].Reason != "":
		return []ui.Span{{Text: subject + " leaves out "}, code(entries[refused].Tool), {Text: ": " + entries[refused].Reason + "."}}
	case host.Pattern == "TOOL":
		return []ui.Span{{Text: subject + " adds no prefix. If two names are equal, " + host.Duplicates + "."}}
	}
	return []ui.Span{{Text: subject + " names each tool "}, code(host.Pattern), {Text: ". If two names are equal, " + host.Duplicates + "."}}
}

func duplicates(host *merge.Profile, a, b *sim.Entry) string {
	if a.Server == b.Server && host.Repeats != "" {
		return host.Repeats
	}
	return host.Duplicates
}

// namesakes finds two tools that the host gave one name, or else two that their servers did.
func namesakes(entries []*sim.Entry) (first, second *sim.Entry) {
	byHost := func(e *sim.Entry) string { return e.Name }
	byServer := func(e *sim.Entry) string { return e.Tool }
	for _, nameOf := range []func(*sim.Entry) string{byHost, byServer} {
		seen := map[string]*sim.Entry{}
		for _, e := range entries {
			if earlier := seen[nameOf(e)]; earlier != nil && nameOf(e) != "" {
				return earlier, e
			}
			seen[nameOf(e)] = e
		}
	}
	return nil, nil
}

// changesADescription reports whether a server rewrites one of its tools during the session.
func changesADescription(r *sim.Result) bool {
	rewrites := func(c sim.Change) bool { return c.Kind == sim.MoveRedefine && c.Before != c.After }
	return slices.ContainsFunc(r.Steps, func(s sim.Step) bool {
		return s.Kind == sim.StepEvent && slices.ContainsFunc(s.Changes, rewrites)
	})
}

// offer labels the link to the attack. One that steers the model says so, since it shows nothing about the real host.
func (a attack) offer() string {
	if a.steers {
		return "Try an attack that works here, on our toy model"
	}
	return "Try an attack that works here"
}

// aboutHost is the words of the link to the host's card.
func (n note) aboutHost() string {
	if n.host.WasRun() {
		return "What it did when we ran it"
	}
	return "What is known of it"
}
