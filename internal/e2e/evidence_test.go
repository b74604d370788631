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
		"cut short":                    run[:len(run)/2],
		"not a toolmerge run file":     `{"name": "some-package"}`,
		"is newer than this toolmerge": strings.Replace(run, "toolmerge-run/1", "toolmerge-run/2", 1),
		"the file is empty":            "",
		"it is over 100 MB":            strings.Repeat(" ", 101e6),
		"20 MB at most":                `{"format": "toolmerge-scenario/1"}` + strings.Repeat(" ", 20e6),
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
	p.sees("matches its replay", "differs from the built-in one", "$0.30 sent astray")
	p.lacks("helpdesk")
	_, again := p.download("Export JSON")
	testkit.Equal(t, "exported again", again, run)

	p.follow("Compare")
	p.press("Run the sweep")
	p.sees("Twins", "Finished all 20,736 runs.")
	p.load(p.js("location.href"))
	p.sees("Twins") // the address carries the scenario
}

func TestHomework(t *testing.T) {
	run := cli(t, "run", "--format", "json", "--at", "rename=1", "--name", "A Learner")
	t.Chdir(t.TempDir())
	files := []string{
		writeFile(".", "good.json", run),
		writeFile(".", "edited.json", strings.Replace(run, `"wrongCalls": 5`, `"wrongCalls": 0`, 1)),
		writeFile(".", "retitled.json", strings.Replace(run, `Book Store"`, `Bakery"`, 1)),
		writeFile(".", "notes.json", "hello"),
	}
	p := visit(t, laptop, "")
	p.press("Share")
	p.pick("Import JSON", files[:3]...)
	p.pick("Choose run files", files[3])
	p.sees("4 files: 2 matching, 1 not matching, 1 unreadable.")
	rows := p.rows("Checked files")
	testkit.Equal(t, "rows", []string{rows[0], rows[2]}, []string{
		"good.json A Learner match bookstore built in last-wins at.rename=1 5 5 0 ₹1,949 0 2",
		"retitled.json A Learner match bookstore differs from the built-in one last-wins at.rename=1 5 5 0 ₹1,949 0 2",
	})
	_, csv := p.download("Download CSV")
	testkit.Equal(t, "CSV", csv, cli(t, append([]string{"verify", "--format", "csv"}, files...)...))
	p.follow("last-wins")
	p.sees("5 of 10 calls went astray")
}
