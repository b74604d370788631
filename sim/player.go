package sim

import (
	"errors"
	"slices"

	"github.com/toolmerge/toolmerge/internal/limit"
)

// A Player plays one set of inputs many times, each time with other moves added
// after its own. It writes no trace, and it is not safe for concurrent use.
type Player struct {
	host *host
	in   Inputs
	own  []timed
	last ledger
}

// A ledger watches a run, and keeps what its metrics leave out.
type ledger struct {
	unwatched
	host                       *host
	tableTokens, sessionTokens int
	taken                      []haul // for each server
}

// A haul is the calls that a server got, though they were meant for another.
type haul struct {
	calls  int
	amount Amount
}

func newLedger(h *host) ledger { return ledger{host: h, taken: make([]haul, len(h.servers))} }

func (l *ledger) merged() {
	l.tableTokens = 0
	for _, i := range l.host.seen {
		l.tableTokens += l.host.rows[i].tool.Tokens
	}
}

func (l *ledger) called(r *Request, chosen int, _ Rule, outcome Outcome) {
	l.sessionTokens += l.tableTokens
	if outcome == Wrong && l.host.rows[chosen].server != r.server {
		taken := &l.taken[l.host.rows[chosen].server]
		taken.calls, taken.amount = taken.calls+1, taken.amount.Add(r.Amount)
	}
}

// NewPlayer checks the inputs as [Run] does.
func NewPlayer(sc *Scenario, in Inputs) (*Player, error) {
	in, err := sc.complete(in)
	if err != nil {
		return nil, err
	}
	h := newHost(sc, in.Moves)
	return &Player{host: h, in: in, own: slices.Clip(h.moves), last: newLedger(h)}, nil
}

// Metrics are those of the run with some more moves.
func (p *Player) Metrics(more ...Move) (Metrics, error) {
	if err := p.add(more); err != nil {
		return Metrics{}, err
	}
	p.last.sessionTokens = 0
	clear(p.last.taken)
	return p.host.play(&p.in, &p.last), nil
}

// SessionTokens is the [Result.SessionTokens] of the run that [Player.Metrics] has just played.
func (p *Player) SessionTokens() int { return p.last.sessionTokens }

// Taken counts the calls of the last run which a server got though they were meant for another, and their money.
func (p *Player) Taken(server string) (calls int, amount Amount) {
	i := p.host.sc.serverIndex(server)
	if i < 0 {
		return 0, Amount{}
	}
	return p.last.taken[i].calls, p.last.taken[i].amount
}

// Again makes the script's calls once more, on the table that the last run left, and counts how they go.
func (p *Player) Again() Metrics {
	var m Metrics
	for i := range p.host.sc.Script {
		p.host.call(&p.host.sc.Script[i], &m, unwatched{})
	}
	return m
}

// Offers lists the servers, in the scenario's order, as one further move would
// find them after so many calls, or at install if after is nil. The entries are
// what each server offers. They have not been merged, so they have no status.
func (p *Player) Offers(after *int, more ...Move) ([]Listing, error) {
	h := p.host
	if err := errors.Join(h.sc.checkMoment(after), p.add(more)); err != nil {
		return nil, err
	}
	if after == nil {
		h.install(&p.in, unwatched{})
	} else {
		h.playUntil(*after, &p.in, unwatched{})
	}
	listings := make([]Listing, len(h.servers))
	for i := range h.servers {
		listings[i] = h.listing(i)
		for _, tool := range h.servers[i].offers() {
			listings[i].Entries = append(listings[i].Entries, new(h.entry(&row{server: i, tool: tool, name: tool.Name})))
		}
	}
	return listings, nil
}

// add puts some moves after the player's own, in place of those that it added before.
func (p *Player) add(more []Move) error {
	if len(p.own)+len(more) > limit.Moves {
		return errManyMoves
	}
	h := p.host
	h.moves = append(h.moves[:0], p.own...)
	for i := range more {
		known, err := h.sc.checkMove(&more[i])
		if err != nil {
			return inMove(len(h.moves), err)
		}
		h.moves = append(h.moves, timed{more[i].position(), known.event, len(h.moves)})
	}
	return nil
}
