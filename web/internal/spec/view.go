// Package spec is the view of an OpenAPI document's tools, and of what a redeploy would change.
package spec

import (
	"cmp"
	"io/fs"
	"maps"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// A View is the page's state, and the means to snapshot it.
type View struct {
	core  *engine.Core
	state specState
	// undoFiles are those that Undo would bring back. They are in a snapshot, so that the script keeps them.
	undoFiles []message.File
}

// Add gives the module its view of OpenAPI documents. scan takes a catalog to the other view.
func Add(c *engine.Core, scan func(name string, catalog []byte)) *View {
	v := &View{core: c}
	c.Keep("spec", &v.state, v.restored)
	c.Keep("spec-before", &v.undoFiles, nil)
	// An edit takes an earlier Undo away, since that would take the edit back too.
	edit := func(act func(message.Request)) func(message.Request) {
		return func(r message.Request) { c.Notices = nil; act(r) }
	}
	c.On(engine.Actions{
		"spec-example": v.loadExample,
		"spec-paste": func(r message.Request) {
			v.Import([]message.File{{Name: "pasted text", ID: c.Browser.Hold([]byte(r.Fields["text"]))}})
		},
		"spec-clear":    v.startOver,
		"spec-deploy":   v.markDeployed,
		"spec-forget":   v.forgetDeploy,
		"spec-set":      edit(func(r message.Request) { v.state.set(r.Name, r.Value) }),
		"spec-tick":     edit(func(r message.Request) { v.state.tick(r.Value == "on", r.Name) }),
		"spec-tick-all": v.tickAll,
		"spec-filter":   func(r message.Request) { v.state.Filter, v.state.First = r.Value, 0 },
		"spec-turn":     func(r message.Request) { v.state.First, _ = strconv.Atoi(r.Value) },
		"spec-download": v.downloadDeployment,
		"spec-scan": func(message.Request) {
			if p := v.state.Plan; v.state.Ready() {
				scan(catalogName(p), p.Catalog())
			}
		},
	})
	return v
}

// Draw gives the view as it now is.
func (v *View) Draw() templ.Component {
	p := v.state.page
	p.IsFirstExample = v.state.example == "v1" && !v.state.fromFile
	return view(p)
}

func (v *View) loadExample(r message.Request) {
	name := "bookstore-" + r.Value + ".yaml"
	v.Import([]message.File{{Name: name, Data: engine.Must(fs.ReadFile(fixtures.Examples(), "openapi/"+name))}})
	v.state.example, v.core.Notices = r.Value, nil
}

// change goes to the next state, and offers the way back.
func (v *View) change(told string, next specState) {
	before := v.state
	v.state, v.undoFiles = next, before.files.held()
	v.core.Undoable(told, func() { v.state, v.undoFiles = before, nil })
}

func (v *View) startOver(message.Request) {
	v.change("Removed "+label(cmp.Or(v.state.File, v.state.EarlierName))+", with its settings.", specState{})
	v.core.Out.Focus = "undo"
}

func (v *View) forgetDeploy(message.Request) {
	next := v.state
	next.startFrom(nil, "", false)
	v.change("The last deploy is forgotten, so this is a first deploy.", next)
	v.core.Out.Focus = "undo"
}

// markDeployed makes the plan on show the last deploy, as a run of the command would.
func (v *View) markDeployed(message.Request) {
	if next := v.state; next.Ready() {
		next.startFrom(next.Plan.State(), next.File, false)
		v.change("This is now the last deploy. Each change is compared with it.", next)
	}
}

func (v *View) tickAll(r message.Request) {
	keys, ticks, accepted := v.state.Matching(), maps.Clone(v.state.ticks), v.state.Accepted
	v.state.tick(r.Value == "on", keys...)
	if len(ticks) > 0 { // those were the user's own
		v.core.Undoable("Changed the tick of "+text.Count(len(keys), "operation")+".", func() {
			v.state.ticks, v.state.Accepted = ticks, accepted
			v.state.plan()
		})
	} else {
		v.core.Notices = nil
	}
}

func (v *View) downloadDeployment(r message.Request) {
	switch p := v.state.Plan; {
	case !v.state.Ready():
	case r.Value == "state":
		v.core.Download(p.Spec.ServerName+"-state.json", p.State().File())
	default:
		v.core.Download(catalogName(p), p.Catalog())
	}
}

func catalogName(p *openapi.Plan) string { return p.Spec.ServerName + ".json" }
