package marking

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Files may hold different scenarios, so all of a file's switches share one column, and so do its events.
var fileColumns = slices.Concat(
	[]string{"file", "verdict", "detail", "name", "note"},
	[]string{"scenario", "scenarioDiffers", "policy", "order", "label", "allowlist", "switches", "events"},
	report.MetricNames,
	[]string{"model", "style", "host"},
)

var markColumns = []string{"passed", "reason", "sameAs", "setup", "task", "id"}

// FilesCSV is the rows of a CSV that has one for each file.
func (a *Assignment) FilesCSV(marks []*Mark) [][]string {
	rows, withMarks := [][]string{fileColumns}, a.givesMarks(marks)
	var equals Equals
	if withMarks {
		equals = a.Sheet(marks).Equals
		rows[0] = slices.Concat(fileColumns, markColumns)
	}
	for _, m := range marks {
		verdict, detail := m.Verdict()
		row := append([]string{m.Path, string(verdict), detail, m.Name, m.Note}, m.runCells()...)
		row = append(row, make([]string, len(fileColumns)-len(row))...)
		if withMarks {
			row = append(row, a.markCells(m, equals)...)
		}
		rows = append(rows, row)
	}
	return rows
}

// givesMarks is false if the files are only replayed.
func (a *Assignment) givesMarks(marks []*Mark) bool {
	return !a.ChecksRunsOnly || slices.ContainsFunc(marks, func(m *Mark) bool { return m.Err == nil && m.Replay == nil })
}

func (m *Mark) runCells() []string {
	if m.Replay == nil {
		return nil
	}
	sc, differs := m.Replay.Scenario, ""
	if m.Standing.Compared {
		differs = strconv.FormatBool(m.Standing.Differs)
	}
	in, settings := report.AsPlayed(m.Tasks[0].Inputs), sc.Settings(m.Tasks[0].Inputs)
	cells := []string{
		sc.ID, differs, string(in.Policy), strings.Join(in.Order, ","), string(in.Label), text.OnOff(in.Allowlist),
		joinSettings(settings, "set."), joinSettings(settings, "at."),
	}
	return append(report.AppendMetrics(cells, m.Replay.Metrics), string(in.Model), string(in.Style), in.Host)
}

func (a *Assignment) markCells(m *Mark, equals Equals) []string {
	result, reason := a.Result(m)
	var sameAs, setup string
	if other, _ := equals.SameAs(m); other != nil {
		sameAs = other.Path
	}
	if m.Replay != nil {
		setup = m.Setup()
	}
	var tasks []string
	for _, score := range m.Scores {
		if score.Task != nil {
			tasks = append(tasks, score.Task.ID)
		}
	}
	if result == Pass && m.Replay != nil && m.Replay.Difference != "" {
		reason = m.Scores[0].Reason
	}
	passed := map[Result]string{Pass: "true", Fail: "false"}[result]
	return []string{passed, reason, sameAs, setup, strings.Join(tasks, " "), m.ID}
}

// Setup says in words what was in force in a run file: the policy or the host, and what the
// student changed beside it since the task's start, or else since the defaults.
func (m *Mark) Setup() string {
	sc, in := m.Replay.Scenario, m.Tasks[0].Inputs
	base := sc.Defaults()
	if len(m.Scores) > 0 && !m.Standing.Differs {
		base = m.Scores[0].Task.For(m.ID).Start
	}
	words := []string{grid.DefenceName(in)}
	for _, s := range report.Changes(sc, base, in) {
		switch {
		case strings.HasPrefix(s.Name, "move."):
			words = append(words, s.Value)
		case s.Name != "allowlist" || !in.Allowlist: // the defence's name already says that the allowlist is on
			words = append(words, s.Name+"="+s.Value)
		}
	}
	return strings.Join(words, "; ")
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
