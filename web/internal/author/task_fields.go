package author

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// taskFields edit a copy of a task.
type taskFields struct {
	form
	task.Task
	fromLab link.State
	now     task.Measures
	// measures is the taskEditor's own map. An edit may add to it, and set the field to focus.
	measures map[string]bool
	focus    string
}

func (v *taskEditor) form(t *task.Task) *taskFields {
	now, _ := task.Measure(t.Scenario, t.Start) // the task has been read
	return &taskFields{form: form{action: "task-field", refused: v.refused}, Task: *t, fromLab: v.fromLab, now: now, measures: v.measures}
}

func setString(target *string) func(string) error {
	return func(value string) error { *target = value; return nil }
}

// toggled is a copy of a list, with or without an item.
func toggled[T comparable](list []T, item T, on bool) []T {
	list = slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
	if on {
		return append(list, item)
	}
	return list
}

func (f *taskFields) all() templ.Component {
	parts := []templ.Component{
		f.line(formField{Name: "title", Label: "Title", Value: f.Title}, setString(&f.Title)),
		f.lines(formField{
			Name: "text", Label: "Question", Value: f.Text,
			Help: "Tell students who they are, and what to achieve. A tool’s name in `backticks` follows each student’s variant.",
		}, setString(&f.Text)),
		f.inputs(), f.moves(), f.goal(),
		fieldGroup("If you like", "",
			f.line(formField{Name: "hint", Label: "Hint", Value: f.Hint, Help: "Shown when a student asks for it."}, setString(&f.Hint)),
			f.line(formField{
				Name: "takeaway", Label: "What it shows", Value: f.Takeaway, Help: "Shown when the task is solved.",
			}, setString(&f.Takeaway)),
			fieldRow(
				f.line(formField{Name: "id", Label: "Short name", Value: f.ID, Help: "For links and file names."}, setString(&f.ID)),
				f.line(formField{Name: "points", Label: "Points", Value: strconv.Itoa(f.Points), Help: "For a pass, in the gradebook."}, f.setPoints),
			),
		),
	}
	if lab := f.fromLab; lab.Scenario == f.Scenario && setupOf(lab.Scenario, lab.Inputs) != setupOf(f.Scenario, f.Start) {
		useLabs := func() error { f.Start = lab.Inputs; return nil }
		parts = slices.Insert(parts, 0, fieldRow(f.button("start", "Start from the set-up that I had in the lab", useLabs)))
	}
	return templ.Join(parts...)
}

func (f *taskFields) setPoints(typed string) error {
	points, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || points < 1 {
		return errors.New("write a whole number, 1 or more")
	}
	f.Points = points
	return nil
}

func (f *taskFields) inputs() templ.Component {
	var usual, further []templ.Component
	for _, row := range report.Controls(f.Scenario, f.Start) {
		on := slices.Contains(f.May.Inputs, row.Name)
		box := f.checkBox(formField{Name: "may." + row.Name, Label: row.Title}, on, func(on bool) {
			f.May.Inputs = toggled(f.May.Inputs, row.Name, on)
		})
		switch {
		case row.Name == "moves":
		case strings.HasPrefix(row.Name, "host."):
			further = append(further, box)
		default:
			usual = append(usual, box)
		}
	}
	if f.Start.Host == "generic" || slices.ContainsFunc(f.May.Inputs, func(name string) bool { return strings.HasPrefix(name, "host") }) {
		usual = append(usual, further...)
	}
	return fieldGroup("Students may change", "Whatever you do not tick is locked.", fieldRow(usual...))
}

func (f *taskFields) moves() templ.Component {
	m := &f.May.Moves
	if len(m.Kinds) == 0 {
		*m = usualMoves(f.Scenario)
	}
	var kinds []templ.Component
	for _, kind := range sim.MoveKinds() {
		who := "A server "
		if kind.ByOperator() {
			who = "The operator "
		}
		kinds = append(kinds, f.checkBox(formField{Name: "kind." + string(kind), Label: who + kindOfMove(kind)}, slices.Contains(m.Kinds, kind),
			func(on bool) { m.Kinds = toggled(m.Kinds, kind, on) }))
	}
	parts := []templ.Component{fieldRow(kinds...)}
	if len(m.Kinds) > 0 {
		counts := make([]string, limit.Moves)
		for i := range counts {
			counts[i] = strconv.Itoa(i + 1)
		}
		servers := append([]ui.Option{{Label: "Any server"}}, optionsOf(f.Scenario.Servers)...)
		moments := []ui.Option{
			{Value: string(task.Any), Label: "At any time"},
			{Value: string(task.Install), Label: "Before the session"},
			{Value: string(task.Session), Label: "During the session"},
		}
		parts = append(parts, fieldRow(
			f.menu(formField{Name: "server", Label: "On", Value: m.Server}, servers, setString(&m.Server)),
			f.menu(formField{Name: "when", Label: "When", Value: string(m.When)}, moments, setString((*string)(&m.When))),
			f.menu(formField{Name: "most", Label: "Most moves", Value: strconv.Itoa(m.Most)}, optionsOf(counts), func(n string) (err error) {
				m.Most, err = strconv.Atoi(n)
				return err
			}),
		))
	}
	return fieldGroup("Students may make these moves", "", parts...)
}

func (f *taskFields) goal() templ.Component {
	for _, b := range f.Goal.Bounds {
		f.measures[b.Metric] = true
	}
	var rows []templ.Component
	others := []ui.Option{{Label: "Choose…"}}
	for _, metric := range task.Metrics {
		least, most := f.bound(metric, false, "at least"), f.bound(metric, true, "at most")
		if f.measures[metric.Key] {
			rows = append(rows, bounds(metric.Title, "At the start: "+metric.Of(f.now), least, most))
		} else {
			others = append(others, ui.Option{Value: metric.Key, Label: metric.Title})
		}
	}
	if len(others) > 1 {
		rows = append(rows, f.menu(formField{Name: "measure", Label: "Add a measure"}, others, func(key string) error {
			f.measures[key], f.focus = true, controlID(key+".true")
			return nil
		}))
	}
	if len(f.Scenario.Threats) > 0 {
		threats := formField{
			Name: "threats", Label: "Under each of the scenario's threats",
			Help: "The student's defence must then hold against all of them.",
		}
		rows = append(rows, f.checkBox(threats, f.Goal.AllThreats, func(on bool) { f.Goal.AllThreats = on }))
	}
	return fieldGroup("Goal", "A run passes if it keeps to every number here. An empty box sets no limit.", rows...)
}

func (f *taskFields) bound(metric task.Metric, atMost bool, side string) templ.Component {
	b := task.Bound{Metric: metric.Key, AtMost: atMost}
	isThis := func(other task.Bound) bool { return other.Metric == b.Metric && other.AtMost == atMost }
	if i := slices.IndexFunc(f.Goal.Bounds, isThis); i >= 0 {
		b = f.Goal.Bounds[i]
	}
	field := formField{Name: metric.Key + "." + strconv.FormatBool(atMost), Context: metric.Title + ",", Label: side, Value: b.Value}
	return f.line(field, func(value string) error {
		f.Goal.Bounds = toggled(f.Goal.Bounds, b, false)
		b.Value = strings.TrimSpace(value)
		switch {
		case isNumber(b.Value):
			f.Goal.Bounds = append(f.Goal.Bounds, b)
		case b.Value != "":
			return errNumber
		case len(f.Goal.Bounds) == 0:
			return errors.New("a goal needs one number at least; fill in another before you clear this one")
		}
		return nil
	})
}
