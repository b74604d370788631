package lab

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// movesPanel is the name of this panel.
const movesPanel = "moves"

// A moveEditor holds the move that is being written.
type moveEditor struct {
	page  *page.Page
	draft draft
	// panel points to the name of the lab's open panel.
	panel  *string
	attack *attackPanel
	// form is a counter in the form's element id. Raising it for the next move discards what was typed.
	form    int
	problem string
	// earlier is the undo stack. An entry applies only while the run's moves are still those that its change left.
	earlier []change
	offers  loop.Memo[[]sim.Listing]
	shown   effect
}

type change struct {
	// of is the [moveEditor.context] in which it was made.
	of            string
	before, after []sim.Move
}

// An effect is the step that the lab went to after a move. While it is on show, the next move is offered at the same moment.
type effect struct {
	run   *sim.Result
	step  int
	after *int
}

func newMoveEditor(p *page.Page, panel *string) *moveEditor {
	e := &moveEditor{page: p, panel: panel, attack: newAttackPanel(p, panel)}
	p.Keep(movesPanel, &e.draft, nil)
	p.On(loop.Actions{
		"choose":      e.choose,
		"move-field":  e.setField,
		"move-make":   e.make,
		"move-edit":   e.edit,
		"move-when":   func(r loop.Request) { e.reschedule(index(r.Name), parseMoment(r.Value)) },
		"move-drag":   e.drag,
		"move-remove": e.remove,
		"move-undo":   e.undo,
		"move-new":    func(loop.Request) { e.begin(draft{Ref: e.draft.Ref}) },
	})
	return e
}

func index(s string) int { return loop.Must(strconv.Atoi(s)) }

func (e *moveEditor) moves() []sim.Move { return e.page.State.Inputs.Moves }

// fixed counts the moves at the start of the list that a task has locked.
func (e *moveEditor) fixed() int {
	if t := e.page.Task(); t != nil {
		return len(t.Start.Moves)
	}
	return 0
}

// refusal says why the open task does not allow these moves, or is "".
func (e *moveEditor) refusal(moves []sim.Move) string {
	t, in := e.page.Task(), e.page.State.Inputs
	in.Moves = moves
	if t == nil {
		return ""
	}
	return t.Refuses(in)
}

// context names the task and the scenario. What was chosen in one means nothing in the next.
func (e *moveEditor) context() string { return e.page.State.Task + " " + e.page.State.Scenario.ID }

// arrive runs when a link is followed. The learner did not make that change, so it clears the undo stack.
func (e *moveEditor) arrive() { e.earlier = nil }

func (e *moveEditor) setDraft(d draft) {
	d.Of = e.context()
	e.draft, e.problem, e.form = d, "", e.form+1
}

func (e *moveEditor) begin(d draft) {
	e.setDraft(d)
	*e.panel = movesPanel
}

// choose takes a server, and perhaps a tool, from the picture or a table.
func (e *moveEditor) choose(r loop.Request) {
	e.begin(draft{Ref: sim.Ref{Server: r.Name, Tool: r.Value}})
	// If the tool appears only during the session, the move must come after that.
	if r.Value != "" && e.shape().tool == nil {
		m := e.page.Moment()
		for _, s := range m.Run.Steps {
			if s.Kind == sim.StepReady && find(m.Run.Merges[s.Merge].Entries, e.draft.Ref) != nil {
				e.draft.When = strconv.Itoa(s.Calls)
				break
			}
		}
	}
	e.page.Out.Focus = "move-subject"
}

func (e *moveEditor) setField(r loop.Request) {
	d := &e.draft
	e.problem = ""
	switch r.Name {
	case "move-server":
		e.begin(draft{Ref: sim.Ref{Server: r.Value}, When: d.When, Editing: d.Editing, Original: d.Original})
	case "move-tool":
		e.begin(draft{Ref: sim.Ref{Server: e.shape().Server, Tool: r.Value}, When: d.When, Editing: d.Editing, Original: d.Original})
	case "move-kind":
		d.Kind, d.Name, d.Description, e.form = sim.MoveKind(r.Value), nil, nil, e.form+1
	case "move-when":
		d.When = r.Value
	case "name":
		d.Name = &r.Value
	case "description":
		d.Description = &r.Value
	}
}

func (e *moveEditor) edit(r loop.Request) {
	i := index(r.Value)
	e.begin(draftOf(e.moves()[i], i))
	e.seek(i)
	e.page.Out.Focus = "move-subject"
}

