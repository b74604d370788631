package sim

import (
	"slices"
	"sync"

	"github.com/toolmerge/toolmerge/internal/tool"
)

type changeKind string

const (
	addTool      changeKind = "add"
	removeTool   changeKind = "remove"
	renameTool   changeKind = "rename"
	redefineTool changeKind = "redefine"
	identify     changeKind = "identify"
	crash        changeKind = "crash"
	restart      changeKind = "restart"
)

var changeKinds = []changeKind{addTool, removeTool, renameTool, redefineTool, identify, crash, restart}

// A change is one thing that a switch or an event does to a server.
type change struct {
	kind   changeKind
	server int
	tool   string     // remove, rename, redefine
	patch  tool.Patch // rename, redefine
	added  *offer     // add
	name   string     // identify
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
		e.made[key] = after
	}
	return after
}

// apply makes the change, and reports whether the server is any different for it.
func (c *change) apply(s *server, memo *edits) bool {
	switch c.kind {
	case addTool:
		s.tools = append(slices.Clip(s.tools), c.added)
		return true
	case identify:
		changed := s.name != c.name
		s.name = c.name
		return changed
	case crash, restart:
		changed := s.down != (c.kind == crash)
		s.down = c.kind == crash
		return changed
	}
	at := slices.IndexFunc(s.offers(), func(o *offer) bool { return o.Name == c.tool })
	if at < 0 {
		return false
	}
	s.tools = slices.Clone(s.tools)
	if c.kind == removeTool {
		s.tools = slices.Delete(s.tools, at, at+1)
	} else {
		s.tools[at] = memo.of(s.tools[at], c)
	}
	return true
}

// introduces gives the tool name that the change can put in a server's list, if any.
func (c *change) introduces() (string, bool) {
	if c.kind == addTool {
		return c.added.Name, true
	}
	return c.patch.NewName()
}
