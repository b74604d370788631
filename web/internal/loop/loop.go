// Package loop is what both modules run in their workers: a request from the page's script changes some
// state, and the page is drawn again. It never touches the browser, so it runs natively too.
package loop

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// Actions say what each data-action of the markup does.
type Actions map[string]func(Request)

// A Core is what every view of a module shares.
type Core struct {
	Browser Browser
	Notices []ui.Notice
	Opened  ui.Opened
	// Action is the one that is being answered.
	Action string
	// Out is the response that is being made.
	Out Response

	actions   Actions
	jobs      map[string]Job
	snapshots []*snapshot
	onlyLooks bool
	unsaved   []func() bool
	screen    ui.Screen
}

// New has only the actions that every module needs.
func New(browser Browser) *Core {
	c := &Core{Browser: browser, Opened: ui.Opened{}, actions: Actions{}, jobs: map[string]Job{}}
	c.On(Actions{
		"redraw":  func(Request) { c.OnlyLooks() },
		"toggle":  func(r Request) { c.Opened[r.Value] = !c.Opened[r.Value] },
		"dismiss": c.dismiss,
		"undo":    c.undo,
		"problem": func(r Request) { c.Tell(ui.Bad, r.Value) },
	})
	return c
}

// On adds a view's actions.
func (c *Core) On(actions Actions) {
	for name, act := range actions {
		if c.actions[name] != nil {
			panic("two views have the action " + name)
		}
		c.actions[name] = act
	}
}

// Answer handles one request, and then draws the page. A panic would end the module for good,
// so it becomes an error.
func (c *Core) Answer(request string, page func() templ.Component) (out Response) {
	defer func() {
		if p := recover(); p != nil {
			c.ForgetScreen()
			out = Response{Error: fmt.Sprint(p)}
		}
	}()
	var r Request
	Check(json.Unmarshal([]byte(request), &r))
	c.Action, c.Out, c.onlyLooks = r.Action, Response{}, false
	switch act := c.actions[r.Action]; {
	case r.Version != Version:
		c.Out.Error = "the page and its engine are from different releases; reload the page"
	case r.Action == "job":
		c.work(r.Name, r.Value)
	case act == nil:
		c.Out.Error = fmt.Sprintf("unknown action %q", r.Action)
	default:
		if c.ByUser() {
			c.Notices = slices.DeleteFunc(c.Notices, func(n ui.Notice) bool { return n.Passing })
		}
		act(r)
		if c.Out.Focus != "" {
			r.OutOfView = nil // the focus may be about to bring it into view
		}
		html, deferred, err := c.screen.Draw(page(), r.OutOfView)
		Check(err)
		c.Out.HTML, c.Out.Deferred = html, deferred
		c.Out.Unsaved = slices.ContainsFunc(c.unsaved, func(is func() bool) bool { return is() })
		c.takeSnapshots()
	}
	return c.Out
}

// AskBeforeLeaving has the browser ask before a reload or a closed tab, for as long as that would lose something.
func (c *Core) AskBeforeLeaving(wouldLose func() bool) { c.unsaved = append(c.unsaved, wouldLose) }

// ByUser is false for an action that comes from a timer, a job or the storage.
func (c *Core) ByUser() bool {
	return !slices.Contains([]string{"tick", "redraw", "stored", "store-failed"}, c.Action) && !strings.HasSuffix(c.Action, "-report")
}

// ForgetScreen makes the next response hold the whole page.
func (c *Core) ForgetScreen() { c.screen = ui.Screen{} }

// Encode writes a value of the page's own as JSON.
func Encode(v any) string { return string(jsondoc.Encode(v)) }

// Decode reads what [Encode] wrote.
func Decode[T any](text string) (v T) {
	Check(json.Unmarshal([]byte(text), &v))
	return v
}

// Check panics on an error that only a bug can cause. [Core.Answer] recovers, and reports it.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is [Check] with a value.
func Must[T any](v T, err error) T {
	Check(err)
	return v
}

// A Memo keeps the last value that was worked out. The key must not be empty.
type Memo[T any] struct {
	key   string
	value T
}

// Get works the value out again only if the key has changed.
func (m *Memo[T]) Get(key string, work func() T) T {
	if m.key != key {
		*m = Memo[T]{} // two large values need not be alive at once
		m.value = work()
		m.key = key
	}
	return m.value
}
