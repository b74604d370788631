package app

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// specState is the OpenAPI page: a spec, the deployment before it, and the choices made since.
type specState struct {
	view.SpecPage
	files   *specFiles
	spec    *openapi.Spec
	earlier *openapi.State

	settings openapi.Settings
	// ticks holds the boxes that the user changed, by the operation's key.
	ticks map[string]bool
}

var specActions = actionSet{
	"spec-example": (*App).loadExampleSpec,
	"spec-paste": func(a *App, r request) {
		a.addSpecFiles([]file{{Name: "pasted text", Data: []byte(r.Fields["text"])}})
	},
	"spec-clear":  func(a *App, _ request) { a.spec, a.notices, a.out.Focus = specState{}, nil, "heading" },
	"spec-deploy": (*App).markDeployed,
	"spec-forget": func(a *App, _ request) { a.spec.startFrom(nil, ""); a.out.Focus = "deploy-heading" },
	"spec-set":    func(a *App, r request) { a.spec.set(r.Name, r.Value) },
	"spec-tick":   func(a *App, r request) { a.spec.tick(r.Value == "on", r.Name) },
	"spec-tick-all": func(a *App, r request) {
		a.spec.tick(r.Value == "on", a.spec.Matching()...)
	},
	"spec-filter":   func(a *App, r request) { a.spec.Filter, a.spec.First = r.Value, 0 },
	"spec-turn":     func(a *App, r request) { a.spec.First, _ = strconv.Atoi(r.Value) },
	"spec-download": (*App).downloadDeployment,
}

func (a *App) specPage() templ.Component { return view.Spec(a.state, a.spec.SpecPage) }

func (a *App) loadExampleSpec(r request) {
	name := "bookstore-" + r.Value + ".yaml"
	a.addSpecFiles([]file{{Name: name, Data: must(fs.ReadFile(fixtures.Examples(), "openapi/"+name))}})
	a.spec.IsFirstExample = r.Value == "v1"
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
func (a *App) markDeployed(request) {
	if a.spec.Ready() {
		a.spec.startFrom(a.spec.Plan.State(), a.spec.File)
	}
}

func (s *specState) set(name, value string) {
	switch name {
	case "naming":
		check(text.OneOf("naming", openapi.Naming(value), openapi.Namings))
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

func (a *App) downloadDeployment(r request) {
	a.out.Keep = false
	switch p := a.spec.Plan; {
	case !a.spec.Ready():
	case r.Value == "state":
		a.out.Download = &download{Name: p.Spec.ServerName + "-state.json", Text: string(p.State().File())}
	default:
		a.out.Download = &download{Name: p.Spec.ServerName + ".json", Text: string(p.Catalog())}
	}
}
