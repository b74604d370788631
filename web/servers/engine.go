// Package servers is "Your servers", which reads the user's own catalogs and
// OpenAPI documents. It is a module of its own, and exports only what that needs.
package servers

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/filekind"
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
	// arriving is set until the lab has shown the view that this module has turned to. The notices are meant for that view.
	arriving := false
	turnTo := func(name string) {
		open, arriving = name, true
		c.Do(loop.Effect{Kind: "to-lab", Name: "open-servers", Value: name})
	}
	specs := addSpecView(c, func(name string, catalog []byte) { scans.addDerived(name, catalog); turnTo("servers") })
	views := map[string]view{"servers": scans, "openapi": specs}
	c.Keep("open", &open, nil)
	c.Keep("folds", &c.Opened, nil)
	c.On(loop.Actions{
		"show": func(r loop.Request) {
			if !arriving {
				c.Notices = nil
			}
			open, arriving = r.Value, false
			c.ForgetScreen()
		},
		"import": func(r loop.Request) {
			switch use := sharedUse(c, r.Files); {
			case use == filekind.ForLab:
				c.Notices = nil
				c.Do(loop.Effect{Kind: "import-in-lab", Value: loop.Encode(r.Files)})
				return
			case use == filekind.ForScan && open != "servers" && !specs.hasParts():
				turnTo("servers")
			case use == filekind.ForOpenAPI && open != "openapi":
				turnTo("openapi")
			}
			views[open].importFiles(r.Files)
		},
		"import-from-lab": func(r loop.Request) {
			open, arriving, c.Notices = r.Value, true, nil
			views[open].importFiles(r.Files)
		},
		"restore": func(r loop.Request) { c.Restore(r); c.Tell(ui.Warn, r.Name) },
	})
	return func(request string) string {
		return c.Answer(request, func() templ.Component {
			return templ.Join(ui.Notices("slot-notices", c.Notices), views[open].draw())
		}).Text()
	}
}

// sharedUse is the use that all the files have. A mix has none, and stays in the view where it was dropped.
func sharedUse(c *loop.Core, files []loop.File) (shared filekind.Use) {
	for i, f := range files {
		data, _ := c.Read(f) // the view says why, if it cannot be read
		use := filekind.Of(data).Use(data)
		if use == filekind.NoUse || i > 0 && use != shared {
			return filekind.NoUse
		}
		shared = use
	}
	return shared
}
