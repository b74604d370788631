package e2e

import (
	"encoding/json"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestARunFilesLinkOpensTheSameRun(t *testing.T) {
	t.Parallel()
	run := cli(t, "run", "--format", "json", "--scenario", root+"/sim/testdata/scenario-v1.json", "--host-limit", "30",
		"--move", `{"kind": "add", "server": "web", "definition": {"name": "fetch", "description": "<b>₹</b>"}}`,
		"--move", `{"after": 1, "kind": "block", "server": "web", "tool": "search"}`)
	var file struct{ Link string }
	testkit.Must(0, json.Unmarshal([]byte(run), &file))
	p := visit(t, laptop, file.Link+"&event=move.2")
	p.sees("the operator blocks")
	_, again := p.download("Export JSON")
	testkit.Equal(t, "exported by the page", again, run)
}
