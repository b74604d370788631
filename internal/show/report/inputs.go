package report

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
)

// Describe puts a run's inputs in a few words each, leaving out what is off.
func Describe(r *sim.Result) []string {
	in := r.Inputs
	parts := []string{"Policy: " + grid.Of(in).String()}
	if in.Host != "" {
		parts[0] = "Host: " + in.Host + when(in.Allowlist, ", allowlist on")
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
		parts = append(parts, "Label: "+string(in.Label)+when(in.Style != "", ", as "+string(in.Style)))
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

func when(condition bool, words string) string {
	if condition {
		return words
	}
	return ""
}
