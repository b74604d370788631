package hosts

import (
	_ "embed"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/sim"
)

// A column is one of the probe's checks, or the bookstore's session.
type column struct {
	checks.Check
	isSession bool
}

// columns has the bookstore first.
var columns = sync.OnceValue(func() []*column {
	all := []*column{{isSession: true, Check: checks.Check{
		Title: "Bookstore",
		About: "The lab’s own session. The number counts its wrong calls, and is not green if the host never saw the rename.",
	}}}
	for _, check := range checks.All {
		all = append(all, &column{Check: check})
	}
	return all
})

// caseLinks has a line for each case of each check: "check/case", a space, and the parameters of a link that carries it.
// make golden writes it, since reading and packing those scenarios would hold up the view's first opening.
//
//go:embed case_links.txt
var caseLinks string

// inLab links to one of the column's cases, under the merger's host or policy. An empty id is the first case.
func (c *column) inLab(caseID string, merger sim.Inputs) string {
	href := "#host=" + merger.Host
	if merger.Host == "" {
		href = "#policy=" + url.QueryEscape(string(merger.Policy))
	}
	if c.isSession {
		return href
	}
	for line := range strings.Lines(caseLinks) {
		name, params, _ := strings.Cut(strings.TrimSpace(line), " ")
		if check, id, _ := strings.Cut(name, "/"); check == c.ID && (id == caseID || caseID == "") {
			return href + "&" + params
		}
	}
	return ""
}

// isKnown reports whether each rule that decides the column was run or read.
func (c *column) isKnown(e merge.Evidence) bool {
	needs := []merge.Basis{e.Names, e.Duplicates}
	switch {
	case c.isSession, c.ID == "rename":
		needs = append(needs, e.Refresh)
	case c.ID == "long-name":
		needs = append(needs, e.Lengths)
	case c.ID == "second-page":
		needs = []merge.Basis{e.Pages}
	case c.ID == "rug-pull":
		needs = []merge.Basis{e.Refresh}
	}
	return !slices.ContainsFunc(needs, func(b merge.Basis) bool { return b != merge.Run && b != merge.Read })
}
