package app

import (
	"encoding/json"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
)

// saved is what the browser keeps between visits. Where it cannot, this lasts as long as the page.
type saved struct {
	// The shell reads Theme too, before the first paint.
	Theme        string          `json:"theme,omitempty"`
	NoLetterKeys bool            `json:"noLetterKeys,omitempty"`
	Declined     bool            `json:"declinedFirstLesson,omitempty"`
	Progress     lesson.Progress `json:"progress,omitempty"`
	Drafts       drafts          `json:"drafts,omitempty"`
}

// readSaved keeps what it can of text that is damaged or from another release.
func readSaved(text string) saved {
	var s saved
	_ = json.Unmarshal([]byte(text), &s)
	if s.Progress == nil {
		s.Progress = lesson.Progress{}
	}
	return s
}

func (a *App) save() { a.out.Save = encode(a.saved) }

// stored takes up what another tab has saved.
func (a *App) stored(r request) {
	a.saved = readSaved(r.Value)
	if a.state.View == link.Lessons {
		a.enterLesson()
	}
}
