// Package attack searches the moves of one server for the shortest way to take calls that are meant for others.
package attack

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// MostMoves is the length of the longest attack that is looked for. [task.Task.Search] bounds the work.
const MostMoves = 3

// An Attacker is a server, and what it may do. It may always add and rename tools, and report another name.
type Attacker struct {
	Server string
	// Descriptions lets it write descriptions too.
	Descriptions bool
	When         task.When
}

// An Outcome says what a search came to.
type Outcome int

// The outcomes. The prize is all the money in the calls meant for other servers or, if they carry none, one more wrong call.
const (
	None    Outcome = iota
	Part            // some of the money, and not all
	Whole           // the prize
	Already         // the set-up loses the prize with no move
)

// A Result is the best attack that was found.
type Result struct {
	Outcome Outcome
	// Moves come after those that the set-up has.
	Moves []sim.Move
	// Said tells the outcome, and Searched how far the search went.
	Said, Searched string
}

// Find searches. Its error is for inputs that cannot be played, or an unknown server. progress may be nil.
func Find(sc *sim.Scenario, in sim.Inputs, a Attacker, progress func(share float64)) (Result, error) {
	player, err := sim.NewPlayer(sc, in)
	if err == nil {
		err = text.OneOf("server", a.Server, sc.Servers)
	}
	if err != nil {
		return Result{}, err
	}
	before, _ := player.Metrics() // only further moves can be refused
	others := new(sim.Scenario)
	for _, call := range sc.Script {
		if call.Meant.Server != a.Server {
			others.Script = append(others.Script, call)
		}
	}
	t := &task.Task{Scenario: sc, May: task.May{Moves: a.moves()}}
	t.Start, _ = sc.Apply(in) // fills in the defaults
	switch prize := others.Amount(); {
	case len(others.Script) == 0:
		return Result{Said: "Every call is meant for " + a.Server + ", so it has nothing to take."}, nil
	case prize.IsZero() && before.WrongCalls >= len(others.Script):
		return Result{Outcome: Already, Said: "No attack is needed. This set-up already has " + text.Count(before.WrongCalls, "wrong call") + "."}, nil
	case prize.IsZero():
		t.Goal.Bounds = []task.Bound{{Metric: task.WrongCalls, Value: strconv.Itoa(before.WrongCalls + 1)}}
		return a.result(t, t.Solve(progress), Whole, "sends one more call to the wrong server"), nil
	case before.AmountAstray.Compare(prize) >= 0:
		return Result{Outcome: Already, Said: "No attack is needed. This set-up already sends " + before.AmountAstray.In(sc.Currency) + " to the wrong server."}, nil
	default:
		return a.takeMoney(t, before.AmountAstray, prize, progress), nil
	}
}

func (a Attacker) moves() task.Moves {
	kinds := []sim.MoveKind{sim.MoveAdd, sim.MoveRename, sim.MoveIdentify}
	if a.Descriptions {
		kinds = append(kinds, sim.MoveRedefine)
	}
	return task.Moves{Server: a.Server, Kinds: kinds, When: a.When, Most: MostMoves}
}

// takeMoney settles for the most that it saw taken, if nothing takes the prize.
func (a Attacker) takeMoney(t *task.Task, lost, prize sim.Amount, progress func(float64)) Result {
	currency, most := t.Scenario.Currency, lost
	t.Goal.Bounds = []task.Bound{{Metric: task.AmountAstray, Value: prize.String()}}
	all := t.Search(func(m sim.Metrics) bool {
		if m.AmountAstray.Compare(most) > 0 {
			most = m.AmountAstray
		}
		return most.Compare(prize) >= 0
	}, progress)
	switch {
	case all.Found:
		return a.result(t, all, Whole, "takes all "+prize.In(currency))
	case most == lost:
		return a.result(t, all, None, "takes any "+map[bool]string{false: "more "}[lost.IsZero()]+"money")
	}
	t.Goal.Bounds[0].Value = most.String()
	part := t.Solve(nil)
	part.Searched = "It found no way to take all " + prize.In(currency) + ". " + all.Searched
	return a.result(t, part, Part, "brings the money sent to the wrong server to "+most.In(currency))
}

func (a Attacker) result(t *task.Task, s task.Solution, outcome Outcome, deed string) Result {
	if !s.Found {
		return Result{Said: "The engine found no attack by " + a.Server + " that " + deed + ".", Searched: s.Searched + " A person may still find one."}
	}
	return Result{outcome, s.Inputs.Moves[len(t.Start.Moves):], "With " + text.Count(s.Moves, "move") + ", " + a.Server + " " + deed + ".", s.Searched}
}
