package learn

import (
	"strconv"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
)

func (v *view) commit(answer string) {
	if l, _ := v.screen(); l != nil {
		v.progress(l).Commit(l, v.page.State.Screen, answer)
		v.page.Save()
	}
}

func (v *view) turnTo(screen int) {
	p := v.page
	p.Open(page.LessonLink(p.State, p.State.Lesson, screen))
	p.Out.Push = true
}

func (v *view) predict(r loop.Request) {
	v.commit(r.Fields["choice"])
	v.turnTo(v.page.State.Screen + 1)
}

func (v *view) challenge(r loop.Request) {
	v.commit(grid.Defence{Policy: sim.Policy(r.Fields["policy"]), Allowlist: r.Fields["allowlist"] != ""}.String())
	v.page.Out.Focus = "judgement"
}

func (v *view) retry(r loop.Request) {
	l, _ := v.screen()
	if n, _ := strconv.Atoi(r.Value); l != nil && n >= 1 && n <= len(l.Screens) {
		v.progress(l).Retry(l, n)
		v.page.Save()
		v.turnTo(n)
	}
}

func (v *view) restart(loop.Request) {
	p := v.page
	l, _ := v.screen()
	if l == nil || v.page.State.Screen == 1 && !v.progress(l).Started(l) { // a second click must not take Undo away
		return
	}
	undo, screen := p.KeepStudent(), p.State.Screen
	v.progress(l).Restart(l)
	p.Save()
	v.turnTo(1)
	p.Undoable("The lesson starts again. A hand-in still has your first answers.", func() {
		undo()
		p.Open(page.LessonLink(p.State, l.ID, screen))
	})
}
