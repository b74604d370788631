package lesson

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A bench is small enough to take in at a glance.
const (
	maxBenchServers = 4
	maxBenchTools   = 8 // on one server
	maxBenchName    = 200
)

// A Bench is some servers whose tools the learner edits. The engine makes each
// edit, as a change in a scenario, and then plays one call for every tool.
type Bench struct {
	// Run has one merge, and a call meant for each of its entries, in their order.
	Run *sim.Result
}

// An edit is a change, in the words of a scenario file.
type edit struct {
	Kind       string            `json:"kind"`
	Server     string            `json:"server"`
	Tool       string            `json:"tool,omitempty"`
	To         string            `json:"to,omitempty"`
	Definition map[string]string `json:"definition,omitempty"`
}

// NewBench starts from the servers as a run installs them. If any tools are named, it keeps only those.
func NewBench(from *sim.Result, tools []sim.Ref) (*Bench, error) {
	servers := slices.Clone(from.Merges[0].Servers)
	if len(servers) > maxBenchServers {
		return nil, fmt.Errorf("a hands-on screen has room for %d servers, and this scenario has %d", maxBenchServers, len(servers))
	}
	for _, ref := range tools {
		if _, err := findTool(from.Merges[0], ref.Server+"/"+ref.Tool); err != nil {
			return nil, err
		}
	}
	for i, s := range servers {
		servers[i].Entries = slices.DeleteFunc(slices.Clone(s.Entries), func(e *sim.Entry) bool {
			return len(tools) > 0 && !slices.Contains(tools, e.Ref)
		})
	}
	b := &Bench{Run: from}
	return b, b.settle(servers)
}

// Add lists one more tool on a server.
func (b *Bench) Add(server, name string) error {
	name = strings.TrimSpace(name)
	return b.apply(checkName(name), edit{Kind: "add", Server: server, Definition: map[string]string{"name": name}})
}

// Rename gives a tool another name.
func (b *Bench) Rename(tool sim.Ref, name string) error {
	name = strings.TrimSpace(name)
	return b.apply(checkName(name), edit{Kind: "rename", Server: tool.Server, Tool: tool.Tool, To: name})
}

// Remove stops listing a tool.
func (b *Bench) Remove(tool sim.Ref) error {
	return b.apply(nil, edit{Kind: "remove", Server: tool.Server, Tool: tool.Tool})
}

// SetPolicy merges the same tools in another way.
func (b *Bench) SetPolicy(p sim.Policy) error {
	in := b.Run.Inputs
	in.Policy = p
	r, err := sim.Run(b.Run.Scenario, in)
	if err == nil {
		b.Run = r
	}
	return err
}

func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("a tool needs a name")
	case utf8.RuneCountInString(name) > maxBenchName:
		return fmt.Errorf("a name here has room for %d characters", maxBenchName)
	}
	return nil
}

// apply leaves the bench as it was if it fails.
func (b *Bench) apply(refusal error, e edit) error {
	if refusal != nil {
		return refusal
	}
	edited, err := b.play(b.Run.Merges[0].Servers, e)
	if err != nil {
		return err
	}
	return b.settle(edited.Merges[0].Servers)
}

func (b *Bench) settle(servers []sim.Listing) error {
	total := 0
	for _, s := range servers {
		if total += len(s.Entries); len(s.Entries) > maxBenchTools {
			return fmt.Errorf("there is room for %s on %s", text.Count(maxBenchTools, "tool"), s.Key)
		}
		for i, e := range s.Entries {
			if slices.ContainsFunc(s.Entries[:i], func(other *sim.Entry) bool { return other.Tool == e.Tool }) {
				return fmt.Errorf("%s has a tool named %s already, and a name should be unique within its server", s.Key, e.Tool)
			}
		}
	}
	if total == 0 {
		return errors.New("the model needs one tool to call")
	}
	r, err := b.play(servers)
	if err == nil {
		b.Run = r
	}
	return err
}

// play writes the servers down as a scenario, and runs it with the edits switched on.
func (b *Bench) play(servers []sim.Listing, edits ...edit) (*sim.Result, error) {
	type object = map[string]any
	in := b.Run.Inputs
	// The scenario's own order gives each server its colour.
	written := make([]object, len(servers))
	var calls []sim.Ref
	for _, s := range servers {
		tools := []json.RawMessage{}
		for _, e := range s.Entries {
			tools, calls = append(tools, e.Definition), append(calls, e.Ref)
		}
		written[slices.Index(b.Run.Scenario.Servers, s.Key)] = object{"key": s.Key, "serverInfo": object{"name": s.Name}, "tools": tools}
	}
	file, err := json.Marshal(object{
		"format": "toolmerge-scenario/1", "servers": written, "calls": calls,
		"switches": []object{{"id": "edits", "default": true, "changes": edits}},
	})
	if err != nil {
		return nil, err
	}
	sc, err := sim.ParseScenario(file)
	if err != nil {
		return nil, err
	}
	return sim.Run(sc, sim.Inputs{Policy: in.Policy, Order: in.Order, Label: in.Label, Style: in.Style})
}
