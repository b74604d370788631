// Package classpage carries an instructor's own scenario and lessons from the
// command line into the page.
package classpage

import (
	"encoding/json"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
)

// A Handout holds the text of the files.
type Handout struct {
	Scenario string   `json:"scenario,omitempty"`
	Lessons  []string `json:"lessons,omitempty"`
}

// String is the handout as the page's HTML holds it. An empty one is "".
func (h Handout) String() string {
	if h.Scenario == "" && len(h.Lessons) == 0 {
		return ""
	}
	text, _ := json.Marshal(h) // strings always encode
	return string(text)
}

// Open reads what String wrote, and adds its lessons to the course. The scenario is nil if there is none.
func Open(text string, course *lesson.Course) (sc *sim.Scenario, err error) {
	if text == "" {
		return nil, nil
	}
	var h Handout
	if err := json.Unmarshal([]byte(text), &h); err != nil {
		return nil, err
	}
	if h.Scenario != "" {
		if sc, err = sim.ParseScenario([]byte(h.Scenario)); err != nil {
			return nil, err
		}
	}
	lessons := make([]*lesson.Lesson, len(h.Lessons))
	for i, file := range h.Lessons {
		if lessons[i], err = lesson.Read([]byte(file), sc); err != nil {
			return nil, err
		}
	}
	return sc, course.Add(lessons...)
}
