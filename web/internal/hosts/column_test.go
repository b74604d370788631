package hosts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// The links are opened, and not compared with new ones, since another version of Go may compress to other bytes.
func TestEachCaseHasALinkThatOpensIt(t *testing.T) {
	if testkit.Updating() {
		caseLinks = newCaseLinks()
		testkit.Golden(t, "case_links.txt", caseLinks)
	}
	for _, c := range columns()[1:] {
		for _, one := range testkit.Must(c.Cases()) {
			for _, merger := range []sim.Inputs{{Host: "codex"}, {Policy: sim.PrefixPin}} {
				opened, notices := link.Parse(c.inLab(one.ID, merger), nil)
				want := link.To(one.Scenario, mergedBy(merger, one.Inputs))
				testkit.Equal(t, c.ID+"/"+one.ID+" (run make golden)", opened.Fragment(), want.Fragment())
				testkit.Equal(t, "its notices", len(notices), 0)
			}
		}
	}
}

func newCaseLinks() string {
	var lines strings.Builder
	for _, check := range checks.All {
		for _, one := range testkit.Must(check.Cases()) {
			fragment := link.To(one.Scenario, one.Inputs).Fragment() + link.Pack(one.Scenario)
			fmt.Fprintf(&lines, "%s/%s %s\n", check.ID, one.ID, strings.TrimPrefix(fragment, "#"))
		}
	}
	return lines.String()
}
