package web

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestCompareNamesARealHost(t *testing.T) {
	p := visit(t, "#view=compare&scenario=two-servers&host=cline")
	p.Sees("Run A: Cline", "Run B: prefix", ">not used</code>")

	p.navigate("#view=compare&host=cline")
	p.Sees("wrong calls: Cline against Steering")
}

func TestAScenarioWithNoThreatsPromisesNoGrid(t *testing.T) {
	p := visit(t, "#view=compare&scenario=one-server")
	p.Sees("lists no threats, so it has no grid.</p>")
}

func TestCompareExportsWhatItShows(t *testing.T) {
	const fragment = "#view=compare&policy=allowlist&at.rug-pull=5&b.policy=prefix+pin"
	p := visit(t, fragment)
	p.Set("sign", "note", "A note")
	p.Do("export", "")
	name, content := p.Downloaded()
	var file struct {
		FirstDifferentCall int
		Runs               map[string]json.RawMessage
		Grid               *struct {
			Rows []struct {
				Defence string
				Threats []struct{ SafeByLuck bool }
			}
		}
	}
	if err := json.Unmarshal([]byte(content), &file); err != nil {
		t.Fatal(err)
	}
	second := file.Grid.Rows[1]
	testkit.Equal(t, "name, call, row", []any{name, file.FirstDifferentCall, second.Defence, second.Threats[0].SafeByLuck},
		[]any{"toolmerge_comparison_allowlist_and_prefix+pin.json", 6, "first-wins", true})
	for key, policy := range map[string]sim.Policy{"a": sim.Allowlist, "b": sim.PrefixPin} {
		v := testkit.Must(sim.Verify(file.Runs[key]))
		testkit.Equal(t, "run "+key, []any{v.Inputs.Policy, v.Difference}, []any{policy, ""})
	}

	frozen := string(testkit.Must(os.ReadFile("../internal/show/report/testdata/comparison-v1.json")))
	for content, want := range map[string]string{
		content:            "Both runs match",
		"\ufeff" + content: "Both runs match",
		frozen:             "Both runs match",
		strings.Replace(content, `"outcome": "wrong"`, `"outcome": "correct"`, 1): "does not match its replay, at calls[5].outcome",
		strings.Replace(content, "comparison/1", "comparison/2", 1):               "is newer than this toolmerge",
		strings.Replace(content, `"b": {`, `"c": {`, 1):                           "was not opened",
		content[:len(content)/2]:                                                  "was not opened",
	} {
		p = visit(t, "")
		p.Drop("both.json", content)
		p.Sees(want)
	}
	p = visit(t, "")
	testkit.Equal(t, "reopened", []string{p.Drop("both.json", content).Fragment, p.page.Signature.Note}, []string{fragment, "A note"})
}

func TestStudentsGetNoSolvedGrid(t *testing.T) {
	p := visit(t, "")
	p.page.Students = true
	page := p.navigate("#view=compare").HTML
	p.Do("export", "")
	_, content := p.Downloaded()
	testkit.Equal(t, "on the page, in the file", []bool{strings.Contains(page, "Policies against"), strings.Contains(content, `"grid"`)},
		[]bool{false, false})
}

func TestTheBannersCompareKeepsRunB(t *testing.T) {
	visit(t, "#view=compare&b.policy=reject").Sees(`<a href="#view=compare&b.policy=reject" aria-current="true"`)
}
