package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
)

var (
	errManyMoves  = errors.New("a run may have " + text.Count(limit.Moves, "move") + " at most")
	errLargeMoves = errors.New("the moves may have 1 MB at most; shorten their definitions")
)

// movesInput is the input whose text is a JSON list.
func (sc *Scenario) movesInput() input {
	return input{
		name: "moves",
		get:  func(in *Inputs) string { return writeMoves(in.Moves) },
		read: func(n jsondoc.Node) string {
			var moves []Move
			for _, item := range n.ListOf(0, limit.Moves) {
				m, _ := sc.readMove(item)
				moves = append(moves, m)
			}
			return writeMoves(moves)
		},
		set: func(in *Inputs, value string) error {
			moves, err := sc.parseMoves(value)
			if err != nil {
				return err
			}
			if len(writeMoves(moves)) > limit.MovesBytes { // escapes may have made them longer
				return errLargeMoves
			}
			in.Moves = moves
			return nil
		},
	}
}

func writeMoves(moves []Move) string {
	if len(moves) == 0 {
		return ""
	}
	moves = slices.Clone(moves)
	for i, m := range moves {
		if len(m.Definition) > 0 && !json.Valid(m.Definition) {
			moves[i].Definition = jsondoc.Encode(string(m.Definition)) // for the reader to refuse
		}
	}
	return string(jsondoc.Encode(moves))
}

// parseMoves reads a JSON list.
func (sc *Scenario) parseMoves(list string) (moves []Move, err error) {
	if list == "" {
		return nil, nil
	}
	items, err := splitMoves(list)
	if err != nil {
		return nil, err
	}
	for i, item := range items {
		m, _, err := sc.readMoveAlone(item)
		if err != nil {
			return nil, inMove(i, err)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// movesDepth leaves a run file room to hold the moves.
const movesDepth = limit.Depth - 1

func splitMoves(list string) ([]jsondoc.Node, error) {
	if len(list) > limit.MovesBytes {
		return nil, errLargeMoves
	}
	root, err := jsondoc.Parse([]byte(list), movesDepth)
	if err != nil {
		return nil, withoutPlace(err)
	}
	items := root.List()
	if len(items) > limit.Moves {
		return nil, errManyMoves
	}
	return items, withoutPlace(root.Err())
}

func inMove(i int, err error) error { return fmt.Errorf("move %d: %w", i+1, err) }

// readMoveAlone reads an item of a list as a document of its own, so that a fault's path starts at the move.
func (sc *Scenario) readMoveAlone(item jsondoc.Node) (Move, *Event, error) {
	alone, _ := jsondoc.Parse(item.Raw(), movesDepth) // it is a part of a valid document
	m, e := sc.readMove(alone)
	return m, e, withoutPlace(alone.Err())
}

func (sc *Scenario) readMove(n jsondoc.Node) (Move, *Event) {
	c := sc.readChange(n, MoveKinds())
	m := Move{Kind: c.kind, Server: sc.Servers[c.server], Tool: c.tool, Name: c.name}
	// A misspelt "after" would make the move happen at install, so an unknown key is a fault even in a stored file.
	o := n.ObjectOf(append([]string{"after", "kind", "server"}, changeKeys[c.kind]...)...)
	if after := o.Get("after"); after.Given() {
		m.After = new(after.Int())
		after.Check(sc.checkMoment(m.After))
	}
	m.To = o.Get("to").Text()
	if o.Get("definition").Given() {
		m.Definition = jsondoc.Encode(json.RawMessage(o.Get("definition").Raw()))
	}
	return m, newEvent(Event{changes: []change{c}})
}

func (sc *Scenario) checkMoment(after *int) error {
	if after == nil || *after >= 0 && *after <= len(sc.Script) {
		return nil
	}
	return fmt.Errorf("a move cannot come after call %d, because the session has %s (valid: 0 to %d; leave it out for a move at install)",
		*after, text.Count(len(sc.Script), "call"), len(sc.Script))
}
