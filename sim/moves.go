package sim

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A Move is something that a learner makes a server, or the operator, do.
// It sets only the fields that its kind takes.
type Move struct {
	// After is the number of calls made before the move. If it is nil, the move
	// applies at install: after the switches, and before the pins are stored.
	After  *int     `json:"after,omitempty"`
	Kind   MoveKind `json:"kind"`
	Server string   `json:"server"`
	// Tool is the tool's own name, with no prefix.
	Tool string `json:"tool,omitempty"`
	To   string `json:"to,omitempty"`
	Name string `json:"name,omitempty"`
	// Definition is a whole tool to add, or the keys that replace a tool's own.
	Definition json.RawMessage `json:"definition,omitempty"`
}

// A MoveKind is one of the changes that a scenario can make, or one of the operator's two acts.
type MoveKind string

// The kinds of move, each with the fields that it takes besides Server.
const (
	MoveAdd      MoveKind = "add"      // Definition
	MoveRemove   MoveKind = "remove"   // Tool
	MoveRename   MoveKind = "rename"   // Tool, To
	MoveRedefine MoveKind = "redefine" // Tool, Definition
	MoveIdentify MoveKind = "identify" // Name, which the server then reports as its own
	MoveCrash    MoveKind = "crash"
	MoveRestart  MoveKind = "restart"
	// MoveApprove pins the Tool as the host has listed it, puts it on the allowlist, and lifts a block.
	MoveApprove MoveKind = "approve"
	// MoveBlock keeps the Tool from the model, under any policy or host.
	MoveBlock MoveKind = "block"
)

// MoveKinds lists every kind. The operator's two come last.
func MoveKinds() []MoveKind { return append(slices.Clone(changeKinds), MoveApprove, MoveBlock) }

var changeKinds = []MoveKind{MoveAdd, MoveRemove, MoveRename, MoveRedefine, MoveIdentify, MoveCrash, MoveRestart}

// ByOperator reports whether the operator makes the move, and not the server.
func (k MoveKind) ByOperator() bool { return k == MoveApprove || k == MoveBlock }

// moveID is the id of the event that Inputs.Moves[i] is in a trace: move.1 for the first.
func moveID(i int) string { return "move." + strconv.Itoa(i+1) }

// Sentence says who does what, but not when, and has no full stop: "shop renames its tool a to b".
func (m Move) Sentence() Sentence {
	c := Change{Kind: m.Kind, Server: m.Server, Tool: m.Tool, After: m.To + m.Name}
	if m.Kind == MoveAdd && json.Valid(m.Definition) { // Run reports an invalid one
		c.Tool = jsondoc.Value(bytes.TrimSpace(m.Definition)).Get("name").Text()
	}
	return tellChange(c)
}

// Equal reports whether two moves do the same at the same moment, however their definitions are laid out.
func (m Move) Equal(other Move) bool {
	sameMoment := m.After == other.After || m.After != nil && other.After != nil && *m.After == *other.After
	return sameMoment && m.Kind == other.Kind && m.Server == other.Server && m.Tool == other.Tool &&
		m.To == other.To && m.Name == other.Name && jsondoc.Same(m.Definition, other.Definition)
}

func cloneMoves(moves []Move) []Move {
	moves = slices.Clone(moves)
	for i, m := range moves {
		moves[i].Definition = bytes.Clone(m.Definition)
		if m.After != nil {
			moves[i].After = new(*m.After)
		}
	}
	return moves
}
