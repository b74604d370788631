package link

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// Each line of links.jsonl has a link, and the inputs and metrics that the release gave it.
func TestReleasedLinksOpenOnTheSameRun(t *testing.T) {
	type run struct{ Inputs, Metrics map[string]any }
	parameter := regexp.MustCompile(`\b(view|lesson|screen|step|call|event|metrics|b\.[^=]+)=[^&]*`)
	for line := range strings.Lines(testkit.Released("links.jsonl")) {
		var was struct {
			Link string
			run
		}
		testkit.Must(0, json.Unmarshal([]byte(line), &was))
		state, notices := Parse(was.Link, nil)
		testkit.Equal(t, was.Link+": notices", notices, nil)

		var now run
		played := testkit.Must(sim.Run(state.Scenario, state.Inputs))
		testkit.Must(0, json.Unmarshal(testkit.Must(json.Marshal(played)), &now))
		testkit.Equal(t, was.Link, now, was.run)
		want := parameter.FindAllString(strings.Replace(was.Link, "view=check", "view=marking", 1), -1)
		testkit.Equal(t, was.Link+": view and position", parameter.FindAllString(state.Fragment(), -1), want)
	}
}
