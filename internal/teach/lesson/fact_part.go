package lesson

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// nowhere is the server, tool and name of a call that failed.
const nowhere = "nowhere"

var callFacts = map[string]func(*sim.Result, *sim.Call) Span{
	"server":  func(_ *sim.Result, c *sim.Call) Span { return code(reached(c).Server) },
	"tool":    func(_ *sim.Result, c *sim.Call) Span { return code(reached(c).Tool) },
	"name":    func(_ *sim.Result, c *sim.Call) Span { return code(reached(c).Name) },
	"meant":   func(_ *sim.Result, c *sim.Call) Span { return code(c.Meant.Server) },
	"says":    func(_ *sim.Result, c *sim.Call) Span { return prose(c.Says) },
	"outcome": func(_ *sim.Result, c *sim.Call) Span { return prose(string(c.Outcome)) },
	"reply":   func(_ *sim.Result, c *sim.Call) Span { return prose(c.Reply) },
	"amount":  func(r *sim.Result, c *sim.Call) Span { return prose(c.Amount.In(r.Scenario.Currency)) },
	"handed":  serversHanded,
}

func reached(c *sim.Call) *sim.Entry {
	if c.Reached == nil {
		return &sim.Entry{Ref: sim.Ref{Server: nowhere, Tool: nowhere}, Name: nowhere}
	}
	return c.Reached
}

// serversHanded lists the servers whose tools the model is sent on a call's turn.
func serversHanded(r *sim.Result, c *sim.Call) Span {
	var keys []string
	for _, e := range seen(picture.MergeAtCall(r, c.N)) {
		keys = append(keys, e.Server)
	}
	if len(keys) == 0 {
		return prose("none")
	}
	return prose(text.List(slices.Compact(keys)))
}

var toolFacts = map[string]func(*sim.Entry) Span{
	"status":      func(e *sim.Entry) Span { return prose(string(e.Status)) },
	"name":        func(e *sim.Entry) Span { return code(e.Name) },
	"description": func(e *sim.Entry) Span { return prose(e.Description) },
	"tokens":      func(e *sim.Entry) Span { return number(e.Tokens) },
	"clue":        clue,
}

// clue says what, of all that the model is handed for a tool, tells it the tool's server.
func clue(e *sim.Entry) Span {
	key := strings.ToLower(e.Server)
	switch {
	case e.Name != e.Tool, strings.Contains(strings.ToLower(e.Name), key):
		return prose("name")
	case strings.Contains(strings.ToLower(string(e.Definition)), key):
		return prose("definition")
	}
	return prose("nothing")
}

// toolFact is about SERVER/TOOL. Tokens are also counted for a whole SERVER.
func toolFact(m *sim.Merge, field, subject string) (Span, error) {
	fact, err := find("fact about a tool", field, toolFacts)
	if err != nil {
		return Span{}, err
	}
	if i := slices.IndexFunc(m.Servers, func(s sim.Listing) bool { return s.Key == subject }); i >= 0 && field == "tokens" {
		return number(m.Servers[i].Tokens), nil
	}
	e, err := findTool(m, subject)
	if err != nil {
		return Span{}, err
	}
	return fact(e), nil
}

// findTool finds SERVER/TOOL. Either half may hold a slash, so the path is never split.
func findTool(m *sim.Merge, path string) (*sim.Entry, error) {
	paths := make([]string, len(m.Entries))
	for i, e := range m.Entries {
		paths[i] = e.Server + "/" + e.Tool
		if paths[i] == path {
			return e, nil
		}
	}
	return nil, text.Unknown("tool", path, paths)
}
