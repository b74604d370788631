// Package lesson reads the guided lessons in fixtures, and has the engine
// answer their questions. A lesson's file holds no answer and no figure.
package lesson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/link"
	"github.com/toolmerge/toolmerge/sim"
)

// A Course is the lessons, in order, and the words that they define.
type Course struct {
	Lessons  []*Lesson
	Glossary []Term
}

// A Term is an entry of the glossary.
type Term struct {
	ID    string `json:"id"`
	Term  string `json:"term"`
	Means string `json:"means"`
}

// A Lesson takes one idea through a few screens.
type Lesson struct {
	ID string `json:"id"`
	// Title and Summary are seen before any prediction, so they give no answer away.
	Title    string `json:"title"`
	Summary  string `json:"summary"`
	Takeaway string `json:"takeaway"`
	// Runs names some set-ups, each as the fragment of a link to the lab.
	Runs    map[string]string `json:"runs"`
	Screens []Screen          `json:"screens"`

	played map[string]*sim.Result
	facts  map[[2]string]Span // by run and name
}

// A Kind says what a screen shows beside its text.
type Kind string

// The kinds of screen.
const (
	Setup     Kind = "setup"     // the servers and inputs, and no result
	Predict   Kind = "predict"   // the same, with a question
	Challenge Kind = "challenge" // a defence to choose, which the engine judges
	Watch     Kind = "watch"     // the run, at the moment that matters
	Explain   Kind = "explain"   // the whole run's metrics and calls
	Try       Kind = "try"       // the way into the lab
)

// A Screen is one page of a lesson.
type Screen struct {
	Kind  Kind     `json:"kind"`
	Title string   `json:"title"`
	Text  []string `json:"text"`
	Run   string   `json:"run"`
	// Call is the one at which a Watch screen opens.
	Call int `json:"call"`
	// The right one of the Choices is the one whose value is the run's Fact.
	Question string   `json:"question"`
	Fact     string   `json:"fact"`
	Choices  []Choice `json:"choices"`
}

// Asks reports whether the screen needs an answer before any later one opens.
func (s *Screen) Asks() bool { return s.Kind == Predict || s.Kind == Challenge }

// A Choice is one prediction, with a reply to the reasoning behind it.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Reply string `json:"reply"`
}

// Load reads the course.
func Load() (*Course, error) {
	files, c := fixtures.Lessons(), &Course{}
	names, err := fs.Glob(files, "[0-9]*.json")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		l := &Lesson{played: map[string]*sim.Result{}, facts: map[[2]string]Span{}}
		if err := read(files, name, l); err != nil {
			return nil, err
		}
		c.Lessons = append(c.Lessons, l)
	}
	return c, read(files, "glossary.json", &c.Glossary)
}

func read(files fs.FS, name string, into any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// Find returns the lesson with the id and the one after it. Either may be nil.
func (c *Course) Find(id string) (l, next *Lesson) {
	for _, candidate := range c.Lessons {
		if l != nil {
			return l, candidate
		}
		if candidate.ID == id {
			l = candidate
		}
	}
	return l, nil
}

// Run plays one of the lesson's named set-ups, once.
func (l *Lesson) Run(name string) (*sim.Result, error) {
	if r, ok := l.played[name]; ok {
		return r, nil
	}
	fragment, ok := l.Runs[name]
	if !ok {
		return nil, fmt.Errorf("lesson %s has no run %q", l.ID, name)
	}
	state, notices := link.Parse(fragment, nil)
	if len(notices) > 0 {
		return nil, fmt.Errorf("lesson %s, run %q: %s", l.ID, name, strings.Join(notices, " "))
	}
	r, err := sim.Run(state.Scenario, state.Inputs)
	if err == nil {
		l.played[name] = r
	}
	return r, err
}

// fact works out a fact about one of the lesson's runs, once: some take many runs, and a screen is drawn at every step.
func (l *Lesson) fact(run, name string) (Span, error) {
	key := [2]string{run, name}
	if fact, ok := l.facts[key]; ok {
		return fact, nil
	}
	r, err := l.Run(run)
	if err != nil {
		return Span{}, err
	}
	fact, err := Fact(r, name)
	if err == nil {
		l.facts[key] = fact
	}
	return fact, err
}

// Answer asks the engine which of a Predict screen's choices is right.
func (l *Lesson) Answer(s *Screen) (*Choice, error) {
	fact, err := l.fact(s.Run, s.Fact)
	if err != nil {
		return nil, err
	}
	if right := s.Choice(fact.Text); right != nil {
		return right, nil
	}
	return nil, fmt.Errorf("lesson %s: the engine says %q, which is not a choice for %q", l.ID, fact.Text, s.Question)
}

// Choice finds a choice by its value, or returns nil.
func (s *Screen) Choice(value string) *Choice {
	for i := range s.Choices {
		if s.Choices[i].Value == value {
			return &s.Choices[i]
		}
	}
	return nil
}
