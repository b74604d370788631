package e2e

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestImportingOneFile(t *testing.T) {
	dir, run := t.TempDir(), cli(t, "run", "--format", "json", "--policy", "reject", "--name", "A Learner")
	p := visit(t, laptop, "#policy=prefix&call=3")
	for want, content := range map[string]string{
		"cut short":                       run[:len(run)/2],
		"not a file that this page knows": `{"name": "some-package"}`,
		"is newer than this toolmerge":    strings.Replace(run, "toolmerge-run/1", "toolmerge-run/2", 1),
		"the file is empty":               "",
		"it is over 100 MB":               strings.Repeat(" ", 101e6),
		"20 MB at most":                   `{"format": "toolmerge-scenario/1"}` + strings.Repeat(" ", 20e6),
	} {
		p.press("Share")
		p.pick("Import JSON", writeFile(dir, "bad.json", content))
		p.sees("bad.json was not opened", want, "Call 3 goes to the right server")
		p.isAt("#policy=prefix&call=3")
	}

	p.press("Share")
	p.pick("Import JSON", writeFile(dir, "windows.json", "\uFEFF"+strings.ReplaceAll(run, "\n", "\r\n")))
	p.sees("windows.json matches its replay", "Name: A Learner", "2 collisions detected")
	p.isAt("#policy=reject")

	p.drop(writeFile(dir, "edited.json", strings.Replace(run, `"toolsHidden": 2`, `"toolsHidden": 0`, 1)))
	p.sees("edited.json does not match", "metrics.toolsHidden: the file has 0, the replay gives 2")
}

func TestImportingAnotherScenario(t *testing.T) {
	run := cli(t, "run", "--format", "json", "--scenario", root+"/sim/testdata/scenario-v1.json", "--policy", "prefix")
	p := visit(t, laptop, "")
	p.drop(writeFile(t.TempDir(), "outage.json", run))
	p.sees("matches its replay", "has a scenario of its own", "$0.30 to the wrong server")
	p.lacks("helpdesk")
	_, again := p.download("Export JSON")
	testkit.Equal(t, "exported again", again, run)

	p.follow("Compare")
	p.sees("Twins")
	p.load(p.js("location.href"))
	p.sees("Twins") // the address carries the scenario
}
