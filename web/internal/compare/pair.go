package compare

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A runPair is two runs of one scenario, kept at the same call.
type runPair struct {
	A, B stage.Side
	// Call counts from 1. At 0, the pair shows the first call that differs.
	Call int
}

func (p runPair) comparison() report.Comparison { return report.Comparison{A: p.A.Run, B: p.B.Run} }

func (p runPair) call() int {
	if p.Call > 0 {
		return p.Call
	}
	return max(p.comparison().FirstDifference(), 1)
}

// differences lists each input that differs, with its value in A and in B. A run has no value for one that is not in force.
func (p runPair) differences() (rows [][3]string) {
	sc := p.A.Run.Scenario
	for side, run := range []*sim.Result{p.A.Run, p.B.Run} {
		for _, s := range report.Stated(sc, run.Inputs) {
			i := slices.IndexFunc(rows, func(row [3]string) bool { return row[0] == s.Name })
			if i < 0 {
				i, rows = len(rows), append(rows, [3]string{s.Name, unstated(p.A.Run, s.Name), unstated(p.B.Run, s.Name)})
			}
			rows[i][side+1] = s.Value
		}
	}
	return slices.DeleteFunc(rows, func(row [3]string) bool { return row[1] == row[2] })
}

// unstated gives the value to show for an input that [report.Stated] leaves out.
func unstated(r *sim.Result, name string) string {
	for _, row := range report.Controls(r.Scenario, r.Inputs) {
		if row.Name == name {
			return cmp.Or(ui.When(row.NoEffect(r.Inputs) != "", "not used"), row.Value)
		}
	}
	return "none"
}

func atCall(s stage.Side, call int) stage.Moment {
	return stage.Moment{Run: s.Run, Step: s.Run.Calls[call-1].Step}
}

func inLab(s stage.Side, call int) string {
	to := link.To(s.Run.Scenario, s.Run.Inputs)
	to.At.Call = call
	return to.Fragment()
}

// policyMenu is the policy as a menu, for where six radio buttons would not fit.
func policyMenu(s stage.Side) ui.Control {
	c := s.Setup().Policy
	c.Options, c.Value = nil, string(s.Run.Inputs.Policy)
	for _, o := range slices.Concat(stage.Policies, stage.FurtherPolicies) {
		c.Options = append(c.Options, ui.Option{Value: o.Value, Label: o.Value})
		if o.Value == c.Value {
			c.Help = o.Label + ". " + o.Help
		}
	}
	if in := s.Run.Inputs; in.Host != "" {
		c.Options = append(c.Options, ui.Option{Value: "", Label: "none: a real host"})
		c.Value, c.Help = "", ""
	}
	return c
}
