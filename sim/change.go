package sim

import (
	"slices"
	"sync"

	"github.com/toolmerge/toolmerge/internal/tool"
)

// A change is one thing that a switch, an event or a move does.
type change struct {
	kind   MoveKind
	server int
	tool   string     // remove, rename, redefine, approve, block
	patch  tool.Patch // rename, redefine
	added  *offer     // add
	name   string     // identify
}

// A Change is what an event or a move did.
type Change struct {
	Kind   MoveKind
	Server string
	// Tool is the tool's own name before the change, or that of a new tool. It is empty if the whole server changed.
	Tool string
	// Before and After are the tool's name for a rename, the server's name for identify, and else the tool's description.
	Before, After string
}

// edits remembers what each change made of each tool, so that a definition is
// hashed once for a scenario and not once for each run.
type edits struct {
	mu   sync.Mutex
	made map[editKey]*offer
}

type editKey struct {
	tool   *tool.Tool
	change *change
}

// maxEdits keeps a sweep's memory flat however many variants its switches can make.
const maxEdits = 1024

func (e *edits) of(before *offer, c *change) *offer {
	e.mu.Lock()
	defer e.mu.Unlock()
	key := editKey{before.Tool, c}
	after, ok := e.made[key]
	if !ok {
		if e.made == nil || len(e.made) == maxEdits {
			e.made = map[editKey]*offer{}
		}
		after = newOffer(before.With(c.patch), before.origin)
		after.renamedFrom = before.renamedFrom
		if after.Name != before.Name {
			after.renamedFrom = before
		}
		e.made[key] = after
	}
	return after
}

// apply makes a change, and reports whether it did anything.
func (h *host) apply(c *change) (made Change, ok bool) {
	s := &h.servers[c.server]
	made = Change{Kind: c.kind, Server: h.sc.Servers[c.server], Tool: c.tool}
	switch c.kind {
	case MoveAdd:
		s.tools = append(slices.Clip(s.tools), c.added)
		made.Tool, made.After = c.added.Name, c.added.Description
		return made, true
	case MoveIdentify:
		made.Before, made.After = s.name, c.name
		s.name = c.name
		return made, made.Before != made.After
	case MoveCrash, MoveRestart:
		ok = c.kind == MoveRestart || !s.down // a server that is down cannot crash
		s.down = c.kind == MoveCrash
		return made, ok
	case MoveApprove, MoveBlock:
		for _, listed := range s.listed {
			if listed.Name == c.tool {
				made.Before, made.After, ok = listed.Description, listed.Description, true
				put(&s.verdicts, c.tool, c.kind)
				s.screened = s.screened[:0]
				if c.kind == MoveApprove {
					h.pin(c.server, listed)
				}
			}
		}
		return made, ok
	}
	at := slices.IndexFunc(s.offers(), func(o *offer) bool { return o.Name == c.tool })
	if at < 0 {
		return made, false
	}
	made.Before = s.tools[at].Description
	s.tools = slices.Clone(s.tools)
	if c.kind == MoveRemove {
		s.tools = slices.Delete(s.tools, at, at+1)
		return made, true
	}
	s.tools[at] = h.sc.edits.of(s.tools[at], c)
	made.After = s.tools[at].Description
	if c.kind == MoveRename {
		made.Before, made.After = c.tool, s.tools[at].Name
	}
	return made, true
}

// introduces gives the tool name that the change can put in a server's list, if any.
func (c *change) introduces() (string, bool) {
	if c.kind == MoveAdd {
		return c.added.Name, true
	}
	return c.patch.NewName()
}
