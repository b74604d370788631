// Package servers is "Your servers", which reads the user's own catalogs and
// OpenAPI documents. It is a module of its own, and exports only what that needs.
package servers

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

type view interface {
	draw() templ.Component
	importFiles([]loop.File)
}

// NewEngine draws what goes into the lab's slot. The function takes one request from
// the page's script and returns the response, both as JSON text. It never panics.
func NewEngine(browser loop.Browser) func(request string) string {
	c := loop.New(browser)
	scans, open := addScanView(c), "servers"
	scanTools := func(name string, catalog []byte) {
		scans.addDerived(name, catalog)
		open = "servers"
		c.Do(loop.Effect{Kind: "to-lab", Name: "open-servers"})
	}
	views := map[string]view{"servers": scans, "openapi": addSpecView(c, scanTools)}
	var previous string // the action before this one
	c.Keep("open", &open, nil)
	c.Keep("folds", &c.Opened, nil)
	c.On(loop.Actions{
		"show": func(r loop.Request) {
			if previous != "spec-scan" { // keep the notices of "Scan these tools", which are meant for this view
				c.Notices = nil
			}
			open = r.Value
			c.ForgetScreen()
		},
		"import":  func(r loop.Request) { views[open].importFiles(r.Files) },
		"restore": func(r loop.Request) { c.Restore(r); c.Tell(ui.Warn, r.Name) },
	})
	return func(request string) string {
		return c.Answer(request, func() templ.Component {
			previous = c.Action
			return templ.Join(ui.Notices("slot-notices", c.Notices), views[open].draw())
		}).Text()
	}
}
