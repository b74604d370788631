package app

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// benchState holds the learner's edits on the last hands-on screen, for as long as the page is open.
type benchState = memo[*view.Bench]

func (a *App) openBench() *view.Bench {
	_, screen := a.screen()
	return a.bench.get(a.state.Lesson+" "+strconv.Itoa(a.state.Screen), func() *view.Bench {
		return &view.Bench{Bench: must(lesson.NewBench(a.shownRun(), screen.Tools))}
	})
}

// edited takes the focus to the field for a tool, or for a new one, since the field that had it is drawn anew.
func (a *App) edited(field sim.Ref, err error) {
	b := a.openBench()
	if b.Refusal = err; err == nil {
		b.Edits++
		a.out.Focus = b.FieldID(field)
	}
}

// benchTool is the tool that a control stands for, by its place in the merge.
func (a *App) benchTool(place string) sim.Ref {
	return a.openBench().Run.Merges[0].Entries[must(strconv.Atoi(place))].Ref
}

func (a *App) addToBench(r request) {
	server := r.Fields["server"]
	a.edited(sim.Ref{Server: server}, a.openBench().Add(server, r.Fields["name"]))
}

func (a *App) renameOnBench(r request) {
	place := r.Fields["tool"]
	err := a.openBench().Rename(a.benchTool(place), r.Fields["name"])
	a.edited(a.benchTool(place), err)
}

func (a *App) removeFromBench(r request) {
	tool := a.benchTool(r.Value)
	a.edited(sim.Ref{Server: tool.Server}, a.openBench().Remove(tool))
}

func (a *App) setBenchPolicy(r request) {
	b := a.openBench()
	b.Refusal = b.SetPolicy(sim.Policy(r.Value))
}

func (a *App) resetBench(request) {
	edits := a.openBench().Edits
	a.bench = benchState{}
	a.openBench().Edits = edits + 1
}
