// Package view draws the page. Each .go file shapes a run into small structs,
// and the .templ file beside it only displays them. Nothing here decides a
// merge, and nothing here knows a particular scenario.
//
// An element with data-action sends that action to package app.
package view

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
)

// A Moment is a cursor over a run.
type Moment struct {
	Run *sim.Result
	// Step counts from 1. At 0, all is shown.
	Step int
}

// N is the number of the last step that is shown.
func (m Moment) N() int {
	if m.Step == 0 {
		return len(m.Run.Steps)
	}
	return m.Step
}

// AtEnd reports whether there is no next step.
func (m Moment) AtEnd() bool { return m.N() == len(m.Run.Steps) }

// NextWrong is the step of the next wrong call, starting over after the last. It is 0 if there is none.
func (m Moment) NextWrong() int {
	first := 0
	for _, c := range m.Run.Calls {
		switch {
		case c.Outcome != sim.Wrong:
		case c.Step > m.N():
			return c.Step
		case first == 0:
			first = c.Step
		}
	}
	return first
}

func (m Moment) current() *sim.Step { return &m.Run.Steps[m.N()-1] }

// merge is the table in force.
func (m Moment) merge() *sim.Merge { return m.Run.Merges[m.current().Merge] }

// call is the one made at this step, or nil.
func (m Moment) call() *sim.Call {
	if s := m.current(); s.Kind == sim.StepCall {
		return &m.Run.Calls[s.Calls-1]
	}
	return nil
}

// mostLines bounds a list in the lab. A scenario at the format's limits has tens of thousands of steps.
const mostLines = 300

// A server is a config key with the colour that it has everywhere.
type server struct{ key, colour string }

const colours = 6 // as many as the stylesheet defines

func serverOf(sc *sim.Scenario, key string) server {
	return server{key, strconv.Itoa(slices.Index(sc.Servers, key) % colours)}
}

// A span is a piece of running text.
type span struct {
	text   string
	code   bool
	colour string // if it names a server
	term   string // if it is in the glossary
}

func sentenceSpans(sc *sim.Scenario, sentence sim.Sentence) []span {
	spans := make([]span, len(sentence))
	for i, p := range sentence {
		spans[i] = span{text: p.Text, code: p.IsName}
		if p.IsServer {
			spans[i].colour = serverOf(sc, p.Text).colour
		}
	}
	return spans
}

func lessonSpans(sc *sim.Scenario, text []lesson.Span) []span {
	spans := make([]span, len(text))
	for i, s := range text {
		spans[i] = span{text: s.Text, code: s.Kind == lesson.Code, term: s.Term}
		if spans[i].code && slices.Contains(sc.Servers, s.Text) {
			spans[i].colour = serverOf(sc, s.Text).colour
		}
	}
	return spans
}

// A linkItem is one of a set of links, of which one may be the current.
type linkItem struct {
	label, hint, href string
	current           bool
}

func (l linkItem) isCurrent() bool { return l.current }

func itoa(n int) string { return strconv.Itoa(n) }

func aria(state bool) string { return strconv.FormatBool(state) }

// when gives text, or nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func capitalised(text string) string {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		return string(text[0]-'a'+'A') + text[1:]
	}
	return text
}
