package app

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
)

// A draft is a scenario's text as the user wrote it, comments and faults included.
type draft struct {
	Text string `json:"text"`
	// LastGood is the text before it had a fault, if it has one and the scenario is not built in.
	LastGood string `json:"lastGood,omitempty"`
	// Key names the scenario that the text last gave, and From the one that the user began with.
	Key  string `json:"key"`
	From string `json:"from"`
}

// A browser stores about five million characters for a page.
const (
	mostDrafts    = 5
	maxDraftBytes = 300_000
)

func (d draft) fits() bool { return len(d.Text) <= maxDraftBytes && len(d.LastGood) <= maxDraftBytes }

// drafts has the latest first.
type drafts []draft

func (all drafts) index(key string) int {
	return slices.IndexFunc(all, func(d draft) bool { return d.Key == key })
}

func (all drafts) find(key string) (draft, bool) {
	if i := all.index(key); i >= 0 {
		return all[i], true
	}
	return draft{}, false
}

func (all drafts) without(key string) drafts {
	if i := all.index(key); i >= 0 {
		return slices.Delete(all, i, i+1)
	}
	return all
}

func (all drafts) with(d draft) drafts {
	if !d.fits() {
		return all
	}
	return append(drafts{d}, all[:min(len(all), mostDrafts-1)]...)
}

// adopt makes a scenario known to links, and returns the one copy of it that the page keeps.
func (a *App) adopt(sc *sim.Scenario) *sim.Scenario {
	key := link.Key(sc)
	if known, err := link.Scenario(key, a.imported); err == nil && known.SHA256 == sc.SHA256 {
		return known
	}
	a.imported[key] = sc
	return sc
}

func (a *App) adoptDrafts() {
	for _, d := range a.saved.Drafts {
		if sc, err := sim.ParseScenario([]byte(cmp.Or(d.LastGood, d.Text))); err == nil {
			a.adopt(sc)
		}
	}
}

// HandOut opens the page on an instructor's scenario, and adds their lessons.
func (a *App) HandOut(text string) {
	// The command that wrote the page has checked these.
	if sc := must(classpage.Open(text, a.course)); sc != nil {
		a.home = link.To(a.adopt(sc), sc.Defaults())
		a.state = a.home
	}
}

// own lists the scenarios that the menu offers besides the built-in ones.
func (a *App) own() []*sim.Scenario {
	own := []*sim.Scenario{a.home.Scenario}
	for _, d := range a.saved.Drafts {
		if sc := a.imported[d.Key]; sc != nil {
			own = append(own, sc)
		}
	}
	return own
}

// longestAddress is what every browser's address bar and history take with ease.
const longestAddress = 30_000

// address is the fragment for the address bar. It carries a scenario that this page would not have after a reload.
func (a *App) address() string {
	s := a.state
	fragment := s.Fragment()
	switch {
	case s.Scenario == a.home.Scenario:
	case link.IsBuiltIn(s.Scenario):
		return s.FragmentNaming(a.home.Scenario != link.Home().Scenario)
	case len(a.packed()) <= longestAddress:
		return fragment + a.packed()
	}
	return fragment
}

func (a *App) packed() string {
	return a.pack.get(a.state.Scenario.SHA256, func() string { return link.Pack(a.state.Scenario) })
}