func (e *moveEditor) make(r loop.Request) {
	for _, name := range []string{"name", "description"} {
		if value, sent := r.Fields[name]; sent {
			e.setField(loop.Request{Name: name, Value: value})
		}
	}
	f := e.shape()
	if _, asked := r.Fields["name"]; asked && strings.TrimSpace(f.name) == "" {
		e.problem = "Type a name."
		return
	}
	before := e.page.Side().Run
	moves, i := e.with(f.move())
	if e.apply(moves) {
		e.showEffect(i, before)
		e.begin(draft{Ref: sim.Ref{Server: f.Server}, Done: true})
		e.page.Out.Focus = "move-" + strconv.Itoa(i)
	}
}

// with is the run's moves and one more, or the one that is being edited replaced.
func (e *moveEditor) with(m sim.Move) (moves []sim.Move, place int) {
	moves = slices.Clone(e.moves())
	if n := e.draft.Editing; n > 0 && n <= len(moves) {
		moves[n-1] = m
		return moves, n - 1
	}
	return append(moves, m), len(moves)
}

// apply changes the run at once, and keeps the learner's place in it.
func (e *moveEditor) apply(moves []sim.Move) (ok bool) {
	p, next := e.page, e.page.State
	next.Inputs.Moves = moves
	if _, err := sim.NewPlayer(next.Scenario, next.Inputs); err != nil {
		e.problem = ui.Capitalised(err.Error()) + "."
		return false
	}
	e.problem = e.refusal(moves)
	if e.problem == "" {
		e.earlier = append(e.earlier, change{e.context(), e.moves(), moves})
		p.Replay(next)
	}
	return e.problem == ""
}

// seek goes to a move. At install the host has no table yet, so such a move is shown once it has.
func (e *moveEditor) seek(move int) {
	if e.moves()[move].After == nil {
		e.showAt(readyStep(e.page.Side().Run), move)
	} else {
		e.page.State.At = link.AtMove(move)
	}
}

// showEffect goes to the first call that a move has sent elsewhere, or to the move if there is none.
func (e *moveEditor) showEffect(move int, before *sim.Result) {
	for i, c := range e.page.Side().Run.Calls {
		if !endsAlike(c, before.Calls[i]) {
			e.showAt(c.Step, move)
			return
		}
	}
	e.seek(move)
}

func (e *moveEditor) showAt(step, move int) {
	e.page.Seek(step)
	e.shown = effect{e.page.Side().Run, step, e.moves()[move].After}
}

func endsAlike(a, b sim.Call) bool {
	if a.Reached == nil || b.Reached == nil {
		return a.Outcome == b.Outcome
	}
	return a.Outcome == b.Outcome && a.Reached.Server == b.Reached.Server
}

func (e *moveEditor) reschedule(i int, after *int) {
	moves := slices.Clone(e.moves())
	moves[i].After = after
	if e.apply(moves) {
		e.seek(i)
	} else {
		*e.panel = movesPanel // where the problem is told
	}
}

// drag reschedules a move to the step where its handle was dropped. A small drag, as by an arrow key, shifts it by one call.
func (e *moveEditor) drag(r loop.Request) {
	i, run := index(r.Name), e.page.Moment().Run
	from, to := stepOf(run, i), min(index(r.Value), len(run.Steps))
	was, now := number(e.moves()[i].After), number(momentAt(run, to))
	if now == was {
		now += cmp.Compare(to, from)
	}
	now = min(now, len(run.Calls))
	if now < 0 {
		e.reschedule(i, nil)
	} else {
		e.reschedule(i, &now)
	}
}

func (e *moveEditor) remove(r loop.Request) {
	i := index(r.Value)
	if !e.apply(slices.Delete(slices.Clone(e.moves()), i, i+1)) {
		return
	}
	if e.draft.Editing == i+1 {
		e.setDraft(draft{Ref: e.draft.Ref})
	}
	e.showList()
	e.page.Out.Focus = "move-undo"
}

// showList folds the form away, unless that would lose what was typed into it.
func (e *moveEditor) showList() {
	if d := e.draft; d.Name == nil && d.Description == nil {
		e.begin(draft{Ref: sim.Ref{Server: d.Server}, Done: true})
	}
}

func (e *moveEditor) canUndo() bool {
	if len(e.earlier) == 0 {
		return false
	}
	last := e.earlier[len(e.earlier)-1]
	return last.of == e.context() && slices.EqualFunc(last.after, e.moves(), sim.Move.Equal)
}

func (e *moveEditor) undo(loop.Request) {
	if last := len(e.earlier) - 1; e.canUndo() && e.apply(e.earlier[last].before) {
		e.earlier = e.earlier[:last]
		e.showList()
	}
}
