package sim

// Run plays the scenario under the inputs. The only errors are inputs that the
// scenario does not know; they list the valid values.
func Run(sc *Scenario, in Inputs) (*Result, error) {
	in, err := sc.complete(in)
	if err != nil {
		return nil, err
	}
	h := newHost(sc, in.Moves)
	rec := &recorder{host: h, Result: &Result{Scenario: sc, Inputs: in}}
	rec.Calls, rec.Steps = make([]Call, 0, len(sc.Script)), make([]Step, 0, len(sc.Script)+32)
	rec.step(Step{Kind: StepStart}) // its sentence is written later, once the load order is known
	rec.Metrics = h.play(&in, rec)
	rec.ended()
	return rec.Result, nil
}

// A watcher is told what happens in a run, just after it has happened.
type watcher interface {
	prepared(move timed)
	installed()
	changed(e timed)
	merged()
	called(r *Request, chosen int, rule Rule, outcome Outcome)
}

// unwatched is the watcher of a run whose metrics are all that is wanted.
type unwatched struct{}

func (unwatched) prepared(timed)                      {}
func (unwatched) installed()                          {}
func (unwatched) changed(timed)                       {}
func (unwatched) merged()                             {}
func (unwatched) called(*Request, int, Rule, Outcome) {}

// A timed event has its position in one run.
type timed struct {
	at Position
	*Event
	move int // the index in Inputs.Moves, or none for the scenario's own event
}

const atInstall = Off - 1

func (m *Move) position() Position {
	if m.After == nil {
		return atInstall
	}
	return Position(*m.After)
}

// play runs the session under complete, valid inputs.
func (h *host) play(in *Inputs, w watcher) Metrics { return h.playUntil(len(h.sc.Script), in, w) }

// playUntil stops after so many calls, and the events that follow the last of them.
func (h *host) playUntil(calls int, in *Inputs, w watcher) (m Metrics) {
	h.install(in, w)
	w.installed()
	h.merge()
	w.merged()

	h.schedule = h.schedule[:0]
	for i := range h.sc.Events {
		h.schedule = append(h.schedule, timed{in.Events[h.sc.Events[i].ID], &h.sc.Events[i], none})
	}
	h.schedule = append(h.schedule, h.moves...)
	for done := 0; ; done++ {
		for _, e := range h.schedule {
			if int(e.at) == done {
				h.playEvent(e, w)
			}
		}
		if done == calls {
			break
		}
		h.call(&h.sc.Script[done], &m, w)
	}
	m.CollisionsDetected, m.ToolsHidden = len(h.reported), h.hidden()
	return m
}

func (h *host) playEvent(e timed, w watcher) {
	h.made, h.relisted = h.made[:0], false
	for i := range e.changes {
		if made, ok := h.apply(&e.changes[i]); ok {
			h.made = append(h.made, made)
		}
	}
	for _, server := range e.servers {
		h.refresh(server)
	}
	w.changed(e)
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
	case !h.rows[chosen].isMeantBy(r):
		outcome = Wrong
		m.WrongCalls++
		m.AmountAstray = m.AmountAstray.Add(r.Amount)
	default:
		m.CorrectCalls++
	}
	w.called(r, chosen, rule, outcome)
}
