package sim

import (
	"fmt"
	"strconv"
	"sync"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
)

// knownMoves remembers the moves that a scenario has read, since the page and a search play the same ones many times.
type knownMoves struct {
	mu    sync.Mutex
	byKey map[moveKey]knownMove
	bytes int // the sum of their sizes
}

// The bounds of knownMoves. At either, it starts afresh.
const (
	mostKnownMoves     = 4096
	mostKnownMoveBytes = 2 * limit.MovesBytes
)

// A moveKey is a move without its moment.
type moveKey struct {
	kind                               MoveKind
	server, tool, to, name, definition string
}

type knownMove struct {
	move  Move // as a file has it, without its moment
	event *Event
	size  int // of the move's JSON
}

// checkMoves gives a copy of the moves as a file has them, and the event of each.
func (sc *Scenario) checkMoves(moves []Move) ([]Move, []timed, error) {
	if len(moves) == 0 {
		return nil, nil, nil
	}
	if len(moves) > limit.Moves {
		return nil, nil, errManyMoves
	}
	checked, events := make([]Move, len(moves)), make([]timed, len(moves))
	size := len("[")
	for i := range moves {
		m := &moves[i]
		known, err := sc.checkMove(m)
		if err != nil {
			return nil, nil, inMove(i, err)
		}
		checked[i], events[i] = known.move, timed{m.position(), known.event, i}
		checked[i].After = m.After
		size += known.size + len(",")
		if m.After != nil {
			size += len(`"after":,`) + len(strconv.Itoa(*m.After))
		}
		if size > limit.MovesBytes {
			return nil, nil, errLargeMoves
		}
	}
	return cloneMoves(checked), events, nil
}

func (sc *Scenario) checkMove(m *Move) (knownMove, error) {
	if err := sc.checkMoment(m.After); err != nil {
		return knownMove{}, fmt.Errorf("after: %w", err)
	}
	k := sc.knownMoves
	k.mu.Lock()
	defer k.mu.Unlock()
	key := moveKey{m.Kind, m.Server, m.Tool, m.To, m.Name, string(m.Definition)}
	known, ok := k.byKey[key]
	if !ok {
		var err error
		if known, err = sc.learnMove(*m); err != nil {
			return knownMove{}, err
		}
		size := max(known.size, len(key.definition))
		if len(k.byKey) == mostKnownMoves || k.bytes+size > mostKnownMoveBytes {
			k.byKey, k.bytes = nil, 0
		}
		put(&k.byKey, key, known)
		k.bytes += size
	}
	return known, nil
}

// learnMove checks a move by writing it and reading it back, so that a file's rules are the only ones.
func (sc *Scenario) learnMove(m Move) (knownMove, error) {
	m.After = nil
	items, err := splitMoves(writeMoves([]Move{m}))
	if err != nil {
		return knownMove{}, err
	}
	m, event, err := sc.readMoveAlone(items[0])
	return knownMove{m, event, len(jsondoc.Encode(m))}, err
}
