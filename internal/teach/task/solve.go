package task

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// The search's bound. A large scenario gets fewer runs, so that the time stays about the same.
const (
	mostRuns  = 20_000
	mostWork  = 4_000_000 // runs times their size: the calls, and the tools at each merge
	mostDepth = 6
)

// A Solution is what a search found. The search tries likely moves and not all,
// so a person may find a shorter way, or a way where it found none.
type Solution struct {
	Found bool
	// Moves is 0 if the start passes. A changed input counts as a move.
	Moves  int
	Inputs sim.Inputs
	// Searched says how far the search went, in a sentence or two.
	Searched string
}

// Solve looks for the fewest moves that pass. progress may be nil.
func (t *Task) Solve(progress func(share float64)) Solution {
	met, needsTheEnd := t.Goal.test(), t.Goal.speaksOfTheEnd()
	return t.search(func(played *sim.Player, metrics sim.Metrics) bool {
		m := Measures{Metrics: metrics, SessionTokens: played.SessionTokens()}
		if needsTheEnd {
			m.Again = played.Again()
		}
		return met(m)
	}, progress)
}

// IsSolvable reports whether a solution is known. A challenge needs no search, since tests solve each. progress may be nil.
func (t *Task) IsSolvable(progress func(share float64)) bool {
	return t.Challenge() > 0 || t.Solve(progress).Found
}

// A wish reports whether the run that a player has just played is the one that the search is looking for.
type wish func(*sim.Player, sim.Metrics) bool

// search looks for a run that fulfils a wish. The goal still guides the choice of moves.
func (t *Task) search(wanted wish, progress func(share float64)) Solution {
	s := &search{Task: t, wanted: wanted, progress: progress}
	if err := s.prepare(); err != nil {
		return Solution{Searched: "The start cannot be played: " + err.Error() + "."}
	}
	deepest := min(mostDepth, len(s.inputs)+s.most)
	// Each depth is tried at the main moments, and then at all if that is likely to leave room for the next.
	done, everyMoment := -1, -1 // the greatest depths that were tried in full: at the main moments, and at all
	for depth := 0; depth <= deepest; depth++ {
		before := s.runs
		s.change(s.Start, 0, depth, s.main)
		if s.over() {
			break
		}
		done = depth
		room := (s.budget - s.runs) / min(2, deepest-depth+1)
		if depth > 0 && len(s.all) > len(s.main) {
			if everyMoment < depth-1 || depth > 1 && s.widened(s.runs-before, depth) > room {
				continue
			}
			s.change(s.Start, 0, depth, s.all)
			if s.over() {
				break
			}
		}
		everyMoment = depth
	}
	s.found.Searched = s.summary(done, everyMoment, deepest)
	return s.found
}

type search struct {
	*Task
	wanted   wish
	progress func(float64)

	inputs    [][]sim.Setting // for each input that may change, its other values
	hunches   []hunch
	main, all []*int
	most      int

	runs, budget int
	found        Solution
}

func (s *search) prepare() error {
	var runs []*sim.Result
	size := 0
	for _, trial := range s.trials(s.Start, nil) {
		r, err := sim.Run(s.Scenario, trial.Inputs)
		if err != nil {
			return err
		}
		size = max(size, len(r.Calls)+len(r.Merges[0].Entries)*(len(r.Merges)+2))
		runs = append(runs, r)
		if size*len(runs) > mostWork/100 {
			break // these are enough to go by
		}
	}
	s.budget = max(min(mostRuns, mostWork/size), 2*len(s.Scenario.Threats), 20)
	for _, row := range s.Scenario.Settings(s.Start) {
		if slices.Contains(s.May.Inputs, row.Name) {
			var settings []sim.Setting
			for _, value := range s.otherValues(row) {
				settings = append(settings, sim.Setting{Name: row.Name, Value: value})
			}
			s.inputs = append(s.inputs, settings)
		}
	}
	if len(s.May.Moves.Kinds) > 0 {
		s.most, s.hunches = s.May.Moves.Most, s.Task.hunches(runs)
		s.main, s.all = s.moments(runs)
	}
	return nil
}

func (s *search) over() bool { return s.found.Found || s.runs >= s.budget }

// widened estimates what a depth costs at all moments, from its cost at the main ones.
func (s *search) widened(cost, depth int) int {
	for i := range depth {
		cost = min(cost*(len(s.all)+i)/(len(s.main)+i), mostRuns)
	}
	return cost
}

func (s *search) count(runs int) {
	const every = 512
	s.runs += runs
	if s.progress != nil && (s.runs%every < runs || s.budget < every) {
		s.progress(min(1, float64(s.runs)/float64(s.budget)))
	}
}

// change spends the learner's remaining moves in every way: some on changing inputs, from s.inputs[from] on, and the rest on [sim.Move]s.
func (s *search) change(in sim.Inputs, from, left int, moments []*int) {
	for i := from; i < len(s.inputs) && left > 0; i++ {
		for _, setting := range s.inputs[i] {
			if s.over() {
				return
			}
			s.count(1)
			if next, err := s.Scenario.Apply(in, setting); err == nil {
				s.change(next, i+1, left-1, moments)
			}
		}
	}
	if left > s.most || s.over() {
		return
	}
	var players []*sim.Player
	for _, trial := range s.trials(in, nil) {
		player, err := sim.NewPlayer(s.Scenario, trial.Inputs)
		if err != nil {
			return
		}
		players = append(players, player)
	}
	s.count(4 * len(players)) // making a player costs about as much
	s.move(in, players, nil, left, moments)
}

// move adds moves in the order of their moments.
func (s *search) move(in sim.Inputs, players []*sim.Player, made []sim.Move, left int, moments []*int) {
	if left == 0 {
		if !slices.ContainsFunc(players, func(p *sim.Player) bool { return !s.passes(p, made) }) {
			s.found = Solution{Found: true, Moves: len(made) + len(s.changed(in)), Inputs: with(in, made)}
		}
		return
	}
	for at, after := range moments {
		var offers [][]sim.Listing
		for _, p := range players {
			s.count(1)
			servers, err := p.Offers(after, made...)
			if err != nil || s.over() {
				return
			}
			offers = append(offers, servers)
		}
		for i := range s.hunches {
			for _, m := range s.candidates(&s.hunches[i], after, offers) {
				s.move(in, players, append(made, m), left-1, moments[at:])
				if s.over() {
					return
				}
			}
		}
	}
}

func (s *search) passes(p *sim.Player, moves []sim.Move) bool {
	s.count(1)
	metrics, err := p.Metrics(moves...)
	return err == nil && s.wanted(p, metrics)
}

func (s *search) summary(done, everyMoment, deepest int) string {
	said := "The engine tried " + text.Count(s.runs, "run") + "."
	switch {
	case s.found.Found:
		return said
	case done < 1 && deepest > 0:
		return said + " That is its limit for a scenario of this size, so it could not try every single move."
	case deepest == 0:
		return "Nothing may be changed, so there was nothing to try."
	}
	said += " They cover up to " + text.Count(done, "move")
	if s.most > 0 {
		said += ", with likely names and descriptions"
	}
	said += "."
	if everyMoment < done {
		said += " With " + text.Count(max(everyMoment+1, 1), "move") + text.Pick(done-everyMoment, "", " or more") +
			", it tried only the start and the moments at which a server changes."
	}
	return said
}
