// Package link reads and writes the URL fragment that holds the page's state.
package link

import (
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/sim"
)

// A View is one of the page's screens.
type View string

// The views.
const (
	Lab     View = "lab"
	Lessons View = "lessons"
	Compare View = "compare"
	Hosts   View = "hosts"
	Present View = "present"
	Marking View = "marking"
	HandIn  View = "hand-in"
	Guide   View = "guide"
	Editor  View = "edit"
	Servers View = "servers"
	OpenAPI View = "openapi"

	TaskEditor   View = "edit-task"
	LessonEditor View = "edit-lesson"
	ClassPage    View = "class-page"
)

var views = []View{
	Lab, Lessons, Hosts, Compare, Servers, OpenAPI, Editor, Present, HandIn, Marking, Guide, TaskEditor, LessonEditor, ClassPage,
}

// OtherPrefix marks the inputs of a comparison's second run.
const OtherPrefix = "b."

// State is everything that a link carries.
type State struct {
	View     View
	Scenario *sim.Scenario
	Inputs   sim.Inputs
	At       Position
	// Other is the second run of a comparison, if one was chosen.
	Other       *sim.Inputs
	Lesson      string
	Screen      int // from 1, or 0 for the first
	HideMetrics bool
	// Task is the id of the task that is being played in the lab.
	Task string
	// Card is the card that is open in the view [Hosts]. In that view, a link's host parameter chooses the card, and not the run's host.
	Card string
}

// Home is the state of an empty fragment.
func Home() State {
	sc, err := fixtures.Scenario(fixtures.Default)
	if err != nil {
		panic(err) // embedded, and parsed by every test
	}
	return To(sc, sc.Defaults())
}

// To is the lab, with the whole of a run shown.
func To(sc *sim.Scenario, in sim.Inputs) State { return State{View: Lab, Scenario: sc, Inputs: in} }

const fileKeyPrefix = "file-"

// Key names a scenario in a link. One from a file is named by its hash, so that
// it is never taken for the built-in scenario whose id it bears. A variant has the key of its base.
func Key(sc *sim.Scenario) string {
	if IsBuiltIn(sc) {
		return sc.ID
	}
	return fileKeyPrefix + sc.Base().SHA256[:12]
}

// IsBuiltIn reports whether every copy of the page has the scenario.
func IsBuiltIn(sc *sim.Scenario) bool {
	builtIn, err := fixtures.Scenario(sc.ID)
	return err == nil && builtIn.SHA256 == sc.Base().SHA256
}

// Changed lists the settings of in that differ from those of base. Empty inputs are the defaults.
func Changed(sc *sim.Scenario, base, in sim.Inputs) []sim.Setting {
	var settings []sim.Setting
	before := sc.Settings(base)
	for i, s := range sc.Settings(in) {
		if s != before[i] {
			settings = append(settings, s)
		}
	}
	return settings
}

// besidePolicy lists the other settings of in that differ from those of base,
// for a caller that always names the policy. Empty inputs are the defaults.
func besidePolicy(sc *sim.Scenario, base, in sim.Inputs) []sim.Setting {
	base.Policy = in.Policy
	return Changed(sc, base, in)
}

// Fragment writes the state, from its # on, with the defaults left out.
func (s State) Fragment() string { return s.FragmentNaming(false) }

// FragmentNaming can name the default scenario too, for a page that opens on another.
func (s State) FragmentNaming(defaultScenario bool) string {
	var params []string
	add := func(when bool, name, value string) {
		if when {
			params = append(params, param(name, value))
		}
	}
	key := Key(s.Scenario)
	add(s.View != Lab, "view", string(s.View))
	add(s.Lesson != "", "lesson", s.Lesson)
	add(s.Screen > 1, "screen", strconv.Itoa(s.Screen))
	add(s.Task != "", "task", s.Task)
	add(s.View == Hosts && s.Card != "", "host", s.Card)
	add(key != fixtures.Default || defaultScenario, "scenario", key)
	add(s.Scenario.Student != "", "student", s.Scenario.Student)
	setup := setupParams(s.Scenario, s.Inputs)
	add(s.Task != "" && len(setup) == 0, "policy", string(s.Inputs.Policy)) // a task with no input opens at its start
	for _, written := range setup {
		isHost := strings.HasPrefix(written, "host=") || strings.HasPrefix(written, "host.")
		if !isHost || s.View != Hosts {
			params = append(params, written)
		}
	}
	if s.Other != nil {
		// The policy is always written, so that two equal runs are still a chosen pair.
		add(true, OtherPrefix+"policy", string(s.Other.Policy))
		for _, setting := range besidePolicy(s.Scenario, s.Inputs, *s.Other) {
			add(true, OtherPrefix+setting.Name, setting.Value)
		}
	}
	add(s.HideMetrics, "metrics", "off")
	add(s.At.Step > 0, "step", strconv.Itoa(s.At.Step))
	add(s.At.Call > 0, "call", strconv.Itoa(s.At.Call))
	add(s.At.Event != "", "event", s.At.Event)
	return "#" + strings.Join(params, "&")
}

// lastSetup is kept because the page writes the same inputs into a dozen links each time that it is drawn.
var lastSetup struct {
	sync.Mutex
	scenario string // its hash
	inputs   sim.Inputs
	params   []string
}

// setupParams writes the inputs that differ from the scenario's defaults.
func setupParams(sc *sim.Scenario, in sim.Inputs) []string {
	lastSetup.Lock()
	defer lastSetup.Unlock()
	if lastSetup.scenario != sc.SHA256 || !lastSetup.inputs.Equal(in) {
		var params []string
		for _, setting := range Changed(sc, sim.Inputs{}, in) {
			params = append(params, param(setting.Name, setting.Value))
		}
		lastSetup.scenario, lastSetup.inputs, lastSetup.params = sc.SHA256, in.Clone(), params
	}
	return lastSetup.params
}

func param(name, value string) string {
	if isMoves(name) && value != "" {
		value = pack([]byte(value))
	}
	return escape(name) + "=" + escape(value)
}

var readable = strings.NewReplacer("+", "%20", "%2C", ",", "%2B", "+")

// escape leaves the commas of an order and the plus of prefix+pin readable.
func escape(s string) string { return readable.Replace(url.QueryEscape(s)) }
