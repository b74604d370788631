package lesson

import (
	"fmt"
	"maps"
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Kind says what the learner does on a screen.
type Kind string

// The kinds of screen.
const (
	Setup     Kind = "setup"     // reads, and sees no result
	Predict   Kind = "predict"   // answers a question, and sees no result
	Challenge Kind = "challenge" // chooses a defence, which the engine judges
	Watch     Kind = "watch"     // steps through the run, from the moment that matters
	Explain   Kind = "explain"   // reads, beside the results
	HandsOn   Kind = "hands-on"  // makes moves in the lab, and comes back
	Try       Kind = "try"       // reads the recap, and takes a task into the lab
)

var kinds = []Kind{Setup, Predict, Challenge, Watch, Explain, HandsOn, Try}

// A Panel is something that a screen shows beside its text.
type Panel string

// The panels.
const (
	Servers     Panel = "servers"     // each server's tools, as installed
	Clients     Panel = "clients"     // the host's connection to each
	Definitions Panel = "definitions" // the tools' JSON, as installed
	Handed      Panel = "handed"      // the tool list that the model gets
	Names       Panel = "names"       // the host's table, with any warnings
	Cost        Panel = "cost"        // the tokens that the list takes
	Messages    Panel = "messages"    // the JSON-RPC of the screen's step
	Calls       Panel = "calls"       // the whole run's metrics and calls
	Grid        Panel = "grid"        // each policy against each of the scenario's threats
	Chat        Panel = "chat"        // the last call so far, as its user saw it
	Accounts    Panel = "accounts"    // who is owed money, and who has it instead
	Hosts       Panel = "hosts"       // what real hosts did when they were recorded
)

var (
	panels = []Panel{Servers, Clients, Definitions, Handed, Names, Cost, Messages, Calls, Grid, Chat, Accounts, Hosts}
	// beforeResults are those that give away nothing of where a call goes.
	beforeResults = []Panel{Servers, Clients, Definitions, Handed}
)

// A Screen is one page of a lesson.
type Screen struct {
	// ID is the screen's number unless the file gives one.
	ID      string
	Kind    Kind
	Title   string
	Text    []string
	Run     string
	Show    []Panel
	Listing *Listing
	Source  *Source
	At      Place
	// The right one of the Choices is the one whose value is the run's Fact, or the author's Answer.
	Question string
	Fact     string
	Answer   string
	Choices  []Choice
	// Next says in a few words where the way on leads, if the screen ends a part of the lesson.
	Next string
	// Tools are those that a HandsOn screen starts with. With none, it starts with all.
	Tools []sim.Ref
	// task is that of a HandsOn or a Try screen, if the file gives one.
	task *task.Task
	// key names the question in learners' progress.
	key string
	// right is the value of the right choice, in a variant.
	right string
}

// Asks reports whether the screen needs an answer before any later one opens.
func (s *Screen) Asks() bool { return s.Kind == Predict || s.Kind == Challenge }

// A Choice is one prediction, with a reply to the reasoning behind it.
type Choice struct{ Value, Label, Reply string }

// Choice finds a choice by its value, or returns nil.
func (s *Screen) Choice(value string) *Choice {
	if i := slices.IndexFunc(s.Choices, func(c Choice) bool { return c.Value == value }); i >= 0 {
		return &s.Choices[i]
	}
	return nil
}

// A Listing is a piece of code, in which each of the Marks is highlighted wherever it stands.
type Listing struct {
	Caption, Text string
	Marks         []string
}

// A Source is where a screen's claim comes from.
type Source struct{ Title, URL string }

// A Place picks a step by what happens in it, since steps' numbers may change between releases.
// It is the first step that fits every field that is set.
type Place struct {
	Call   int
	Event  string
	Step   sim.StepKind
	Server string
}

// In finds the place's step in a run. With no field set it is 0, which shows all.
func (p Place) In(r *sim.Result) (int, error) {
	switch {
	case p == Place{}:
		return 0, nil
	case p.Call > len(r.Calls):
		return 0, fmt.Errorf("there is no call %d; the run has %s", p.Call, text.Count(len(r.Calls), "call"))
	case p.Call > 0:
		return r.Calls[p.Call-1].Step, nil
	}
	// For the error message, collect the values of the first field on which each step fails to match.
	events, steps, servers := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, s := range r.Steps {
		switch {
		case p.Event != "" && s.Event != p.Event:
			events[s.Event] = true
		case p.Step != "" && s.Kind != p.Step:
			steps[string(s.Kind)] = true
		case p.Server != "" && s.Server != p.Server:
			servers[s.Server] = true
		default:
			return s.N, nil
		}
	}
	field, value, valid := "event", p.Event, events
	if len(servers) > 0 {
		field, value, valid = "server", p.Server, servers
	} else if len(steps) > 0 {
		field, value, valid = "step", string(p.Step), steps
	}
	delete(valid, "")
	return 0, fmt.Errorf("this run has no such moment: %w", text.Unknown(field, value, slices.Sorted(maps.Keys(valid))))
}
