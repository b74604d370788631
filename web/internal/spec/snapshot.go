package spec

import (
	"encoding/json"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// A snapshot is what cannot be worked out again. The spec's main file is the first.
type snapshot struct {
	Files                 []message.File
	Earlier               []byte
	EarlierName, TypedURL string
	Settings              openapi.Settings
	Ticks                 map[string]bool
	Accepted              bool
}

func (s *specState) MarshalJSON() ([]byte, error) {
	kept := snapshot{EarlierName: s.EarlierName, TypedURL: s.TypedURL, Settings: s.settings, Ticks: s.ticks, Accepted: s.Accepted}
	if s.earlier != nil {
		kept.Earlier = s.earlier.File()
	}
	if s.files != nil {
		for _, f := range append([]file{s.files.main}, s.files.others...) {
			kept.Files = append(kept.Files, f.held)
		}
	}
	return json.Marshal(kept)
}

func (s *specState) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.restoring) }

func (v *View) restored() {
	kept := v.state.restoring
	s := specState{settings: kept.Settings, ticks: kept.Ticks}
	s.EarlierName, s.Accepted = kept.EarlierName, kept.Accepted
	if kept.Earlier != nil {
		s.earlier = engine.Must(openapi.ParseState(kept.Earlier))
	}
	if files := v.read(kept.Files); len(files) > 0 {
		s.files, s.File = &specFiles{files[0], files[1:]}, files[0].Name
		s.spec = engine.Must(s.files.read())
	}
	s.set("base-url", kept.TypedURL)
	v.state = s
}
