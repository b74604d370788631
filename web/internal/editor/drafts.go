package editor

import "slices"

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
