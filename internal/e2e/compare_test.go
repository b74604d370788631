package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestAGridCellOpensItsRun(t *testing.T) {
	p := visit(t, laptop, "")
	p.follow("Compare")
	rows := p.rows("Policies against threats")
	testkit.Equal(t, "first and last rows", []string{rows[0], rows[6]}, []string{"last-wins 3 0 1 3 3 2", "prefix+pin, allowlist on 0 0 0 0 0 0"})
	p.follow("2 wrong calls: allowlist against Rug pull after 5")
	p.isAt("#policy=allowlist&set.helpdesk-refund=off&at.rename=off&at.rug-pull=5")
	p.sees("2 of 10 calls went astray")
}

func TestTwoRunsSideBySide(t *testing.T) {
	p := visit(t, laptop, "#view=compare&policy=allowlist&at.rug-pull=5&b.policy=prefix+pin")
	p.sees("The runs first part at call 6.", "Call 6 is meant for refunds", "Call 6 goes to the right server")
	testkit.Equal(t, "differences", p.rows("Inputs that differ"), []string{"policy allowlist prefix+pin"})

	p.find("slider", "Call in both runs").MustFocus()
	p.keys(input.End)
	p.expect("document.body.innerText.match(/Call 10 goes/g).length", "2")

	p.click("DisclosureTriangle", "Other inputs of run A")
	p.choose("Rug pull", "Off")
	p.sees("The runs never part")
	testkit.Equal(t, "differences", p.rows("Inputs that differ"), []string{"policy allowlist prefix+pin", "at.rug-pull off 5"})
	p.follow("Open run B in the lab")
	p.isAt("#policy=prefix+pin&at.rug-pull=5&call=10")
}

func TestTheSweep(t *testing.T) {
	p := visit(t, laptop, "#view=compare")
	p.sees("not probabilities")
	// The check comes in the same task as the start, so the sweep cannot have finished first.
	p.find("button", "Run the sweep").MustEval(`() => { this.click(); window.label = this.textContent; this.click(); }`)
	p.expect("label", "Cancel sweep")
	p.sees("The sweep was cancelled.")

	p.js(`new MutationObserver(() => (window.progress ??= new Set()).add(document.querySelector("#sweep progress")?.value))
		.observe(document.body, { subtree: true, attributes: true })`)
	p.press("Run the sweep")
	p.sees("Finished all 165,888 runs.")
	p.expect("progress.size > 10", "true")
	testkit.Equal(t, "the safest defence", p.rows("Sweep by defence")[9], "prefix+pin, allowlist on 13,824 0 2,304 0 wrong calls, 1 failed")

	_, runs := p.download("Download CSV of every run")
	testkit.Equal(t, "every run equals the CLI's", runs == cli(t, "sweep", "--format", "csv"), true)
	_, summary := p.download("Download summary CSV")
	testkit.Equal(t, "summary", summary, cli(t, "sweep", "--format", "csv", "--summary"))

	p.follow("0 wrong calls, 1 failed")
	p.sees("1 failed for want of a tool")
}
