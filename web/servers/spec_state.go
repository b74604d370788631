package servers

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// specState is the OpenAPI page: a spec, the deployment before it, and the choices made since.
type specState struct {
	specPage
	files   *specFiles
	spec    *openapi.Spec
	earlier *openapi.State
	// fromFile means that earlier is a state file. That is the real last deploy, so a further spec does not take its place.
	fromFile bool
	// example is the version of the example, while it is on show.
	example string

	settings openapi.Settings
	// ticks holds the boxes that the user changed, by the operation's key.
	ticks map[string]bool

	restoring snapshot
}

// startFrom makes a deployment the one to compare with, and takes its settings. It may be nil.
func (s *specState) startFrom(earlier *openapi.State, name string, fromFile bool) {
	s.earlier, s.EarlierName, s.fromFile = earlier, name, fromFile
	s.settings, s.ticks, s.Accepted = openapi.SettingsAfter(earlier), map[string]bool{}, false
	s.TypedURL, s.URLProblem = s.settings.BaseURL, ""
	s.Generation++
	s.plan()
}

func (s *specState) set(name, value string) {
	switch name {
	case "naming":
		loop.Check(text.OneOf("naming", openapi.Naming(value), openapi.Namings))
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
	// The notes cover every operation, ticked or not. Otherwise a tick could change them, and move the table under the pointer.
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
