package sim

import "github.com/toolmerge/toolmerge/internal/limit"

// Run plays the scenario under the inputs. The only errors are inputs that the
// scenario does not know; they list the valid values.
func Run(sc *Scenario, in Inputs) (*Result, error) {
	in, err := sc.complete(in)
	if err != nil {
		return nil, err
	}
	h := newHost(sc)
	rec := &recorder{host: h, Result: &Result{Scenario: sc, Inputs: in}}
	rec.Calls, rec.Steps = make([]Call, 0, len(sc.Script)), make([]Step, 0, len(sc.Script)+32)
	rec.Metrics = h.play(&in, rec)
	rec.ended()
	return rec.Result, nil
}

// A watcher is told what happens in a run, just after it has happened.
type watcher interface {
	installed()
	changed(e *Event, took []*change)
	merged()
	called(r *Request, chosen int, rule Rule, outcome Outcome)
}

// unwatched is the watcher of a run whose metrics are all that is wanted.
type unwatched struct{}

func (unwatched) installed()                          {}
func (unwatched) changed(*Event, []*change)           {}
func (unwatched) merged()                             {}
func (unwatched) called(*Request, int, Rule, Outcome) {}

// play runs the session under complete, valid inputs.
func (h *host) play(in *Inputs, w watcher) Metrics {
	h.install(in)
	w.installed()
	h.merge()
	w.merged()

	positions := make([]Position, 0, limit.Named)
	for _, e := range h.sc.Events {
		positions = append(positions, in.Events[e.ID])
	}
	var m Metrics
	for done := 0; ; done++ {
		for i, at := range positions {
			if int(at) == done {
				h.playEvent(&h.sc.Events[i], w)
			}
		}
		if done == len(h.sc.Script) {
			break
		}
		h.call(&h.sc.Script[done], &m, w)
	}
	m.CollisionsDetected = len(h.reported)
	m.ToolsHidden = h.hidden()
	return m
}

func (h *host) playEvent(e *Event, w watcher) {
	var took []*change
	for i := range e.changes {
		if c := &e.changes[i]; c.apply(&h.servers[c.server].server, h.sc.edits) {
			took = append(took, c)
		}
	}
	h.relisted = false
	for _, server := range e.servers {
		h.refresh(server)
	}
	w.changed(e, took)
	h.merge()
	w.merged()
}

func (h *host) call(r *Request, m *Metrics, w watcher) {
	chosen, rule := h.choose(r)
	outcome := Correct
	switch {
	case chosen == none || h.rows[chosen].withdrawn:
		outcome = Failed
		m.FailedCalls++
	case h.ref(&h.rows[chosen]) != r.Meant:
		outcome = Wrong
		m.WrongCalls++
		m.AmountAstray = m.AmountAstray.plus(r.Amount)
	default:
		m.CorrectCalls++
	}
	w.called(r, chosen, rule, outcome)
}
