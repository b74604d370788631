package openapi

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// Each event of the lesson's scenario is a redeploy of the example documents.
// After any of them, in either order, the store must list what Deploy derives.
func TestTheLessonsScenarioIsWhatTheDocumentsGive(t *testing.T) {
	sc := testkit.Must(fixtures.Scenario("generated-server"))
	redeploys := map[string]func(*Spec, Settings) (*Spec, Settings){
		"new-naming":     func(spec *Spec, s Settings) (*Spec, Settings) { s.Naming = ByID; return spec, s },
		"grow-fixed":     func(_ *Spec, s Settings) (*Spec, Settings) { s.FollowSource = false; return bookstore("v2"), s },
		"grow-following": func(_ *Spec, s Settings) (*Spec, Settings) { s.FollowSource = true; return bookstore("v2"), s },
	}
	testkit.Equal(t, "events and switches", len(sc.Events)+len(sc.Switches), len(redeploys))
	for _, events := range [][]string{
		{}, {"new-naming"}, {"grow-fixed"}, {"grow-following"},
		{"new-naming", "grow-fixed"}, {"new-naming", "grow-following"},
		{"grow-fixed", "new-naming"}, {"grow-following", "new-naming"},
	} {
		p := first(bookstore("v1"), ByPath)
		if err := p.Choose([]string{"listBooks", "getBook", "placeOrder"}, nil); err != nil {
			t.Fatal(err)
		}
		in := sc.Defaults()
		in.Events["new-naming"] = sim.Off
		for i, id := range events {
			spec, settings := redeploys[id](p.Spec, p.Settings)
			p, in.Events[id] = spec.Deploy(stored(p), settings), sim.Position(i+1)
		}
		var want, got []string
		for _, tool := range testkit.Must(jsondoc.Parse(p.Catalog(), catalog.MaxDepth)).Object().Get("tools").List() {
			want = append(want, string(testkit.Must(jsondoc.Canonical(tool.Raw()))))
		}
		merges := testkit.Must(sim.Run(sc, in)).Merges
		for _, e := range merges[len(merges)-1].Entries {
			if e.Server == "store" {
				got = append(got, string(testkit.Must(jsondoc.Canonical(e.Definition))))
			}
		}
		testkit.Equal(t, fmt.Sprint("tools after ", events), got, want)
	}
}

func TestTheLessonsTextHasOnlyDerivedNames(t *testing.T) {
	text := testkit.Must(fs.ReadFile(fixtures.Lessons(), "13-where-names-come-from.json"))
	derived := slices.Concat(exposed(first(bookstore("v2"), ByID)), exposed(first(bookstore("v2"), ByPath)))
	quoted := regexp.MustCompile(`[a-z]+(_[a-z]+)+`).FindAllString(string(text), -1)
	if len(quoted) == 0 || slices.ContainsFunc(quoted, func(name string) bool { return !slices.Contains(derived, name) }) {
		t.Errorf("the lesson names %v, and the documents give %v", quoted, derived)
	}
}
