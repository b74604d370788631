package lessons

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

func (v *View) openBench() *Bench {
	_, screen := v.screen()
	return v.handsOn.Get(v.page.State.Lesson+" "+strconv.Itoa(v.page.State.Screen), func() *Bench {
		return &Bench{Bench: engine.Must(lesson.NewBench(v.page.Moment().Run, screen.Tools))}
	})
}

// edited takes the focus to the field for a tool, or for a new one, since the field that had it is drawn anew.
func (v *View) edited(field sim.Ref, err error) {
	b := v.openBench()
	if b.Refusal = err; err == nil {
		b.Edits++
		v.page.Out.Focus = b.FieldID(field)
	}
}

// benchTool is the tool that a control stands for, by its place in the merge.
func (v *View) benchTool(place string) sim.Ref {
	return v.openBench().Run.Merges[0].Entries[engine.Must(strconv.Atoi(place))].Ref
}

func (v *View) addToBench(r message.Request) {
	server := r.Fields["server"]
	v.edited(sim.Ref{Server: server}, v.openBench().Add(server, r.Fields["name"]))
}

func (v *View) renameOnBench(r message.Request) {
	place := r.Fields["tool"]
	err := v.openBench().Rename(v.benchTool(place), r.Fields["name"])
	v.edited(v.benchTool(place), err)
}

func (v *View) removeFromBench(r message.Request) {
	tool := v.benchTool(r.Value)
	v.edited(sim.Ref{Server: tool.Server}, v.openBench().Remove(tool))
}

func (v *View) setBenchPolicy(r message.Request) {
	b := v.openBench()
	b.Refusal = b.SetPolicy(sim.Policy(r.Value))
}

func (v *View) resetBench(message.Request) {
	edits := v.openBench().Edits
	v.handsOn = engine.Memo[*Bench]{}
	v.openBench().Edits = edits + 1
}
