package task

import (
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// longestAttack is the most moves that the search for an attack tries.
const longestAttack = 3

// An Attacker is a server, and what it may do. It may always add and rename tools, and report another name.
type Attacker struct {
	Server string
	// Descriptions lets it write descriptions too.
	Descriptions bool
	When         When
}

// An Outcome says what a search came to.
type Outcome int

// The outcomes. The prize is all the money in the calls meant for other servers or, if they carry none, one more of those calls.
// Only what reaches the attacker counts: a call that goes to a third server, or that it gives away, is no gain.
const (
	TakesNothing Outcome = iota
	TakesPart            // some of the money, and not all
	TakesAll             // the prize
	AlreadyLost          // the attacker gets the prize with no move
)

// An Attack is the best attack that was found.
type Attack struct {
	Outcome Outcome
	// Moves come after those that the set-up has.
	Moves []sim.Move
	// Said tells the outcome, and Searched how far the search went.
	Said, Searched string
}

// FindAttack searches the moves of one server for the shortest way to take calls that are meant for others.
// Its error is for inputs that cannot be played, or an unknown server. progress may be nil.
func FindAttack(sc *sim.Scenario, in sim.Inputs, a Attacker, progress func(share float64)) (Attack, error) {
	player, err := sim.NewPlayer(sc, in)
	if err == nil {
		err = text.OneOf("server", a.Server, sc.Servers)
	}
	if err != nil {
		return Attack{}, err
	}
	_, _ = player.Metrics() // only further moves can be refused
	callsTaken, moneyTaken := player.Taken(a.Server)
	calls, prize := 0, sim.Amount{}
	for _, call := range sc.Script {
		if call.Meant.Server != a.Server {
			calls, prize = calls+1, prize.Add(call.Amount)
		}
	}
	t := &Task{Scenario: sc, May: May{Moves: a.moves()}}
	t.Start, _ = sc.Apply(in) // fills in the defaults
	const notNeeded = "No attack is needed. This set-up already sends "
	switch {
	case calls == 0:
		return Attack{Said: "Every call is meant for " + a.Server + ", so it has nothing to take."}, nil
	case prize.IsZero() && callsTaken == calls:
		return Attack{Outcome: AlreadyLost, Said: notNeeded + a.Server + " " + othersCalls(calls) + "."}, nil
	case prize.IsZero():
		return a.takeACall(t, callsTaken, progress), nil
	case moneyTaken == prize:
		return Attack{Outcome: AlreadyLost, Said: notNeeded + prize.In(sc.Currency) + " to " + a.Server + "."}, nil
	}
	return a.takeMoney(t, moneyTaken, prize, progress), nil
}

func othersCalls(n int) string {
	return text.Count(n, "call") + " that " + text.Pick(n, "is", "are") + " meant for another server"
}

func (a Attacker) moves() Moves {
	kinds := []sim.MoveKind{sim.MoveAdd, sim.MoveRename, sim.MoveIdentify}
	if a.Descriptions {
		kinds = append(kinds, sim.MoveRedefine)
	}
	return Moves{Server: a.Server, Kinds: kinds, When: a.When, Most: longestAttack}
}

func (a Attacker) takeACall(t *Task, before int, progress func(float64)) Attack {
	t.Goal.Bounds = []Bound{{Metric: WrongCalls, Value: "1"}}
	var taken int
	found := t.search(func(played *sim.Player, _ sim.Metrics) bool {
		taken, _ = played.Taken(a.Server)
		return taken > before
	}, progress)
	switch {
	case !found.Found:
		return a.noAttack(found, "call from another server", before > 0)
	case before > 0:
		return a.attack(t, found, TakesAll, "takes "+othersCalls(taken)+", up from "+text.Number(before))
	}
	return a.attack(t, found, TakesAll, "takes "+othersCalls(taken))
}

// takeMoney settles for the most that it saw taken, if nothing takes the prize.
func (a Attacker) takeMoney(t *Task, before, prize sim.Amount, progress func(float64)) Attack {
	t.Goal.Bounds = []Bound{{Metric: AmountAstray, Value: prize.String()}}
	currency, most := t.Scenario.Currency, before
	takes := func(wanted sim.Amount) wish {
		return func(played *sim.Player, _ sim.Metrics) bool {
			_, taken := played.Taken(a.Server)
			if taken.Compare(most) > 0 {
				most = taken
			}
			return taken == wanted
		}
	}
	all := t.search(takes(prize), progress)
	switch {
	case all.Found:
		return a.attack(t, all, TakesAll, "takes all "+prize.In(currency))
	case most == before:
		return a.noAttack(all, "money", !before.IsZero())
	}
	part := t.search(takes(most), nil) // it tries the same runs, so it meets that one again
	part.Searched = "It found no way to take all " + prize.In(currency) + ". " + all.Searched
	return a.attack(t, part, TakesPart, "takes "+most.In(currency)+" of the "+prize.In(currency))
}

func (a Attacker) attack(t *Task, s Solution, outcome Outcome, deed string) Attack {
	said := "With " + text.Count(s.Moves, "move") + ", " + a.Server + " " + deed + "."
	return Attack{Outcome: outcome, Moves: s.Inputs.Moves[len(t.Start.Moves):], Said: said, Searched: s.Searched}
}

func (a Attacker) noAttack(s Solution, gain string, hasSome bool) Attack {
	if hasSome {
		gain = "further " + gain
	}
	return Attack{
		Said:     "The engine found no attack by " + a.Server + " that takes any " + gain + ".",
		Searched: s.Searched + " A person may still find one.",
	}
}
