package lessons

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Bench is a hands-on screen's servers, as the learner has left them.
type Bench struct {
	*lesson.Bench
	// Edits counts those made. It is part of each field's id, so that an edit clears what was typed.
	Edits int
	// Refusal is why the last edit was not made.
	Refusal error
}

// FieldID is the id of the field with a tool's name or, for no tool, of its server's field for a new one.
func (b *Bench) FieldID(ref sim.Ref) string {
	return "bench-" + strconv.Itoa(b.Edits) + "-" + strconv.Itoa(slices.Index(b.Run.Scenario.Servers, ref.Server)) + "-" + strconv.Itoa(b.place(ref)+1)
}

func (b *Bench) place(ref sim.Ref) int {
	return slices.IndexFunc(b.Run.Merges[0].Entries, func(e *sim.Entry) bool { return e.Ref == ref })
}

// policy offers the ways to name and to merge. A pin and an allowlist would approve every edit here.
func (b *Bench) policy() ui.Control {
	c := ui.Control{Name: "bench-policy", Action: "bench-policy", Label: "Policy", Value: string(b.Run.Inputs.Policy)}
	policies := []sim.Policy{sim.LastWins, sim.FirstWins, sim.KeepBoth, sim.Alias, sim.Prefix}
	if !slices.Contains(policies, b.Run.Inputs.Policy) {
		policies = append(policies, b.Run.Inputs.Policy)
	}
	for _, p := range policies {
		c.Options = append(c.Options, ui.Option{Value: string(p), Label: string(p)})
	}
	return c
}

// summary is what a screen reader hears after each edit.
func (b *Bench) summary() (string, ui.Tone) {
	if b.Refusal != nil {
		return "Not done: " + b.Refusal.Error() + ".", ui.Warn
	}
	m := b.Run.Metrics
	content := "The servers offer " + text.Count(len(b.Run.Calls), "tool") + ", and the model sees " + strconv.Itoa(len(b.Run.Calls)-m.ToolsHidden) + ". "
	if lost := len(b.Run.Calls) - m.CorrectCalls; lost > 0 {
		return content + "A collision: " + text.Count(lost, "tool") + " cannot be reached.", ui.Bad
	}
	return content + "Every call arrives.", ui.Good
}
