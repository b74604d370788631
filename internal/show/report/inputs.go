package report

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Describe puts a run's inputs in a few words each, leaving out what is off.
func Describe(r *sim.Result) []string {
	in := r.Inputs
	parts := []string{"Policy: " + grid.Of(in).String()}
	if in.Host != "" {
		parts[0] = "Host: " + in.Host
		if in.Allowlist {
			parts[0] += ", allowlist on"
		}
	}
	for _, s := range link.Changed(r.Scenario, sim.Inputs{}, in) {
		if strings.HasPrefix(s.Name, "host.") {
			parts = append(parts, s.Name+": "+s.Value)
		}
	}
	if len(in.Order) > 1 {
		parts = append(parts, "Load order: "+strings.Join(in.Order, ", "))
	}
	if in.Host == "" && merge.FindPolicy(in.Policy).UsesLabel() {
		label := "Label: " + string(in.Label)
		if in.Style != "" {
			label += ", as " + string(in.Style)
		}
		parts = append(parts, label)
	}
	if in.Model != "" {
		parts = append(parts, "Model: "+string(in.Model))
	}
	for _, sw := range r.Scenario.Switches {
		if in.Switches[sw.ID] {
			parts = append(parts, sw.Title)
		}
	}
	for _, e := range r.Scenario.Events {
		if at := in.Events[e.ID]; at != sim.Off {
			parts = append(parts, e.Title+" "+strings.ToLower(PositionLabel(at)))
		}
	}
	for _, m := range in.Moves {
		parts = append(parts, MomentLabel(m.After)+", "+m.Sentence().String())
	}
	return parts
}

// Stated is the settings that people read of a run. It leaves out optional inputs at their
// defaults, and those that a real host replaces. Each move is a setting of its own, in words.
func Stated(sc *sim.Scenario, in sim.Inputs) (settings []sim.Setting) {
	moves := in.Moves
	in.Moves = nil
	for _, c := range Controls(sc, in) {
		replaced := (in.Host != "" || c.Optional) && c.NoEffect(in) != ""
		if c.isStated() && !replaced {
			settings = append(settings, sim.Setting{Name: c.Name, Value: c.Value})
		}
	}
	for i, m := range moves {
		when := "at install, "
		if m.After != nil {
			when = "after " + text.Count(*m.After, "call") + ", "
		}
		settings = append(settings, sim.Setting{Name: link.AtMove(i).Event, Value: when + m.Sentence().String()})
	}
	return settings
}

// Changes lists, for people, what in has that base has not. It leaves out the policy
// and the host, which [grid.DefenceName] names, and whatever a host replaces.
func Changes(sc *sim.Scenario, base, in sim.Inputs) []sim.Setting {
	before := Stated(sc, base)
	return slices.DeleteFunc(Stated(sc, in), func(s sim.Setting) bool {
		return s.Name == "policy" || s.Name == "host" || slices.Contains(before, s)
	})
}

// MomentLabel says when a move happens.
func MomentLabel(after *int) string {
	if after == nil {
		return "At install"
	}
	return PositionLabel(sim.Position(*after))
}

// PositionLabel says when an event happens.
func PositionLabel(at sim.Position) string {
	switch at {
	case sim.Off:
		return "Off"
	case 0:
		return "Before call 1"
	}
	return "After call " + at.String()
}
