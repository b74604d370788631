// Package yourservers is the part of the page that reads the user's own catalogs and
// OpenAPI documents. It is a module of its own, and exports only what that needs.
package yourservers

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/servers"
	"github.com/toolmerge/toolmerge/web/internal/spec"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

type view interface {
	Draw() templ.Component
	Import([]message.File)
}

// NewEngine draws what goes into the lab's slot. The function takes one request from
// the page's script and returns the response, both as JSON text. It never panics.
func NewEngine(browser message.Browser) func(request string) string {
	c := engine.New(browser)
	views, open := map[string]view{"servers": servers.Add(c), "openapi": spec.Add(c)}, "servers"
	c.Keep("open", &open, nil)
	c.On(engine.Actions{
		"show":    func(r message.Request) { open, c.Notices = r.Value, nil; c.ForgetScreen() },
		"import":  func(r message.Request) { views[open].Import(r.Files) },
		"restore": func(r message.Request) { c.Restore(r); c.Tell(ui.Warn, r.Name) },
	})
	return func(request string) string {
		return engine.Encode(c.Answer(request, func() templ.Component {
			return templ.Join(ui.Notices("slot-notices", c.Notices), views[open].Draw())
		}))
	}
}
