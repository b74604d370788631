package lab

import (
	"cmp"
	"html"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// The frame is high enough for a narrow column too, where the picture runs from top to bottom.
const frameSize = `width="720" height="560" style="max-width: 100%; border: 0"`

// embedOwnTools is the action of a user who has agreed to put their own tools in an embed.
const embedOwnTools = "embed-private-code"

// folder is the site that holds the embed. It is "" if the address is that of a one-file page.
func folder(address string) string {
	address, _, _ = strings.Cut(address, "?")
	address = strings.TrimSuffix(address, "index.html")
	if lower := strings.ToLower(address); strings.HasSuffix(lower, ".html") || strings.HasSuffix(lower, ".htm") {
		return ""
	}
	return strings.TrimSuffix(address, "/") + "/"
}

func (m *shareMenu) copyEmbedCode(r loop.Request) {
	p, s := m.page, m.page.State
	site := folder(cmp.Or(p.BaseURL(), p.Start["here"]))
	if site == "" || p.BaseURL() == "" && p.Start["oneFile"] != "" {
		p.Tell(ui.Warn, "An embed needs the lab as a website, and this copy is one file. "+
			"Download a recording instead: it is one file that any site can show in an iframe.")
		return
	}
	if r.Action != embedOwnTools && p.AsksToShareTools(embedOwnTools) {
		return
	}
	shown := link.State{View: link.Lab, Scenario: s.Scenario, Inputs: s.Inputs, At: s.At}
	address := site + "embed.html" + ui.When(m.withPolicies, "?policies") + strings.TrimSuffix(p.Portable(shown), "#")
	title := text.Clip(s.Scenario.Title, 100) + ": " + grid.DefenceName(s.Inputs)
	code := `<iframe src="` + html.EscapeString(address) + `" title="` + html.EscapeString(title) + `" ` +
		frameSize + ` loading="lazy"></iframe>`
	p.Do(loop.Effect{Kind: "copy", Name: "embed-not-copied", Value: code})
	m.tellOfCode("Embed code copied. Paste it into the HTML of your page.", code)
}

func (m *shareMenu) tellOfCode(opening, code string) {
	p, n := m.page, ui.Notice{Tone: ui.Good, Text: opening, Link: code}
	n.Passing = p.Action == "embed-code"
	if p.BaseURL() == "" && page.IsLocal(p.Start["here"]) {
		n.Tone = ui.Warn
		n.Text += " Its address works only on this computer. For other people, publish the lab first, or use a recording."
	}
	if !link.IsBuiltIn(p.State.Scenario) {
		n.Text += " The code holds the whole scenario."
	}
	p.Notices = []ui.Notice{n}
}
