package page

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// sharing has the actions that take a run out of the page.
type sharing struct{ *Page }

func (p sharing) actions() loop.Actions {
	return loop.Actions{
		"sign":              p.sign,
		"export":            p.export,
		"copy-link":         func(loop.Request) { p.CopyLink(p.State) },
		"copy-private-link": func(loop.Request) { p.copyLink(p.State) },
		"copy-failed": func(r loop.Request) {
			p.tellOfLink("The browser would not copy the link. Copy it from here.", r.Value)
		},
	}
}

func (p sharing) sign(r loop.Request) {
	if r.Name == "name" {
		p.Signature.Name = r.Value
	} else {
		p.Signature.Note = r.Value
	}
}

func (p sharing) export(loop.Request) {
	if own := p.view().Export; own != nil {
		own()
		return
	}
	r := p.Side().Run
	p.Download(report.FileName(r, p.Signature.Name), report.RunFile(r, p.Signature, p.Start["version"]))
}

// BaseURL is the page's public address, if whoever published it gave one.
func (p *Page) BaseURL() string { return p.Start["baseURL"] }

// Portable is the fragment that opens a state of the current scenario in any copy of the page.
func (p *Page) Portable(s link.State) string {
	return s.FragmentNaming(p.Home.Scenario != link.Home().Scenario) + p.packed(s.Scenario)
}

// CopyLink puts a link to a state of the current scenario on the clipboard, and says so.
// If the link would hold the user's own tools, it asks first.
func (p *Page) CopyLink(s link.State) {
	if !p.AsksToShareTools("copy-private-link") {
		sharing{p}.copyLink(s)
	}
}

// AsksToShareTools reports whether a link would hold the user's own tools. If so it asks, with a button that sends the action.
func (p *Page) AsksToShareTools(action string) bool {
	if !p.privacy.covers(p.State.Scenario) {
		return false
	}
	p.Notices = []ui.Notice{{
		Tone:  ui.Warn,
		Text:  "Nothing is copied yet. The link would hold the definitions of your tools, and anyone who gets it could read them.",
		Offer: ui.Offer{Label: "Copy it with my tools", Action: action},
	}}
	p.Out.Focus = "offer"
	return true
}

func (p sharing) copyLink(s link.State) {
	address := cmp.Or(p.BaseURL(), p.Start["here"]) + p.Portable(s)
	p.Do(loop.Effect{Kind: "copy", Value: address})
	p.tellOfLink("Link copied.", address)
}

func (p sharing) tellOfLink(opening, address string) {
	n := ui.Notice{Tone: ui.Good, Text: opening, Link: address}
	n.Passing = p.Action != "copy-failed" // one that could not be copied stays, to be copied by hand
	if p.BaseURL() == "" && IsLocal(p.Start["here"]) {
		n.Tone = ui.Warn
		n.Text += " Its address works only on this computer. Anyone with a copy of toolmerge can paste it under Share, in “Link to open”."
	}
	if p.State.Scenario.ID == ownToolsID {
		n.Tone = ui.Warn
		n.Text += " The link holds the definitions of your tools, and anyone who gets it can read them."
	} else if !link.IsBuiltIn(p.State.Scenario) {
		n.Text += " The link holds the whole scenario."
	}
	if len(address) > longestAddress {
		n.Tone = ui.Warn
		n.Text += " At " + text.Count(len(address), "character") + ", mail and chat programs may cut it; the scenario's file is safer."
	}
	warning := p.view().LinkWarning
	if p.State.View == link.Lab { // the lab plays the editor's scenario, so the editor's warning applies
		warning = p.views[link.Editor].LinkWarning
	}
	if warning != nil && warning() != "" {
		n.Tone = ui.Warn
		n.Text += " " + warning()
	}
	p.Notices = []ui.Notice{n}
}

// IsLocal reports whether an address works only on this computer.
func IsLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return true
	}
	host := u.Hostname()
	return u.Scheme == "file" || host == "localhost" || host == "::1" || strings.HasPrefix(host, "127.")
}

// longestAddress is what every browser's address bar and history take with ease.
const longestAddress = 30_000

// Address is the fragment for the address bar. It carries a scenario that this page would not have after a reload.
func (p *Page) Address() string {
	s := p.State
	switch {
	case s.Scenario == p.Home.Scenario:
	case link.IsBuiltIn(s.Scenario):
		return s.FragmentNaming(p.Home.Scenario != link.Home().Scenario)
	case p.privacy.covers(s.Scenario):
		return p.privacy.hide(s.Fragment()) + privateMark
	case len(p.packed(s.Scenario)) <= longestAddress:
		return s.Fragment() + p.packed(s.Scenario)
	}
	return s.Fragment()
}
