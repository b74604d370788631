package stage

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func figures(r *sim.Result) []ui.Figure {
	m := r.Metrics
	headline := ui.Figure{Value: strconv.Itoa(m.WrongCalls) + " of " + strconv.Itoa(len(r.Calls)), Label: "calls wrong", Tone: ui.Good}
	if m.WrongCalls > 0 {
		headline.Tone = ui.Bad
	} else if m.FailedCalls > 0 {
		headline.Tone = "" // zero wrong calls is not green while some calls fail
	}
	all := []ui.Figure{headline}
	if !picture.AtStake(r.Scenario).IsZero() {
		place := "server"
		if slices.ContainsFunc(r.Calls, func(c sim.Call) bool { return c.Outcome == sim.Wrong && c.Reached.Server == c.Meant.Server }) {
			place = "tool"
		}
		all = append(all, ui.Figure{
			Value: m.AmountAstray.In(r.Scenario.Currency), Label: "to the wrong " + place,
			Tone: ui.Tone(ui.When(!m.AmountAstray.IsZero(), string(ui.Bad))),
		})
	}
	return append(all,
		ui.Figure{Value: strconv.Itoa(m.CorrectCalls), Label: "correct"},
		ui.Figure{Value: strconv.Itoa(m.FailedCalls), Label: "failed", Tone: ui.Tone(ui.When(m.FailedCalls > 0, string(ui.Warn)))},
		ui.Figure{Value: strconv.Itoa(m.CollisionsDetected), Label: text.Pick(m.CollisionsDetected, "collision", "collisions") + " detected"},
		ui.Figure{Value: strconv.Itoa(m.ToolsHidden), Label: text.Pick(m.ToolsHidden, "tool", "tools") + " hidden"},
	)
}

// A Command is a button that a key may press too.
type Command struct {
	ID, Label, Short string // short stands in for the label on a phone
	Action, Value    string
	Keys             string
	Idle             bool // it would do nothing, but keeps its focus
}

// Options say what a stage has besides the picture, the sentence and the stepper.
type Options struct {
	// Play adds that button. Presenting adds a clicker's keys.
	Play, Playing, Presenting bool
	// Story has Play tell the story, and not play the run.
	Story bool
	// Choosing makes each tool and server a button. Chosen is the selected one.
	Choosing bool
	Chosen   sim.Ref
	// Beside goes beside the sentence, and OverTimeline on top of the slider. Either may be nil.
	Beside, OverTimeline templ.Component
}

func (m Moment) stepCommands(o Options) []Command {
	back, on, start, all := "ArrowLeft", "ArrowRight", "", ""
	if o.Presenting {
		back, on, start, all = "ArrowLeft ArrowUp PageUp", "ArrowRight ArrowDown PageDown", "Home", "End"
	}
	next := Command{"next", "Next step", "Next", "move", "1", on, m.AtEnd()}
	if o.Play && m.Step == 0 {
		next.Action, next.Idle = "step", false // from the whole run, Next goes to the first step
	}
	return []Command{
		{"start", "Start trace", "Start", "step", "1", start, false},
		{"previous", "Previous step", "Previous", "move", "-1", back, m.N() == 1},
		next,
		{"all", "Show all", "Show all", "step", "0", all, false},
	}
}

func (m Moment) picture(o Options) Picture {
	p := NewPicture(m)
	p.Choosing, p.Chosen = o.Choosing, o.Chosen
	return p
}

func (m Moment) counter() string {
	if m.Step == 0 {
		return "All " + text.Count(m.N(), "step")
	}
	return "Step " + strconv.Itoa(m.Step) + " of " + strconv.Itoa(len(m.Run.Steps))
}

func (m Moment) sentence() sim.Sentence {
	if m.Veiled && m.Current().Kind == sim.StepEnd {
		return sim.Sentence{{Text: "The session is over."}}
	}
	return m.Current().Sentence
}

func (m Moment) tone() ui.Tone { return StepTone(m.Run, m.Current()) }

// StepTone colours a step by what happens in it.
func StepTone(r *sim.Result, s *sim.Step) ui.Tone {
	switch s.Kind {
	case sim.StepOverwrite, sim.StepDrop, sim.StepHold, sim.StepBlock, sim.StepEvent, sim.StepInstall,
		sim.StepKeep, sim.StepRename, sim.StepWarn, sim.StepStale, sim.StepFail:
		return ui.Warn
	case sim.StepCall:
		return OutcomeTones[r.Calls[s.Calls-1].Outcome]
	}
	return ""
}

// OutcomeTones colour a call.
var OutcomeTones = map[sim.Outcome]ui.Tone{sim.Correct: ui.Good, sim.Wrong: ui.Bad, sim.Failed: ui.Warn}
