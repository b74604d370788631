package e2e

import (
	"path/filepath"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func probeReport(name string) string {
	return testkit.Must(filepath.Abs(root + "/internal/checks/testdata/" + name))
}

func TestADroppedFileOpensInTheOtherModule(t *testing.T) {
	p := visit(t, laptop, "#view=hosts")
	p.drop(writeFile(t.TempDir(), "mine.json", `{"tools": [{"name": "private_tool"}]}`))
	p.sees("1 server, 1 tool")
	p.isAt("#view=servers")
	p.drop(writeFile(t.TempDir(), "api.yaml", "{openapi: 3.1.0, info: {title: Pets}, paths: {/pets: {get: {}}}}"))
	p.sees("get_pets")
	p.isAt("#view=openapi")
	p.drop(probeReport("probe-v1-scenario.json"))
	p.find("table", "Calls, as reported and as simulated")
}

func TestFromRealHostsToACardTheLabAndAReport(t *testing.T) {
	p := visit(t, laptop, "")
	p.follow("Real hosts")
	p.follow("wrong: AI SDK, Same name, recorded in…")
	p.sees("AI SDK gives two tools the name issue_refund", "1 of 2")

	p.follow("Real hosts")
	p.choose("Which app do you use?", "Claude Code")
	p.press("See what to do")
	p.find("heading", "Claude Code")
	p.sees(`{"permissions": {"deny": ["mcp__helpdesk__issue_refund"]}}`)
	p.follow("Tool poisoning.")
	p.isAt("#set.steering=on&at.rename=off&host=claude-code")

	p.drop(probeReport("probe-v1-scenario.json"))
	p.find("table", "Calls, as reported and as simulated")
	p.follow("Open the simulation in the lab")
	p.find("button", "Next step")
}
