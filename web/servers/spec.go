package servers

import (
	"cmp"
	"io/fs"
	"maps"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// A specView shows what an OpenAPI document's tools would be called, and what a redeploy would change.
type specView struct {
	core  *loop.Core
	state specState
	// undoFiles are those that Undo would bring back. They are in a snapshot, so that the script keeps them.
	undoFiles []loop.File
}

// addSpecView gives the module its view of OpenAPI documents. scan takes a catalog to the other view.
func addSpecView(c *loop.Core, scan func(name string, catalog []byte)) *specView {
	v := &specView{core: c}
	c.Keep("spec", &v.state, v.restored)
	c.Keep("spec-before", &v.undoFiles, nil)
	c.AskBeforeLeaving(func() bool { return v.state.spec != nil && v.state.example == "" })
	// An edit takes an earlier Undo away, since that would take the edit back too.
	edit := func(act func(loop.Request)) func(loop.Request) {
		return func(r loop.Request) { c.Notices = nil; act(r) }
	}
	c.On(loop.Actions{
		"spec-example": v.loadExample,
		"spec-paste": func(r loop.Request) {
			v.importFiles([]loop.File{{Name: "pasted text", ID: c.Browser.Hold([]byte(r.Fields["text"]))}})
		},
		"spec-clear":    v.startOver,
		"spec-deploy":   v.markDeployed,
		"spec-forget":   v.forgetDeploy,
		"spec-set":      edit(func(r loop.Request) { v.state.set(r.Name, r.Value) }),
		"spec-tick":     edit(func(r loop.Request) { v.state.tick(r.Value == "on", r.Name) }),
		"spec-tick-all": v.tickAll,
		"spec-filter":   func(r loop.Request) { v.state.Filter, v.state.First = r.Value, 0 },
		"spec-turn":     func(r loop.Request) { v.state.First, _ = strconv.Atoi(r.Value) },
		"spec-download": v.downloadDeployment,
		"spec-scan": func(loop.Request) {
			if v.state.canScan() {
				scan(catalogName(v.state.Plan), v.state.Plan.Catalog())
			}
		},
	})
	return v
}

// draw gives the view as it now is.
func (v *specView) draw() templ.Component {
	p := v.state.specPage
	p.IsFirstExample = v.state.example == "v1" && !v.state.fromFile
	return specPanels(p)
}

func (v *specView) loadExample(r loop.Request) {
	name := "bookstore-" + r.Value + ".yaml"
	v.importFiles([]loop.File{{Name: name, Data: loop.Must(fs.ReadFile(fixtures.Examples(), "openapi/"+name))}})
	v.state.example, v.core.Notices = r.Value, nil
}

// change goes to the next state, and offers the way back.
func (v *specView) change(told string, next specState) {
	before := v.state
	v.state, v.undoFiles = next, before.files.held()
	v.core.Undoable(told, func() { v.state, v.undoFiles = before, nil })
}

func (v *specView) startOver(loop.Request) {
	v.change("Removed "+label(cmp.Or(v.state.File, v.state.EarlierName))+", with its settings.", specState{})
	v.core.Out.Focus = "undo"
}

func (v *specView) forgetDeploy(loop.Request) {
	next := v.state
	next.startFrom(nil, "", false)
	v.change("The last deploy is forgotten, so this is a first deploy.", next)
	v.core.Out.Focus = "undo"
}

// markDeployed makes the plan on show the last deploy, as a run of the command would.
func (v *specView) markDeployed(loop.Request) {
	if next := v.state; next.ready() {
		next.startFrom(next.Plan.State(), next.File, false)
		v.change("This is now the last deploy. Each change is compared with it.", next)
	}
}

func (v *specView) tickAll(r loop.Request) {
	keys, ticks, accepted := v.state.matching(), maps.Clone(v.state.ticks), v.state.Accepted
	v.state.tick(r.Value == "on", keys...)
	if len(ticks) > 0 { // offer Undo only if the user had ticks of their own to lose
		v.core.Undoable("Changed the tick of "+text.Count(len(keys), "operation")+".", func() {
			v.state.ticks, v.state.Accepted = ticks, accepted
			v.state.plan()
		})
	} else {
		v.core.Notices = nil
	}
}

func (v *specView) downloadDeployment(r loop.Request) {
	p := v.state.Plan
	switch {
	case !v.state.ready():
	case r.Value == "state":
		v.core.Download(p.Spec.ServerName+"-state.json", p.State().File())
	default:
		v.core.Download(catalogName(p), p.Catalog())
	}
}

func catalogName(p *openapi.Plan) string { return p.Spec.ServerName + ".json" }
