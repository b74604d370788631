package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

var format = jsondoc.Format{Kind: "task", Version: 1}

// MaxBytes is the size of the largest task file. It has room for a start with all the moves that a run may have.
const MaxBytes = 2 * limit.MovesBytes

const movesInput = "moves"

var keys = []string{"format", "id", "title", "text", "hint", "takeaway", "points", "scenario", "start", "may", "goal"}

// Read reads a toolmerge-task/1 file, JSON or YAML. An error names the line, the path and the cause.
//
// The task may name custom, which may be nil, as well as the built-in scenarios. If
// custom has the id of a built-in one, custom is meant.
func Read(data []byte, custom *sim.Scenario) (*Task, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("a task may have %s at most; shorten the moves of its start", text.Count(MaxBytes, "byte"))
	}
	root, err := jsondoc.ParseAny(data, limit.Depth+1)
	if err != nil {
		return nil, err
	}
	if !format.Check(root) {
		return nil, root.Err()
	}
	o := root.ObjectOf(keys...)
	t := Task{ID: o.Need("id").ID()}
	o.Need("title")
	t.Scenario, err = FindScenario(o.Need("scenario").Name(), custom)
	o.Get("scenario").Check(err)
	if err == nil {
		t.Start = t.Scenario.Defaults()
		t.read(o, custom)
	}
	if err := root.Doubt(); err != nil {
		return nil, err
	}
	return &t, nil
}

// ReadPart reads a task that is part of another file. It has the id and the scenario of
// base, and also its title and start unless it gives its own. Faults are recorded on n.
func ReadPart(n jsondoc.Node, base Task, custom *sim.Scenario) *Task {
	o := n.ObjectOf(keys...)
	if id := o.Get("scenario"); id.Given() {
		id.Check(text.OneOf("scenario", id.Text(), []string{base.Scenario.ID}))
	}
	base.read(o, custom)
	return &base
}

func (t *Task) read(o jsondoc.Object, custom *sim.Scenario) {
	if title := o.Get("title"); title.Given() {
		title.Name()
		t.Title = title.Prose()
	}
	t.Text, t.Hint, t.Takeaway = o.Get("text").Prose(), o.Get("hint").Prose(), o.Get("takeaway").Prose()
	t.Points = readPoints(o.Get("points"))
	if start := o.Get("start"); start.IsObject() {
		t.Start = readInputs(start, t.Scenario)
	} else if start.Given() {
		state, err := ReadSetup(start.Text(), t.Scenario.ID, custom)
		start.Check(err)
		if state.Scenario.SHA256 != t.Scenario.SHA256 {
			start.Fail("this link is of another scenario than %q", t.Scenario.ID)
		}
		t.Start = state.Inputs
	}
	may := o.Get("may").ObjectOf("inputs", movesInput)
	t.May = May{t.readNames(may.Get("inputs")), t.readMoves(may.Get(movesInput))}
	t.Goal = t.readGoal(o.Need("goal"))
}

func readPoints(n jsondoc.Node) int {
	const most = 1000
	if !n.Given() {
		return 1
	}
	if n.Int() < 1 || n.Int() > most {
		n.Fail("must be from 1 to %s", text.Number(most))
	}
	return n.Int()
}

func (t *Task) readNames(n jsondoc.Node) (names []string) {
	var valid []string
	for _, row := range t.Scenario.Settings(sim.Inputs{}) {
		if row.Name != movesInput {
			valid = append(valid, row.Name)
		}
	}
	for _, item := range n.OneOrList(0, len(valid)) {
		name := item.Name()
		if name == movesInput {
			item.Fail("moves are allowed under may.moves, and not here")
		}
		item.Check(text.OneOf("input", name, valid))
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (t *Task) readMoves(n jsondoc.Node) Moves {
	if !n.Given() {
		return Moves{}
	}
	o := n.ObjectOf("server", "kinds", "when", "most")
	m := Moves{Server: o.Get("server").Text(), When: cmp.Or(When(o.Get("when").Text()), Any), Most: limit.Moves}
	if m.Server != "" {
		o.Get("server").Check(text.OneOf("server", m.Server, t.Scenario.Servers))
	}
	o.Get("when").Check(text.OneOf("moment", m.When, []When{Install, Session, Any}))
	if !o.Get("kinds").Given() {
		m.Kinds = sim.MoveKinds()
	}
	for _, item := range o.Get("kinds").OneOrList(0, len(sim.MoveKinds())) {
		kind := sim.MoveKind(item.Text())
		item.Check(text.OneOf("kind", kind, sim.MoveKinds()))
		if !slices.Contains(m.Kinds, kind) {
			m.Kinds = append(m.Kinds, kind)
		}
	}
	if most := o.Get("most"); most.Given() {
		m.Most = most.Int()
		if m.Most < 0 || m.Most > limit.Moves {
			most.Fail("must be from 0 to %d", limit.Moves)
		}
	}
	if m.Most == 0 || len(m.Kinds) == 0 {
		return Moves{}
	}
	return m
}

func (t *Task) readGoal(n jsondoc.Node) (g Goal) {
	o := n.ObjectOf("atLeast", "atMost", "threats")
	var metrics []string
	for _, m := range Metrics {
		metrics = append(metrics, m.Key)
	}
	for _, side := range []string{"atLeast", "atMost"} {
		bounds := o.Get(side).ObjectOf(metrics...)
		for _, key := range metrics {
			if slices.Contains(bounds.Keys, key) {
				g.Bounds = append(g.Bounds, Bound{key, side == "atMost", readNumber(bounds.Need(key), key)})
			}
		}
	}
	if len(g.Bounds) == 0 {
		n.Fail(`a goal needs a metric under "atLeast" or "atMost", such as wrongCalls`)
	}
	if threats := o.Get("threats"); threats.Given() {
		threats.Check(text.OneOf("value", threats.Text(), []string{"all"}))
		g.AllThreats = true
		if len(t.Scenario.Threats) == 0 {
			threats.Check(errors.New("the scenario has no threats"))
		}
	}
	return g
}

func readNumber(n jsondoc.Node, metric string) string {
	if metric != AmountAstray {
		count := n.Int()
		if count < 0 {
			n.Fail("a count cannot be negative")
		}
		return strconv.Itoa(count)
	}
	var sum sim.Amount
	if number := n.Number(); number != "" {
		n.Check(sum.UnmarshalJSON([]byte(number)))
	}
	return sum.String()
}
