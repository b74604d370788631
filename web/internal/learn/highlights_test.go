package learn

import (
	"testing"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func at(fragment string) stage.Moment {
	s, _ := link.Parse(fragment, nil)
	r := testkit.Must(sim.Run(s.Scenario, s.Inputs))
	return stage.Moment{Run: r, Step: testkit.Must(s.At.In(r))}
}

func TestMarksPickOutNamesAndDifferences(t *testing.T) {
	testkit.Equal(t, "a list", toolNames(at("scenario=flat-list&step=3")),
		[]string{`"name": "search"`, `"name": "create_issue"`, `"name": "list_sprints"`})
	testkit.Equal(t, "a call", toolNames(at("scenario=flat-list&call=4")), []string{`"name": "create_issue"`})

	merge := at("scenario=two-searches&set.more-tools=on").Run.Merges[0]
	for i, want := range [][]string{{`"title": "Search the docs"`}, {`"title": "Search the tickets"`}, nil} {
		e := merge.Entries[i]
		testkit.Equal(t, e.Server+" "+e.Tool, differences(ui.Compact(ui.Pretty(e.Definition)), e, byBareName(merge)), want)
	}
}
