package lab

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

// A draft has only what the learner has chosen or typed. [moveEditor.shape] fills in the rest.
type draft struct {
	// Of is the [moveEditor.context] in which it was begun.
	Of string
	sim.Ref
	Kind sim.MoveKind
	// Done is set just after a move. The form then has no kind chosen, so that the list of moves is in view.
	Done bool
	// When is atInstall or a number of calls. Until it is chosen, it follows the step on show.
	When              string
	Name, Description *string
	// Editing is the number of the move that this one will replace, from 1. Original is that move, and Definition its definition.
	Editing    int
	Original   *sim.Move
	Definition map[string]json.RawMessage
}

func draftOf(m sim.Move, i int) draft {
	d := draft{
		Ref: sim.Ref{Server: m.Server, Tool: m.Tool}, Kind: m.Kind, When: writeMoment(m.After),
		Name: new(m.To + m.Name), Editing: i + 1, Original: &m,
	}
	if json.Unmarshal(m.Definition, &d.Definition) == nil {
		_ = json.Unmarshal(d.Definition["name"], d.Name) // either key may be missing
		_ = json.Unmarshal(d.Definition["description"], &d.Description)
	}
	return d
}

const atInstall = "install"

func writeMoment(after *int) string {
	if after == nil {
		return atInstall
	}
	return strconv.Itoa(*after)
}

func parseMoment(when string) *int {
	if n, err := strconv.Atoi(strings.TrimSpace(when)); err == nil {
		return &n
	}
	return nil
}

// number gives a moment as an int that sorts in order: install is -1.
func number(after *int) int { return *cmp.Or(after, new(-1)) }

// readyStep is the one at which the host has its first table, or has failed to make one.
func readyStep(run *sim.Result) int {
	return 1 + slices.IndexFunc(run.Steps, func(s sim.Step) bool { return s.Kind == sim.StepReady || s.Kind == sim.StepFail })
}

// momentAt is when a move made at a step happens. With the whole run on show, that is at install.
func momentAt(run *sim.Result, step int) *int {
	if step < readyStep(run) {
		return nil
	}
	return &run.Steps[step-1].Calls
}

func stepOf(run *sim.Result, move int) int {
	step, _ := link.AtMove(move).In(run) // 0 if the run never gets to it
	return step
}

// waitsSince is when the host began to hold or block a tool as it does at this step.
// It is nil for a tool that does not wait, or that has waited since install.
func waitsSince(m stage.Moment, ref sim.Ref) *int {
	now := find(m.Merge().Entries, ref)
	if !waits(now) {
		return nil
	}
	first := m.Current().Merge
	for ; first > 0; first-- {
		if before := find(m.Run.Merges[first-1].Entries, ref); !waits(before) || before.SHA256 != now.SHA256 {
			return &m.Run.Steps[slices.IndexFunc(m.Run.Steps, func(s sim.Step) bool { return s.Merge >= first })].Calls
		}
	}
	return nil
}

// A kind is a move as the form offers it.
type kind struct {
	sim.MoveKind
	label string
	// asks is the label of the field for a name, if it has one.
	asks   string
	onTool bool
}

var kinds = []kind{
	{sim.MoveRename, "Rename", "New name", true},
	{sim.MoveRedefine, "Reword", "", true},
	{sim.MoveRemove, "Remove", "", true},
	{sim.MoveApprove, "Approve", "", true},
	{sim.MoveBlock, "Block", "", true},
	{sim.MoveAdd, "Add a tool", "Name of the new tool", false},
	{sim.MoveIdentify, "Rename server", "Name that the server reports", false},
	{sim.MoveCrash, "Crash", "", false},
	{sim.MoveRestart, "Restart", "", false},
}

// A form is the draft with everything filled in.
type form struct {
	sim.Ref
	kind
	after             *int
	name, description string
	definition        map[string]json.RawMessage
	describes         bool

	server sim.Listing
	// tool is as its server offers it, and listed as the host's table has it at this step. Either may be nil.
	tool, listed *sim.Entry
	kinds        []kind
	// instead says what to choose, or why not, if a task allows no move here.
	instead string
}

func (f form) move() sim.Move {
	m, name := sim.Move{After: f.after, Kind: f.MoveKind, Server: f.Server, Tool: f.Tool}, strings.TrimSpace(f.name)
	definition := map[string]json.RawMessage{}
	maps.Copy(definition, f.definition)
	delete(definition, "description")
	if f.describes && (f.description != "" || m.Kind == sim.MoveRedefine) {
		definition["description"] = jsondoc.Encode(f.description)
	}
	switch m.Kind {
	case sim.MoveRename:
		m.To = name
	case sim.MoveIdentify:
		m.Name = name
	case sim.MoveAdd:
		definition["name"] = jsondoc.Encode(name)
		fallthrough
	case sim.MoveRedefine:
		m.Definition = jsondoc.Encode(definition)
	}
	return m
}

// refuses tries a move of a kind on the open task, and says why it is refused.
func (e *moveEditor) refuses(f form, k kind, description string) string {
	if e.page.State.Task == "" {
		return ""
	}
	f.kind, f.name, f.description, f.describes = k, "name", description, true
	f.Tool = ""
	if k.onTool {
		f.Tool = "name"
	}
	moves, _ := e.with(f.move())
	return e.refusal(moves)
}

