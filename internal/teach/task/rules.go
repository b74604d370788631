package task

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Describe tells a move with its moment, as a sentence.
func Describe(m sim.Move) string {
	said := report.MomentLabel(m.After) + ", " + m.Sentence().String()
	if words := jsondoc.Value(m.Definition); len(words) > 0 && words.Get("description").Text() != "" {
		return said + ": “" + text.Clip(words.Get("description").Text(), 200) + "”"
	}
	return said + "."
}

// Idle says why a run's move changed nothing, as when it names a mistyped tool. For any other move it is "".
func Idle(run *sim.Result, move int) string {
	if n, err := link.AtMove(move).In(run); err == nil && len(run.Steps[n-1].Changes) == 0 {
		return run.Steps[n-1].Sentence.String()
	}
	return ""
}

// verbs has what a learner does with each kind of move.
var verbs = map[sim.MoveKind]string{
	sim.MoveAdd: "add a tool", sim.MoveRemove: "remove a tool", sim.MoveRename: "rename a tool", sim.MoveRedefine: "change a description",
	sim.MoveIdentify: "change a server’s own name", sim.MoveCrash: "crash a server", sim.MoveRestart: "restart a server",
	sim.MoveApprove: "approve a tool", sim.MoveBlock: "block a tool",
}

// Allowed says what the learner may do, in a sentence or two.
func (t *Task) Allowed() string {
	var sentences, acts []string
	if len(t.May.Inputs) > 0 {
		sentences = append(sentences, "You may change "+t.openInputs()+".")
	}
	if m := t.May.Moves; len(m.Kinds) > 0 {
		for _, kind := range m.Kinds {
			acts = append(acts, verbs[kind])
		}
		how := "You may make " + text.Pick(m.Most, "", "up to ") + text.Count(m.Most, "move")
		if m.Server != "" {
			how += " on " + m.Server
		}
		how += map[When]string{Install: ", at install", Session: ", during the session"}[m.When]
		if last := len(acts) - 1; last > 0 {
			acts = append(acts[:last-1], acts[last-1]+" or "+acts[last])
		}
		sentences = append(sentences, how+": "+strings.Join(acts, ", ")+".")
	}
	if len(sentences) == 0 {
		return "Nothing may be changed."
	}
	return strings.Join(sentences, " ")
}

func (t *Task) openInputs() string {
	var titles []string
	for _, row := range report.Controls(t.Scenario, sim.Inputs{}) {
		if slices.Contains(t.May.Inputs, row.Name) {
			titles = append(titles, "“"+row.Title+"”")
		}
	}
	return text.List(titles)
}

// WhyLocked says why an input may not be changed, or is "" if it may.
func (t *Task) WhyLocked(input string) string {
	if slices.Contains(t.May.Inputs, input) || input == movesInput && len(t.May.Moves.Kinds) > 0 {
		return ""
	}
	if len(t.May.Inputs) == 0 {
		return "Locked: this task has a fixed set-up, and you solve it with moves."
	}
	return "Locked: of the set-up, this task lets you change only " + t.openInputs() + "."
}

// WhyNot says why a move is not allowed, or is "" if it is. It does not count moves: [Task.Check] does.
func (t *Task) WhyNot(m sim.Move) string {
	may := t.May.Moves
	allows := func(kind sim.MoveKind) bool { return slices.Contains(may.Kinds, kind) }
	switch {
	case len(may.Kinds) == 0:
		return "This task allows no moves."
	case !allows(m.Kind):
		return "This task does not let you " + verbs[m.Kind] + "."
	case may.Server != "" && m.Server != may.Server:
		return "This task allows moves only on " + may.Server + "."
	case !may.When.allows(m.After) && may.When == Install:
		return "This task allows moves only at install."
	case !may.When.allows(m.After):
		return "This task allows moves only during the session, and not at install."
	}
	definition, err := jsondoc.Parse(m.Definition, MaxBytes)
	if err != nil || !definition.IsObject() {
		return "" // the move has no definition, or one that the engine will refuse
	}
	o := definition.Object()
	switch name := o.Get("name"); {
	case m.Kind == sim.MoveAdd && !allows(sim.MoveRedefine) && len(o.Keys) > 1:
		return "In this task, an added tool has only a name."
	case m.Kind == sim.MoveRedefine && !allows(sim.MoveRename) && name.Given() && name.Text() != m.Tool:
		return "This task does not let you " + verbs[sim.MoveRename] + "."
	}
	return ""
}

// Locked marks those of a run's moves that are the start's. The learner's own may stand between them.
func (t *Task) Locked(moves []sim.Move) []bool {
	locked, start := make([]bool, len(moves)), t.Start.Moves
	for i, m := range moves {
		if len(start) > 0 && m.Equal(start[0]) {
			locked[i], start = true, start[1:]
		}
	}
	return locked
}

// LearnersMoves lists the learner's moves.
func (t *Task) LearnersMoves(moves []sim.Move) (learnersMoves []sim.Move) {
	for i, locked := range t.Locked(moves) {
		if !locked {
			learnersMoves = append(learnersMoves, moves[i])
		}
	}
	return learnersMoves
}

// Refuses is the reason that [Task.Check] gives, worded for somebody who is about to make the moves. It is "" if they may.
func (t *Task) Refuses(in sim.Inputs) string {
	fault, reason := t.Check(in)
	if fault != MoveNotAllowed {
		return reason
	}
	for _, m := range t.LearnersMoves(in.Moves) {
		if why := t.WhyNot(m); why != "" {
			return why
		}
	}
	return "This task allows only " + text.Count(t.May.Moves.Most, "move") + ". To try another, edit or remove one."
}

// Check finds the first way in which inputs differ from the start more than they may. It plays nothing.
func (t *Task) Check(in sim.Inputs) (Fault, string) {
	start := t.Scenario.Settings(t.Start)
	for i, s := range t.Scenario.Settings(in) {
		if s.Name != movesInput && s != start[i] && t.WhyLocked(s.Name) != "" {
			return LockedInput, "A locked input was changed: " + s.Name + " must stay " + start[i].Value + ", and it is " + s.Value + "."
		}
	}
	learnersMoves := t.LearnersMoves(in.Moves)
	if kept := len(in.Moves) - len(learnersMoves); kept < len(t.Start.Moves) {
		return LockedInput, "A locked move was changed or removed: " + t.Start.Moves[kept].Sentence().String() + "."
	}
	for _, m := range learnersMoves {
		if why := t.WhyNot(m); why != "" {
			return MoveNotAllowed, "A move is not allowed: " + m.Sentence().String() + ". " + why
		}
	}
	if len(learnersMoves) > t.May.Moves.Most {
		allowed, made := text.Number(t.May.Moves.Most), text.Number(len(learnersMoves))
		return MoveNotAllowed, "Too many moves: this task allows " + allowed + ", and the run has " + made + "."
	}
	return "", ""
}
