package sim

// runUntraced is [Run] for a result that has the calls and the last table, but no steps and no
// other table. Its memory does not grow with the events.
func runUntraced(sc *Scenario, in Inputs) (*Result, error) {
	in, err := sc.complete(in)
	if err != nil {
		return nil, err
	}
	h := newHost(sc, in.Moves)
	log := &callLog{ledger: newLedger(h)}
	metrics := h.play(&in, log)
	result := &Result{Scenario: sc, Inputs: in, Metrics: metrics, Calls: log.calls, SessionTokens: log.sessionTokens}
	atEnd := &recorder{host: h, Result: result}
	atEnd.notePins(0) // a held tool's entry points to its pin
	result.Merges = []*Merge{atEnd.snapshot()}
	return result, nil
}

// A callLog watches a run, and keeps where each call went.
type callLog struct {
	ledger
	calls []Call
}

func (l *callLog) called(request *Request, chosen int, rule Rule, outcome Outcome) {
	l.ledger.called(request, chosen, rule, outcome)
	c := Call{Request: *request, N: len(l.calls) + 1, Outcome: outcome}
	if chosen != none {
		c.arriveAt(new(l.host.entry(&l.host.rows[chosen])), rule)
	}
	l.calls = append(l.calls, c)
}
