// Package hosts is the view of real hosts: what each did in the probe's checks, a card for each, and a user's own report.
package hosts

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// The cards that are not about one host: "I write my own", and the user's probe report.
const (
	ownCard    = "own"
	reportCard = "report"
)

type view struct {
	page    *page.Page
	reports *reports
}

// Add gives the page its view of real hosts.
func Add(p *page.Page) {
	v := &view{page: p, reports: newReports(p)}
	p.Add(link.Hosts, page.View{
		Name: "Real hosts", Draw: v.draw, Enter: v.enter, Title: v.title, Import: v.reports.open, LinkWarning: v.linkWarning,
	})
	p.On(loop.Actions{"host-card": func(r loop.Request) { goToCard(p, r.Fields["app"]); v.enter() }})
}

// products are all the profiles except the generic one.
func products() []*merge.Profile {
	return slices.DeleteFunc(merge.All(), func(p *merge.Profile) bool { return p.ID == merge.GenericID })
}

// chosen is the host whose card is open, or nil.
func (v *view) chosen() *merge.Profile {
	for _, host := range products() {
		if host.ID == v.page.State.Card {
			return host
		}
	}
	return nil
}

func (v *view) enter() {
	s := &v.page.State
	switch {
	case s.Card == merge.GenericID:
		s.Card = ownCard
	case s.Card != "" && s.Card != ownCard && s.Card != reportCard && v.chosen() == nil:
		v.page.Warn("The link has an " + text.Unknown("host", s.Card, merge.IDs()).Error() + ".")
		s.Card = ""
	}
}

func (v *view) draw() templ.Component {
	s := v.page.State
	switch host := v.chosen(); {
	case host != nil:
		return hostCard(s, newCard(host))
	case s.Card == ownCard:
		return ownHost(s)
	case s.Card == reportCard:
		return v.reports.draw()
	}
	return overview(s, tables())
}

func (v *view) title() string {
	if host := v.chosen(); host != nil {
		return host.Title
	}
	return ""
}

func (v *view) linkWarning() string {
	return ui.When(v.page.State.Card == reportCard, "The link does not hold the report. Send its file too.")
}

// withCard keeps the lab's set-up, for the way back. An empty card is the overview.
func withCard(s link.State, card string) link.State {
	to := link.To(s.Scenario, s.Inputs)
	to.View, to.Card = link.Hosts, card
	to.Inputs.Host, to.Inputs.HostSettings = "", nil
	return to
}

func cardLink(s link.State, card string) string { return withCard(s, card).Fragment() }

func goToCard(p *page.Page, card string) { p.GoTo(withCard(p.State, card)) }
