// Package present is the lab for a projector.
package present

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// Add gives the page its presenter view.
func Add(p *frame.Page) {
	var noLetterKeys bool
	frame.Store(p, "noLetterKeys", &noLetterKeys, nil)
	p.Add(link.Present, frame.View{Draw: func() templ.Component {
		return Present(PresentPage{State: p.State, Moment: p.Moment(), Playing: p.Playing, NoLetterKeys: noLetterKeys})
	}})
	p.On(engine.Actions{
		"metrics":     func(message.Request) { p.State.HideMetrics = !p.State.HideMetrics },
		"letter-keys": func(r message.Request) { noLetterKeys = r.Value == "off"; p.Save() },
	})
}
