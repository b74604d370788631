// Package app is the page's behaviour: an action changes the state, and the
// state is drawn again. It never touches the browser, so it runs natively too.
package app

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// An App is one open page.
type App struct {
	state link.State
	// home is where the page opens and Reset leads: the bookstore, or an instructor's scenario.
	home    link.State
	saved   saved
	notices []view.Notice
	opened  view.Opened
	playing bool

	signature sim.Signature
	imported  map[string]*sim.Scenario
	editor    editor
	homework  []marking.Row
	sweep     view.Sweep
	worker    *worker
	servers   serversState
	spec      specState
	bench     benchState

	course *lesson.Course
	// guide is HTML from the page's own builder. here is the page's address, and baseURL its public one.
	guide, here, baseURL string

	// What has been worked out for the current inputs, so that stepping never simulates.
	run, other memo[view.Side]
	grid       memo[*view.Grid]
	pack       memo[string]
	presets    memo[view.Presets]

	onScreen view.Screen
	out      response
}

// New opens the page on its defaults.
func New() *App {
	return &App{
		state: link.Home(), home: link.Home(), saved: readSaved(""), course: must(lesson.Load()),
		opened: view.Opened{}, imported: map[string]*sim.Scenario{},
	}
}

// An actionSet says what each data-action of the markup does.
type actionSet map[string]func(*App, request)

func findAction(name string) func(*App, request) {
	for _, set := range []actionSet{labActions, editorActions, lessonActions, serverActions, specActions} {
		if act, ok := set[name]; ok {
			return act
		}
	}
	return nil
}

// loadsSomething reports whether an action makes state that neither the address nor the storage holds.
func loadsSomething(action string) bool {
	return action == "import" || action == "homework-clear" || action == "sign" || specActions[action] != nil
}

var labActions = actionSet{
	"start":     (*App).start,
	"navigate":  func(a *App, r request) { a.open(r.Value) },
	"recovered": (*App).recovered,
	"open-link": (*App).openPasted,
	"set":       (*App).set,
	"scenario":  (*App).chooseScenario,
	"reset":     (*App).reset,
	"toggle":    func(a *App, r request) { a.opened[r.Value] = !a.opened[r.Value] },
	"dismiss":   (*App).dismiss,

	"step":        (*App).step,
	"move":        (*App).move,
	"choose-call": (*App).chooseCall,
	"call":        (*App).showCall,
	"next-wrong":  (*App).nextWrong,
	"play":        (*App).playOrPause,
	"tick":        (*App).tick,
	"metrics":     func(a *App, _ request) { a.state.HideMetrics = !a.state.HideMetrics },

	"export":         (*App).export,
	"sign":           (*App).sign,
	"import":         (*App).importFiles,
	"copy-link":      (*App).copyLink,
	"copy-failed":    (*App).copyFailed,
	"problem":        func(a *App, r request) { a.tell(view.Bad, r.Value) },
	"homework-csv":   (*App).downloadHomework,
	"homework-clear": func(a *App, _ request) { a.homework = nil },

	"stored":      (*App).stored,
	"decline":     func(a *App, _ request) { a.saved.Declined = true; a.save() },
	"theme":       func(a *App, r request) { a.saved.Theme = r.Value; a.save() },
	"letter-keys": func(a *App, r request) { a.saved.NoLetterKeys = r.Value == "off"; a.save() },

	"sweep-start":       (*App).startSweep,
	"sweep-report":      (*App).sweepReported,
	"sweep-cancel":      func(a *App, _ request) { a.stopSweep("The sweep was cancelled.") },
	"sweep-failed":      func(a *App, r request) { a.stopSweep("The sweep stopped: " + r.Value) },
	"sweep-runs-csv":    (*App).downloadRuns,
	"sweep-summary-csv": (*App).downloadSummary,
}

// Handle answers one request. A panic would end the module for good, so it
// becomes an error, and the page stays as it was.
func (a *App) Handle(text string) (answer string) {
	before := a.state
	defer func() {
		if p := recover(); p != nil {
			a.state, a.onScreen = before, view.Screen{}
			answer = encode(response{Error: fmt.Sprint(p)})
		}
	}()
	var r request
	check(json.Unmarshal([]byte(text), &r))
	a.out = response{}
	switch act := findAction(r.Action); {
	case r.Version != protocolVersion:
		a.out.Error = "the page and its engine are from different releases; reload the page"
	case r.Action == "work":
		a.work(r.Value)
	case r.Action == "scan":
		a.out = a.servers.worker.step(r)
	case act == nil:
		a.out.Error = fmt.Sprintf("unknown action %q", r.Action)
	default:
		a.out.Keep = loadsSomething(r.Action)
		act(a, r)
		a.draw(before)
	}
	return encode(a.out)
}

func encode(v any) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	check(enc.Encode(v))
	return b.String()
}

// check and must are for errors that only a bug can cause. Handle reports them.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// A memo keeps the last value that was worked out.
type memo[T any] struct {
	key   string
	value T
}

func (m *memo[T]) get(key string, work func() T) T {
	if m.key != key {
		m.value = work()
		m.key = key
	}
	return m.value
}

func (a *App) tell(tone view.Tone, text string) {
	a.notices = []view.Notice{{Tone: tone, Text: text}}
}

func (a *App) warn(text string) {
	a.notices = append(a.notices, view.Notice{Tone: view.Warn, Text: text})
}

func (a *App) dismiss(r request) {
	a.notices = slices.DeleteFunc(a.notices, func(n view.Notice) bool { return n.Text == r.Value })
	a.out.Focus = "heading"
}
