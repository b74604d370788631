// Package web is the page. It exports only what toolmerge's own wasm module and
// CLI need; the API for other programs is in packages sim and fixtures.
package web

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/web/internal/attacker"
	"github.com/toolmerge/toolmerge/web/internal/compare"
	"github.com/toolmerge/toolmerge/web/internal/drafts"
	"github.com/toolmerge/toolmerge/web/internal/editor"
	"github.com/toolmerge/toolmerge/web/internal/figures"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/guide"
	"github.com/toolmerge/toolmerge/web/internal/handin"
	"github.com/toolmerge/toolmerge/web/internal/handout"
	"github.com/toolmerge/toolmerge/web/internal/homework"
	"github.com/toolmerge/toolmerge/web/internal/lab"
	"github.com/toolmerge/toolmerge/web/internal/lessoneditor"
	"github.com/toolmerge/toolmerge/web/internal/lessons"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/present"
	"github.com/toolmerge/toolmerge/web/internal/recording"
	"github.com/toolmerge/toolmerge/web/internal/slot"
	"github.com/toolmerge/toolmerge/web/internal/taskeditor"
	"github.com/toolmerge/toolmerge/web/internal/tasks"
)

// NewEngine opens a page in a browser's worker. The function takes one request from
// the page's script and returns the response, both as JSON text. It never panics.
func NewEngine(browser message.Browser) func(request string) string { return newPage(browser).Handle }

// NewHandler is [NewEngine] with no browser.
func NewHandler() func(request string) string { return NewEngine(new(message.Memory)) }

// FirstView is the lab on its defaults, for the HTML that is shown while the
// module loads, with a recording that plays until then. handout is an
// instructor's own scenario and lessons, or empty.
func FirstView(handout string) templ.Component { return firstView(handout, false) }

// FirstEmbeddedView is [FirstView] for the page that other sites show in an iframe.
func FirstEmbeddedView(handout string) templ.Component { return firstView(handout, true) }

func firstView(handout string, embedded bool) templ.Component {
	p := newPage(new(message.Memory))
	p.Embedded = embedded
	p.OpenClassPage(handout)
	early := recording.Early(p)
	return templ.Join(p.Draw(), early)
}

// newPage adds the views in the order in which they are offered a file.
func newPage(browser message.Browser) *frame.Page {
	p := frame.New(browser)
	work := drafts.New(p)
	editor.Add(p, work)
	taskeditor.Add(p, work)
	lessoneditor.Add(p, work)
	handout.Add(p, work, FirstView)
	attacker.Add(p)
	lab.Add(p, lab.Sources{Drafts: work.WrittenScenarios, Offer: lessons.Add(p, tasks.Add(p)).Offer})
	compare.Add(p)
	figures.Add(p, recordingAssets)
	present.Add(p)
	guide.Add(p)
	slot.Add(p)
	handin.Add(p)
	homework.Add(p)
	return p
}
