package web

import (
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

var resultTiles = regexp.MustCompile(`<a class="tile" href="([^"]*)" data-tone="(\w*)" aria-label="([^"]*)"`)

func TestEachResultOfAHostSaysItsSourceAndOpensItsRun(t *testing.T) {
	p, recorded := visit(t, "#view=hosts"), 0
	for _, tile := range resultTiles.FindAllStringSubmatch(p.Last.HTML, -1) {
		tone, label := tile[2], html.UnescapeString(tile[3])
		if strings.Contains(label, ", recorded in ") {
			recorded++
		} else if tone == "good" || !strings.Contains(label, ", simulated from ") {
			t.Errorf("%s is green, or names no source", label)
		}
		p.navigate(html.UnescapeString(tile[1]))
		run := p.page.Side().Run
		if len(p.page.Notices) > 0 || !strings.Contains(label, ": "+testkit.Must(merge.Find(run.Inputs.Host)).Title+", ") {
			t.Errorf("%s opens %s, with the notices %v", label, p.Last.Fragment, p.page.Notices)
		}
		if wrong := run.Metrics.WrongCalls; tone == "bad" && wrong == 0 || tone == "good" && wrong+run.Metrics.FailedCalls > 0 {
			t.Errorf("%s opens a run with %+v", label, run.Metrics)
		}
	}
	testkit.Equal(t, "recorded results", recorded, len(checks.Recordings())*(len(checks.All)+1))
}

func TestARuleThatIsNotKnownGivesNoResult(t *testing.T) {
	p := visit(t, "#view=hosts")
	for label, want := range map[string]bool{"Zed, Same name": true, "Zed, Rug pull": false, "Zed, Bookstore": false, "Cursor, ": false} {
		testkit.Equal(t, label, strings.Contains(p.Last.HTML, ": "+label), want)
	}
}

func TestACardSpeaksItsHostsConfig(t *testing.T) {
	p := visit(t, "")
	for id, want := range map[string][]string{
		"claude-code":  {".claude/settings.json", `{"permissions": {"deny": ["mcp__helpdesk__issue_refund"]}}`, "only names at first"},
		"codex":        {"~/.codex/config.toml", `disabled_tools = ["issue_refund"]`, "2 of the 8 checks could not be made"},
		"gemini-cli":   {`"excludeTools": ["issue_refund"]`, "Timing picks which", "shop_eu"},
		"opencode":     {`{"tools": {"helpdesk_issue_refund": false}}`},
		"continue-cli": {"Never connect two servers that list one name"},
		"ai-sdk":       {"Give each server a prefix", `href="#view=hosts&host=own"`},
		"zed":          {"We did not run it", "~/.config/zed/settings.json", `{"helpdesk": {"tools": {"issue_refund": false}}}`},
		"cursor":       {"Too little is known", ".cursor/mcp.json"},
		"own":          {"docs/testing-hosts.md", "examples/", "toolmerge probe", "policy=strict"},
	} {
		testkit.Equal(t, "address", p.navigate("#host="+id+"&view=hosts").Fragment, "#view=hosts&host="+id)
		p.Sees(want...)
	}
	for _, host := range merge.All() {
		p.navigate("#view=hosts&host=" + host.ID)
		p.Sees("What to do")
		testkit.Equal(t, host.ID+": notices", len(p.page.Notices), 0)
		testkit.Equal(t, host.ID+": green", strings.Contains(p.Last.HTML, `data-tone="good"`), host.WasRun())
	}
	p.navigate("#view=hosts&host=codx")
	p.Sees(`did you mean "codex"`, "Which app do you use?")
}

func TestTheLabsSetUpOutlivesAVisitToTheHosts(t *testing.T) {
	p := visit(t, "#policy=prefix&host=codex")
	p.Sees(`href="#view=hosts&policy=prefix"`)
	p.navigate("#view=hosts&policy=prefix")
	testkit.Equal(t, "address", p.Submit("host-card", "app", "zed").Fragment, "#view=hosts&host=zed&policy=prefix")
	p.Sees(`href="#policy=prefix"`)
}

func TestTheLabSaysWhyAHostsRunDiffersAndOffersAnAttack(t *testing.T) {
	p, offer := visit(t, ""), regexp.MustCompile(`<a href="([^"]*)">Try an attack that works here`)
	for id, want := range map[string]string{
		"claude-code": "only names at first", "codex": "It misses any later change", "ai-sdk": ": the last wins.",
		"openai-agents-js": "refuses to load", "gemini-cli": " apart from ",
	} {
		p.navigate("#host=" + id)
		p.Sees(want)
	}
	for _, host := range merge.All() {
		p.navigate("#host=" + host.InLab().ID)
		if p.page.Side().Run.Metrics.WrongCalls > 0 {
			continue
		}
		found := offer.FindStringSubmatch(p.Last.HTML)
		if found == nil {
			t.Errorf("%s has no attack", host.ID)
			continue
		}
		p.navigate(html.UnescapeString(found[1]))
		run := p.page.Side().Run
		testkit.Equal(t, "the attack", []any{run.Inputs.Host, run.Metrics.WrongCalls > 0}, []any{host.InLab().ID, true})
	}
}

func TestAHostsNoteExplainsTheCheckOnShow(t *testing.T) {
	p := visit(t, "#view=hosts")
	tiles := resultTiles.FindAllStringSubmatch(p.Last.HTML, -1)
	for label, want := range map[string]string{
		"Claude Code, Rug pull":  "It keeps a tool’s first description for the session.",
		"Claude Code, Long name": "past the limit of 128",
		"Claude Code, Bookstore": "works here, on our toy model",
		"AI SDK, Rename":         "AI SDK adds no prefix.",
		"Cline CLI, Second page": "reads only the first page",
	} {
		i := slices.IndexFunc(tiles, func(tile []string) bool { return strings.Contains(tile[3], ": "+label) })
		p.navigate(html.UnescapeString(tiles[i][1]))
		p.Sees(want)
	}
	p.navigate("#view=hosts&host=claude-code")
	p.Sees("We did not check the host’s next start.")
	p.navigate("#host=openai-agents-js")
	testkit.Equal(t, "an empty table hides names", strings.Contains(p.Last.HTML, "not all shown"), false)
}

// bookstoreReport has a host's recorded session, as probe --scenario bookstore writes it.
func bookstoreReport(recorded string, as checks.Host) string {
	all := checks.Recordings()
	r := all[slices.IndexFunc(all, func(r *checks.Recording) bool { return r.Host.ID == recorded })]
	return string((&checks.Report{Host: as, Checks: []checks.Finding{r.Session}}).JSON())
}

func TestAProbesReportOpensBesideTheSimulation(t *testing.T) {
	p := visit(t, "")
	p.Drop("a.json", "\ufeff"+bookstoreReport("ai-sdk", checks.Host{ID: "ai-sdk", Title: "AI SDK"}))
	p.Sees("AI SDK sent 3 of 10 calls to the wrong tool.", "The simulation agrees on every call.", `href="#host=ai-sdk"`)

	p.Drop("b.json", bookstoreReport("ai-sdk", checks.Host{ID: "codex"}))
	p.Sees("The simulation differs on 3 of 10 calls.")
	p.Drop("c.json", bookstoreReport("openai-agents-js", checks.Host{ID: "openai-agents-js"}))
	p.Sees("gave up", "The simulation agrees on every call.")

	p.Drop("d.json", bookstoreReport("ai-sdk", checks.Host{ID: "gateway"}))
	p.Sees("follows the policy strict", "differs on 3 of 10")
	p.Set("report-policy", "report-policy", string(sim.LastWins))
	p.Replace(loop.Request{Action: "start"})
	p.Sees("d.json", "follows the policy last-wins", "differs on 1 of 10")

	p.Drop("cut.json", bookstoreReport("ai-sdk", checks.Host{ID: "gateway"})[:400])
	p.Sees("cut.json was not opened", "d.json")
	visit(t, p.Last.Fragment).Sees("No report is open.")
}

func TestStoredReportsOpenAndTheirTextStaysText(t *testing.T) {
	stored := func(name string) string {
		return string(testkit.Must(os.ReadFile("../internal/checks/testdata/" + name)))
	}
	p := visit(t, "")
	p.Drop("checks.json", stored("probe-v1.json"), "scenario.json", stored("probe-v1-scenario.json"))
	p.Sees("Checks, as reported and as simulated", "What to change:", "Calls, as reported and as simulated")

	const tag = "<img src=x>"
	stranger := &sim.Ref{Server: tag, Tool: tag}
	run := checks.Run{Case: tag, Order: []string{}, Result: checks.Wrong, Refusal: tag, Lists: []checks.List{}}
	run.Calls = []checks.Call{{Meant: sim.Ref{Server: "a", Tool: "b"}, Name: tag, Reached: stranger}}
	hostile := checks.Report{Date: tag, Host: checks.Host{ID: tag}, Checks: []checks.Finding{{ID: tag, Result: checks.Wrong}}}
	hostile.Checks[0].Runs = []checks.Run{run}
	p.Drop(tag, string(hostile.JSON()))
	p.Sees("The host gave up", "not known")
	p.Escapes()

	p.Drop("a.json", strings.ReplaceAll(bookstoreReport("ai-sdk", checks.Host{ID: "agent"}),
		`"reached": {`+"\n"+strings.Repeat(" ", 16)+`"server": "helpdesk-tools"`, `"reached": {"server": "`+tag+`"`))
	p.Escapes()
}

func TestARunUnderAGuessedHostSaysSoAtTheTop(t *testing.T) {
	run := testkit.Must(sim.Run(testkit.Must(fixtures.Scenario(fixtures.Default)), sim.Inputs{Host: "windsurf"}))
	a := visit(t, "")
	a.Drop("run.json", string(run.File(sim.Signature{})))
	a.Sees("Too little is known of Windsurf to say where the calls go")
	a.Sees(`<span class="host-note">This run is a guess, and no fact about Windsurf`)
}
