package marking

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Files may hold different scenarios, so all of a file's switches share one column, and so do its events.
var columns = slices.Concat(
	[]string{"file", "verdict", "detail", "name", "note", "scenario", "scenarioDiffers", "policy", "order", "label", "allowlist", "switches", "events"},
	report.MetricNames, []string{"model", "style", "host"})

// Header names the cells of [Mark.Cells].
func Header(withMarks bool) []string {
	if withMarks {
		return slices.Concat(columns, []string{"passed", "reason", "sameAs"})
	}
	return slices.Clone(columns)
}

// Cells is the file's row of a CSV.
func (m *Mark) Cells(withMarks bool) []string {
	cells := []string{m.File, string(m.Verdict), m.Detail, m.Name, m.Note}
	if m.Scenario != nil {
		in, settings := m.Inputs, m.Scenario.Settings(m.Inputs)
		cells = report.AppendMetrics(append(cells, m.Scenario.ID, strconv.FormatBool(m.Standing.Differs),
			string(in.Policy), strings.Join(in.Order, ","), string(in.Label), text.OnOff(in.Allowlist),
			joinSettings(settings, "set."), joinSettings(settings, "at.")), m.Metrics)
		cells = append(cells, string(in.Model), string(in.Style), in.Host)
	}
	cells = append(cells, make([]string, len(columns)-len(cells))...)
	return cells
}

// joinSettings writes "a=1 b=2" for the settings whose names have the prefix.
func joinSettings(settings []sim.Setting, prefix string) string {
	var pairs []string
	for _, s := range settings {
		if name, ok := strings.CutPrefix(s.Name, prefix); ok {
			pairs = append(pairs, name+"="+s.Value)
		}
	}
	return strings.Join(pairs, " ")
}
