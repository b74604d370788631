package stage

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func figures(r *sim.Result) []ui.Figure {
	m := r.Metrics
	headline := ui.Figure{Value: strconv.Itoa(m.WrongCalls) + " of " + strconv.Itoa(len(r.Calls)), Label: "calls went astray", Tone: ui.Good}
	if m.WrongCalls > 0 {
		headline.Tone = ui.Bad
	} else if m.FailedCalls > 0 {
		headline.Tone = "" // none astray is no success while calls fail
	}
	all := []ui.Figure{headline}
	if slices.ContainsFunc(r.Calls, func(c sim.Call) bool { return !c.Amount.IsZero() }) {
		all = append(all, ui.Figure{Value: m.AmountAstray.In(r.Scenario.Currency), Label: "sent astray", Tone: ui.Tone(ui.When(!m.AmountAstray.IsZero(), string(ui.Bad)))})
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

func (m Moment) stepCommands(presenting bool) []Command {
	back, on, start, all := "ArrowLeft", "ArrowRight", "", ""
	if presenting {
		back, on, start, all = "ArrowLeft ArrowUp PageUp", "ArrowRight ArrowDown PageDown", "Home", "End"
	}
	return []Command{
		{"start", "Start trace", "Start", "step", "1", start, false},
		{"previous", "Previous step", "Previous", "move", "-1", back, m.N() == 1},
		{"next", "Next step", "Next", "move", "1", on, m.AtEnd()},
		{"all", "Show all", "Show all", "step", "0", all, false},
	}
}

func (m Moment) counter() string {
	if m.Step == 0 {
		return "All " + text.Count(m.N(), "step")
	}
	return "Step " + strconv.Itoa(m.Step) + " of " + strconv.Itoa(len(m.Run.Steps))
}

func (m Moment) sentence() []ui.Span { return sentenceSpans(m.Run.Scenario, m.Current().Sentence) }

func (m Moment) tone() ui.Tone { return StepTone(m.Run, m.Current()) }

func StepTone(r *sim.Result, s *sim.Step) ui.Tone {
	switch s.Kind {
	case sim.StepOverwrite, sim.StepDrop, sim.StepHold, sim.StepBlock, sim.StepEvent, sim.StepKeep, sim.StepRename, sim.StepWarn, sim.StepStale, sim.StepFail:
		return ui.Warn
	case sim.StepCall:
		return OutcomeTones[r.Calls[s.Calls-1].Outcome]
	}
	return ""
}

var OutcomeTones = map[sim.Outcome]ui.Tone{sim.Correct: ui.Good, sim.Wrong: ui.Bad, sim.Failed: ui.Warn}
