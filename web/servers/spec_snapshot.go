package servers

import (
	"encoding/json"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// A snapshot is what cannot be worked out again. The spec's main file is the first.
type snapshot struct {
	Files                 []loop.File
	Earlier               []byte
	EarlierName, TypedURL string
	Settings              openapi.Settings
	Ticks                 map[string]bool
	Accepted, FromFile    bool
	Example, Filter       string
	First, Generation     int
}

func (s *specState) MarshalJSON() ([]byte, error) {
	kept := snapshot{
		Files: s.files.held(), EarlierName: s.EarlierName, TypedURL: s.TypedURL, Settings: s.settings, Ticks: s.ticks, Accepted: s.Accepted,
		FromFile: s.fromFile, Example: s.example, Filter: s.Filter, First: s.First, Generation: s.Generation,
	}
	if s.earlier != nil {
		kept.Earlier = s.earlier.File()
	}
	return json.Marshal(kept)
}

func (s *specState) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.restoring) }

func (v *specView) restored() {
	kept := v.state.restoring
	s := specState{settings: kept.Settings, ticks: kept.Ticks, fromFile: kept.FromFile, example: kept.Example}
	s.EarlierName, s.Accepted, s.Filter, s.First, s.Generation = kept.EarlierName, kept.Accepted, kept.Filter, kept.First, kept.Generation
	if kept.Earlier != nil {
		s.earlier = loop.Must(openapi.ParseState(kept.Earlier))
	}
	if files := v.read(kept.Files); len(files) > 0 {
		s.files, s.File = &specFiles{files[0], files[1:]}, files[0].Name
		s.spec = loop.Must(s.files.read(v.core.Progress))
	}
	s.set("base-url", kept.TypedURL)
	v.state = s
}
