package learn

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// mostMarked bounds the names that are looked for in one message.
const mostMarked = 20

// toolNames are the marks for a step's messages: where they name a tool of the step's server.
func toolNames(m stage.Moment) []string {
	var marks []string
	for _, e := range m.Listing(m.Current().Server).Entries {
		if c := m.Call(); len(marks) < mostMarked && (c == nil || c.Reached == e) {
			marks = append(marks, `"name": `+stage.Quoted(e.Tool))
		}
	}
	return marks
}

func byBareName(m *sim.Merge) map[string][]*sim.Entry {
	namesakes := map[string][]*sim.Entry{}
	for _, e := range m.Entries {
		namesakes[e.Tool] = append(namesakes[e.Tool], e)
	}
	return namesakes
}

// differences are the marks for a tool's definition: its lines that another tool of the same name lacks.
func differences(text string, e *sim.Entry, namesakes map[string][]*sim.Entry) []string {
	rivals := namesakes[e.Tool]
	other := ui.Compact(ui.Pretty(rivals[(slices.Index(rivals, e)+1)%len(rivals)].Definition))
	var marks []string
	for line := range strings.Lines(text) {
		line = strings.Trim(line, " ,\n")
		if len(marks) < mostMarked && strings.HasPrefix(line, `"`) && !strings.Contains(other, line) {
			marks = append(marks, line)
		}
	}
	return marks
}
