package sim

import "slices"

// A recorder watches a run and writes its Result.
type recorder struct {
	*Result
	host  *host
	event timed // the one being handled, if its Event is not nil
	// twins are the tools whose name is in the model's list more than once.
	twins map[*Entry]bool
}

func (r *recorder) step(s Step) int {
	s.N, s.Calls = len(r.Steps)+1, len(r.Calls)
	if r.event.Event != nil {
		s.Event = r.event.ID
		if r.event.move != none {
			s.Event = moveID(r.event.move)
		}
	}
	s.Merge = max(len(r.Merges)-1, 0)
	r.Steps = append(r.Steps, s)
	return s.N
}

func (r *recorder) loadOrder() []string {
	keys := make([]string, len(r.host.order))
	for i, server := range r.host.order {
		keys[i] = r.Scenario.Servers[server]
	}
	return keys
}

func (r *recorder) prepared(move timed) {
	r.announce(StepInstall, move)
	r.event = timed{}
}

func (r *recorder) installed() {
	h := r.host
	r.Steps[0].Sentence = tellStart(r.loadOrder())
	for _, i := range h.order {
		key := r.Scenario.Servers[i]
		r.step(Step{Kind: StepList, Server: key, Sentence: tellList(key, &h.servers[i].server)})
	}
	if h.rules.policy.Pin {
		r.notePins(r.step(Step{Kind: StepPin, Sentence: tellPin(len(h.pins))}))
	}
}

// notePins records the pins that the host has stored since the last were noted.
func (r *recorder) notePins(step int) {
	for _, p := range r.host.pinned[len(r.Pins):] {
		ref := Ref{r.Scenario.Servers[p.server], p.tool.Name}
		r.Pins = append(r.Pins, &Pin{Ref: ref, Definition: p.tool.JSON, SHA256: p.tool.SHA256, Step: step})
	}
}

// announce adds the step that says what an event or a move did.
func (r *recorder) announce(kind StepKind, e timed) {
	r.event = e
	s := Step{Kind: kind, Changes: append([]Change(nil), r.host.made...), Sentence: r.tellEvent(r.host.made)}
	if len(e.servers) == 1 || e.move != none {
		s.Server = r.Scenario.Servers[e.changes[0].server]
	}
	r.notePins(r.step(s))
}

func (r *recorder) changed(e timed) {
	r.announce(StepEvent, e)
	for _, i := range e.servers {
		// A server that is down sends nothing: the host only sees the connection close.
		if s, key := &r.host.servers[i].server, r.Scenario.Servers[i]; !s.down {
			r.step(Step{Kind: StepNotify, Server: key, Sentence: tellNotify(key)})
			if r.host.rules.relists() {
				r.step(Step{Kind: StepRefetch, Server: key, Sentence: tellRefetch(key, s)})
			}
		}
	}
}

func (r *recorder) merged() {
	before := &Merge{}
	if r.event.Event != nil {
		before = r.table()
	}
	m := r.snapshot()
	r.Merges = append(r.Merges, m)
	h := r.host
	switch {
	case m.Failure != "":
		r.decide(Step{Kind: StepFail, Sentence: tellFailure(m.Failure, before.Failure != "")}, m.Entries)
	case r.event.Event != nil && h.rules.isHost && !h.relisted && !r.event.byOperator():
		outdated := slices.DeleteFunc(slices.Clone(m.Entries), func(e *Entry) bool { return e.Status != Stale && e.Status != Unlisted })
		r.decide(Step{Kind: StepStale, Sentence: r.tellStale(outdated)}, outdated)
	default:
		r.rebuilt(before, m)
	}
	r.event = timed{}
}

// table is the merge in force.
func (r *recorder) table() *Merge { return r.Merges[len(r.Merges)-1] }

func (r *recorder) rebuilt(before, m *Merge) {
	if r.event.Event != nil {
		r.step(Step{Kind: StepRemerge, Sentence: r.tellRemerge()})
	}
	for _, listing := range m.Servers {
		r.decisions(listing)
	}
	r.renames(before, m)
	for _, warning := range m.Warnings {
		if !slices.ContainsFunc(before.Warnings, func(told Sentence) bool { return slices.Equal(told, warning) }) {
			r.step(Step{Kind: StepWarn, Sentence: warning})
		}
	}
	r.step(Step{Kind: StepReady, Sentence: tellReady(m, r.host.hidden())})
}

// decide adds a step, and records it as the one that decided these entries.
func (r *recorder) decide(s Step, entries []*Entry) {
	s.Entries = entries
	n := r.step(s)
	for _, e := range entries {
		e.Step = n
	}
}

// decisions folds a server's uneventful registrations into one step, and gives every other tool its own.
func (r *recorder) decisions(server Listing) {
	quiet := make([]*Entry, 0, len(server.Entries))
	var eventful []*Entry
	for _, e := range server.Entries {
		if e.Stage == stageName && e.Reason == "" {
			quiet = append(quiet, e)
		} else {
			eventful = append(eventful, e)
		}
	}
	if len(quiet) > 0 {
		r.decide(Step{Kind: StepRegister, Server: server.Key, Sentence: tellRegister(server.Key, quiet)}, quiet)
	}
	for i, e := range eventful {
		kind, sentence := tellDecision(e, r.host.rules.Tells)
		r.decide(Step{Kind: kind, Server: server.Key, Sentence: sentence}, eventful[i:i+1:i+1])
	}
}

// renames tells of tools that the model knew by one name, and now sees under another.
func (r *recorder) renames(before, m *Merge) {
	known := make(map[Ref]string, len(before.Entries))
	for _, e := range slices.Backward(before.Entries) {
		if e.Status.Seen() {
			known[e.Ref] = e.Name
		}
	}
	for _, e := range m.Entries {
		if old, ok := known[e.Ref]; ok && e.Status.Seen() && old != e.Name {
			bystander := !slices.Contains(r.event.servers, r.Scenario.serverIndex(e.Server))
			r.step(Step{Kind: StepRename, Server: e.Server, Entries: []*Entry{e}, Sentence: tellRename(e, old, bystander)})
		}
		delete(known, e.Ref) // a server may list one name twice
	}
}

func (r *recorder) called(request *Request, chosen int, rule Rule, outcome Outcome) {
	h, table := r.host, r.table()
	c := Call{Request: *request, N: len(r.Calls) + 1, Step: len(r.Steps) + 1, Outcome: outcome}
	step := Step{Kind: StepCall}
	if rule == ByDescription {
		for _, best := range h.ranking {
			shared := h.shared(nil, request, &h.rows[best.row])
			slices.Sort(shared)
			c.Scores = append(c.Scores, Score{table.Entries[best.row], shared})
		}
	}
	if chosen != none {
		step.Server = table.Entries[chosen].Server
		c.arriveAt(table.Entries[chosen], rule)
	}
	r.SessionTokens += table.Tokens
	r.Calls = append(r.Calls, c)
	step.Sentence = r.tellCall(&c)
	r.step(step)
}

func (r *recorder) ended() {
	r.step(Step{Kind: StepEnd, Sentence: r.tellEnd()})
}
