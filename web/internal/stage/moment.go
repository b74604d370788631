// Package stage draws a run: its picture, its stepper, its tables and its controls. Each .go file shapes
// the run into small structs, and the .templ file beside it only displays them.
package stage

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Moment is a cursor over a run.
type Moment struct {
	Run *sim.Result
	// Step counts from 1. At 0, all is shown.
	Step int
	// Veiled keeps the whole run's results out of sight, at the last step too.
	Veiled bool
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

// Current is the step on show.
func (m Moment) Current() *sim.Step { return &m.Run.Steps[m.N()-1] }

// Merge is the table in force.
func (m Moment) Merge() *sim.Merge { return m.Run.Merges[m.Current().Merge] }

// Call is the one made at this step, or nil.
func (m Moment) Call() *sim.Call {
	if s := m.Current(); s.Kind == sim.StepCall {
		return &m.Run.Calls[s.Calls-1]
	}
	return nil
}

// MostLines bounds a list in the lab. A scenario at the format's limits has tens of thousands of steps.
const MostLines = 300

// ServerOf gives a server the colour that it has in every view.
func ServerOf(sc *sim.Scenario, key string) ui.Server {
	return ui.Server{Key: key, Colour: strconv.Itoa(slices.Index(sc.Servers, key) % ui.Colours)}
}

func sentenceSpans(sc *sim.Scenario, sentence sim.Sentence) []ui.Span {
	spans := make([]ui.Span, len(sentence))
	for i, p := range sentence {
		spans[i] = ui.Span{Text: p.Text, Code: p.IsName}
		if p.IsServer {
			spans[i].Colour = ServerOf(sc, p.Text).Colour
		}
	}
	return spans
}

// Touches reports whether the step changed the tool's state.
func Touches(step int, e *sim.Entry) bool {
	return picture.StatusAt(e, step) != picture.StatusAt(e, step-1)
}

// Listing is a server as it is at this step.
func (m Moment) Listing(key string) sim.Listing { return picture.Listing(m.Run, m.Current(), key) }
