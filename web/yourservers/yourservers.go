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
	scans, open := servers.Add(c), "servers"
	scanTools := func(name string, catalog []byte) {
		scans.AddDerived(name, catalog)
		open = "servers"
		c.Do(message.Effect{Kind: "to-lab", Name: "open-servers"})
	}
	views := map[string]view{"servers": scans, "openapi": spec.Add(c, scanTools)}
	var previous string // the action before this one
	c.Keep("open", &open, nil)
	c.Keep("folds", &c.Opened, nil)
	c.On(engine.Actions{
		"show": func(r message.Request) {
			if previous != "spec-scan" { // its notices are for the view that opens now
				c.Notices = nil
			}
			open = r.Value
			c.ForgetScreen()
		},
		"import":  func(r message.Request) { views[open].Import(r.Files) },
		"restore": func(r message.Request) { c.Restore(r); c.Tell(ui.Warn, r.Name) },
	})
	return func(request string) string {
		return engine.Encode(c.Answer(request, func() templ.Component {
			previous = c.Action
			return templ.Join(ui.Notices("slot-notices", c.Notices), views[open].Draw())
		}))
	}
}
