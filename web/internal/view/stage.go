package view

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A figure is one metric.
type figure struct {
	value, label string
	tone         Tone
}

func figures(r *sim.Result) []figure {
	m := r.Metrics
	headline := figure{itoa(m.WrongCalls) + " of " + itoa(len(r.Calls)), "calls went astray", Good}
	if m.WrongCalls > 0 {
		headline.tone = Bad
	} else if m.FailedCalls > 0 {
		headline.tone = "" // none astray is no success while calls fail
	}
	all := []figure{headline}
	if slices.ContainsFunc(r.Calls, func(c sim.Call) bool { return !c.Amount.IsZero() }) {
		all = append(all, figure{m.AmountAstray.In(r.Scenario.Currency), "sent astray", Tone(when(!m.AmountAstray.IsZero(), string(Bad)))})
	}
	return append(all,
		figure{itoa(m.CorrectCalls), "correct", ""},
		figure{itoa(m.FailedCalls), "failed", Tone(when(m.FailedCalls > 0, string(Warn)))},
		figure{itoa(m.CollisionsDetected), text.Pick(m.CollisionsDetected, "collision", "collisions") + " detected", ""},
		figure{itoa(m.ToolsHidden), text.Pick(m.ToolsHidden, "tool", "tools") + " hidden", ""},
	)
}

// A command is a button that a key may press too.
type command struct {
	id, label, short string // short stands in for the label on a phone
	action, value    string
	keys             string
	idle             bool // it would do nothing, but keeps its focus
}

func (m Moment) stepCommands(presenting bool) []command {
	back, on, start, all := "ArrowLeft", "ArrowRight", "", ""
	if presenting {
		back, on, start, all = "ArrowLeft ArrowUp PageUp", "ArrowRight ArrowDown PageDown", "Home", "End"
	}
	return []command{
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
	return "Step " + itoa(m.Step) + " of " + itoa(len(m.Run.Steps))
}

func (m Moment) sentence() []span { return sentenceSpans(m.Run.Scenario, m.current().Sentence) }

func (m Moment) tone() Tone { return stepTone(m.Run, m.current()) }

func stepTone(r *sim.Result, s *sim.Step) Tone {
	switch s.Kind {
	case sim.StepOverwrite, sim.StepDrop, sim.StepHold, sim.StepBlock, sim.StepEvent, sim.StepKeep, sim.StepRename, sim.StepWarn, sim.StepStale, sim.StepFail:
		return Warn
	case sim.StepCall:
		return outcomeTones[r.Calls[s.Calls-1].Outcome]
	}
	return ""
}

var outcomeTones = map[sim.Outcome]Tone{sim.Correct: Good, sim.Wrong: Bad, sim.Failed: Warn}