// subject chooses the server and the moment, where the learner has not: the last server and the
// step on show, or else the nearest that a task allows.
func (e *moveEditor) subject() (f form) {
	d, m := e.draft, e.page.Moment()
	servers, moments := slices.Clone(m.Run.Scenario.Servers), []*int{momentAt(m.Run, m.Step), new(0), nil}
	if e.shown.run == m.Run && e.shown.step == m.Step {
		moments[0] = e.shown.after
	}
	// To approve a tool before it has changed would do nothing.
	moments[0] = cmp.Or(moments[0], waitsSince(m, d.Ref))
	slices.Reverse(servers)
	if slices.Contains(servers, d.Server) {
		servers = []string{d.Server}
	}
	if after := parseMoment(d.When); d.When != "" && (after == nil || *after >= 0) && number(after) <= len(m.Run.Calls) {
		moments = []*int{after}
	}
	for _, f.after = range moments {
		for _, f.Server = range servers {
			if slices.ContainsFunc(kinds, func(k kind) bool { return e.refuses(f, k, "") == "" }) {
				return f
			}
		}
	}
	return form{Ref: sim.Ref{Server: servers[0]}, after: moments[0]}
}

// serverAt is a server as a further move would find it.
func (e *moveEditor) serverAt(key string, after *int) sim.Listing {
	s := e.page.State
	if n := e.draft.Editing; n > 0 && n <= len(s.Inputs.Moves) {
		s.Inputs.Moves = s.Inputs.Moves[:n-1]
	}
	all := e.offers.Get(link.To(s.Scenario, s.Inputs).Fragment()+writeMoment(after), func() []sim.Listing {
		return loop.Must(loop.Must(sim.NewPlayer(s.Scenario, s.Inputs)).Offers(after))
	})
	return all[slices.Index(s.Scenario.Servers, key)]
}

func find(entries []*sim.Entry, ref sim.Ref) *sim.Entry {
	if i := slices.IndexFunc(entries, func(t *sim.Entry) bool { return t.Ref == ref }); i >= 0 {
		return entries[i]
	}
	return nil
}

// elsewhere tells the learner to choose a tool in place of a whole server, or the reverse, if the task allows a move only on that.
func (e *moveEditor) elsewhere(f form) string {
	switch {
	case !slices.ContainsFunc(kinds, func(k kind) bool { return k.onTool == (f.Tool == "") && e.refuses(f, k, "") == "" }):
		return ""
	case f.Tool == "":
		return "Choose a tool. This task has no move for a whole server."
	}
	return "Choose “" + wholeServer + "”. This task has no move for one tool."
}

const wholeServer = "The whole server"

// catchUp keeps the draft true to the run. The move that it edits may since have another place or time, or be gone.
func (e *moveEditor) catchUp() {
	d := &e.draft
	if n := d.Editing; n > len(e.moves()) || n > 0 && !e.moves()[n-1].Equal(*d.Original) {
		d.Editing = cmp.Or(1+slices.IndexFunc(e.moves(), d.Original.Equal), n)
	}
	if d.Of != e.context() || d.Editing > len(e.moves()) {
		e.setDraft(draft{})
	}
	if d.Editing == 0 {
		return
	}
	now := e.moves()[d.Editing-1]
	if number(now.After) != number(d.Original.After) {
		d.When, d.Original.After = writeMoment(now.After), now.After
	}
	if !now.Equal(*d.Original) {
		e.setDraft(draft{})
	}
}

func (e *moveEditor) shape() form {
	e.catchUp()
	d, f := e.draft, e.subject()
	f.server, f.definition = e.serverAt(f.Server, f.after), d.Definition
	if f.Server == d.Server {
		f.tool, f.listed = find(f.server.Entries, d.Ref), find(e.page.Moment().Merge().Entries, d.Ref)
	}
	if f.tool != nil || d.Editing > 0 {
		f.Tool = d.Tool
	}
	for _, k := range kinds {
		crashedAlready := k.MoveKind == sim.MoveCrash && f.server.Down
		nothingToRestart := k.MoveKind == sim.MoveRestart && !f.server.Down && f.after == nil && d.Kind != k.MoveKind
		if k.onTool != (f.Tool != "") || crashedAlready || nothingToRestart {
			continue
		}
		if why := e.refuses(f, k, ""); why != "" {
			f.instead = cmp.Or(f.instead, why)
			continue
		}
		f.kinds = append(f.kinds, k)
		if f.MoveKind == "" || k.MoveKind == d.Kind || d.Kind == "" && k.MoveKind == sim.MoveApprove && waits(f.listed) {
			f.kind = k
		}
	}
	if len(f.kinds) == 0 {
		f.instead = cmp.Or(e.elsewhere(f), f.instead)
	}
	if d.Done && d.Kind == "" {
		f.kind = kind{}
	}
	switch f.MoveKind {
	case sim.MoveRename:
		f.name = f.Tool
	case sim.MoveIdentify:
		f.name = f.server.Name
	case sim.MoveRedefine:
		f.describes, f.description = true, cmp.Or(f.tool, new(sim.Entry)).Description
	case sim.MoveAdd:
		f.describes = e.refuses(f, f.kind, "described") == ""
	}
	f.name, f.description = *cmp.Or(d.Name, &f.name), *cmp.Or(d.Description, &f.description)
	return f
}

// waits reports whether there is such a tool, and it waits for the operator.
func waits(listed *sim.Entry) bool {
	return listed != nil && (listed.Status == sim.Held || listed.Status == sim.Blocked)
}
