// Package spec is the view of an OpenAPI document's tools, and of what a redeploy would change.
package spec

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// specState is the OpenAPI page: a spec, the deployment before it, and the choices made since.
type specState struct {
	SpecPage
	files   *specFiles
	spec    *openapi.Spec
	earlier *openapi.State

	settings openapi.Settings
	// ticks holds the boxes that the user changed, by the operation's key.
	ticks map[string]bool

	restoring snapshot
}

// A View is the page's state, and the means to snapshot it.
type View struct {
	core  *engine.Core
	state specState
}

// Add gives the module its view of OpenAPI documents.
func Add(c *engine.Core) *View {
	v := &View{core: c}
	c.Keep("spec", &v.state, v.restored)
	c.On(engine.Actions{
		"spec-example": v.loadExampleSpec,
		"spec-paste": func(r message.Request) {
			v.Import([]message.File{{Name: "pasted text", ID: c.Browser.Hold([]byte(r.Fields["text"]))}})
		},
		"spec-clear":  func(_ message.Request) { v.state, v.core.Notices, v.core.Out.Focus = specState{}, nil, "heading" },
		"spec-deploy": v.markDeployed,
		"spec-forget": func(_ message.Request) { v.state.startFrom(nil, ""); v.core.Out.Focus = "deploy-heading" },
		"spec-set":    func(r message.Request) { v.state.set(r.Name, r.Value) },
		"spec-tick":   func(r message.Request) { v.state.tick(r.Value == "on", r.Name) },
		"spec-tick-all": func(r message.Request) {
			v.state.tick(r.Value == "on", v.state.Matching()...)
		},
		"spec-filter":   func(r message.Request) { v.state.Filter, v.state.First = r.Value, 0 },
		"spec-turn":     func(r message.Request) { v.state.First, _ = strconv.Atoi(r.Value) },
		"spec-download": v.downloadDeployment,
	})
	return v
}

// Draw gives the view as it now is.
func (v *View) Draw() templ.Component { return Spec(v.state.SpecPage) }

func (v *View) loadExampleSpec(r message.Request) {
	name := "bookstore-" + r.Value + ".yaml"
	v.Import([]message.File{{Name: name, Data: engine.Must(fs.ReadFile(fixtures.Examples(), "openapi/"+name))}})
	v.state.IsFirstExample = r.Value == "v1"
}

// startFrom makes a deployment the one to compare with, and takes its settings. It may be nil.
func (s *specState) startFrom(earlier *openapi.State, name string) {
	s.earlier, s.EarlierName = earlier, name
	s.settings, s.ticks, s.Accepted = openapi.SettingsAfter(earlier), map[string]bool{}, false
	s.TypedURL, s.URLProblem = s.settings.BaseURL, ""
	s.Generation++
	s.plan()
}

// markDeployed makes the plan on show the last deploy, as a run of the command would.
func (v *View) markDeployed(message.Request) {
	if v.state.Ready() {
		v.state.startFrom(v.state.Plan.State(), v.state.File)
	}
}

func (s *specState) set(name, value string) {
	switch name {
	case "naming":
		engine.Check(text.OneOf("naming", openapi.Naming(value), openapi.Namings))
		s.settings.Naming, s.Accepted = openapi.Naming(value), false
	case "follow-source":
		s.settings.FollowSource = value == "on"
	case "accept-renames":
		s.Accepted = value == "on"
	case "base-url":
		s.TypedURL, s.URLProblem = value, ""
		if err := openapi.CheckBaseURL(strings.TrimSpace(value)); err != nil {
			s.URLProblem = err.Error()
		} else {
			s.settings.BaseURL = strings.TrimSpace(value)
		}
	}
	s.plan()
}

func (s *specState) tick(on bool, keys ...string) {
	renames := len(s.Changes.Renamed)
	for _, key := range keys {
		s.ticks[key] = on
	}
	s.applyTicks()
	s.Accepted = s.Accepted && len(s.Changes.Renamed) <= renames
}

// plan works out everything that the page shows, under both strategies.
func (s *specState) plan() {
	if s.spec == nil {
		return
	}
	// The notes are on every operation, or each tick could move the table under the pointer.
	everything := s.spec.Deploy(s.earlier, s.settings)
	for _, t := range everything.Tools {
		t.Exposed = true
	}
	s.Notes, s.Plans = everything.Notes(3), nil
	for _, naming := range openapi.Namings {
		settings := s.settings
		settings.Naming = naming
		s.Plans = append(s.Plans, s.spec.Deploy(s.earlier, settings))
	}
	s.applyTicks()
}

func (s *specState) applyTicks() {
	for _, p := range s.Plans {
		for _, t := range p.Tools {
			if on, changed := s.ticks[t.Key]; changed {
				t.Exposed = on
			}
		}
		if p.Naming == s.settings.Naming {
			s.Plan, s.Changes = p, p.Changes()
		}
	}
}

func (v *View) downloadDeployment(r message.Request) {
	switch p := v.state.Plan; {
	case !v.state.Ready():
	case r.Value == "state":
		v.core.Download(p.Spec.ServerName+"-state.json", p.State().File())
	default:
		v.core.Download(p.Spec.ServerName+".json", p.Catalog())
	}
}
