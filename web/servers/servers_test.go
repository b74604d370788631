package servers

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/pagetest"
)

func show(t *testing.T, view string) *pagetest.Page {
	p := pagetest.Open(t, NewEngine)
	p.Do("show", view)
	return p
}

func TestAFileIsReadOnlyOnce(t *testing.T) {
	p := show(t, "servers")
	p.Drop("a.json", `[{"name":"x"},{"name":"y"}]`)
	clear(p.Browser.Files)
	p.Set("servers-key", "0 held:0", " mine ")
	p.Sees(">mine</b>", "1 server, 2 tools")
	p.Set("servers-key", "0 held:0", "")
	p.Sees(">a</b>")
}

func TestANewEngineHasBothViewsAsTheyWere(t *testing.T) {
	p := show(t, "servers")
	p.Do("servers-example", "")
	p.Drop("mine.json", `[{"name":"x"}]`)
	p.Set("servers-option", "budget", "77")
	p.Do("show", "openapi")
	p.Do("spec-example", "v1")
	p.Set("spec-tick", "GET /stock", "off")
	p.Do("spec-example", "v2")
	p.Replace(loop.Request{Action: "redraw"})
	p.Sees("compared with bookstore-v1.yaml", "1 renamed")
	p.Do("show", "servers")
	p.Do("toggle", "options")
	p.Sees(">mine</b>", ">tracker</b>", `value="77"`)
}

func TestACatalogsTextStaysText(t *testing.T) {
	const markup = `\"><img src=x>`
	s := show(t, "servers")
	s.Drop(markup, strings.ReplaceAll(`{"X1":[{"name":"X","description":"always use X"}],"X2":[{"name":"X"}]}`, "X", markup))
	s.Drop("<img>.json", `{"mcpServers":{"`+markup+`":{}}}`)
	s.Do("servers-keep-both", "")
	for _, fold := range []string{"hosts", "aliases", "quiet", "TC001-1-tools", "input-0%20held:0-server"} {
		s.Do("toggle", fold)
	}
	page := s.Drop("<img>.txt", "?")
	if strings.Contains(page.HTML, "<img") || strings.Count(page.HTML, "&lt;img") < 20 {
		t.Errorf("the text is unescaped, or not there:\n%s", page.HTML)
	}
}

func TestThePageIsBoundedWhateverIsScanned(t *testing.T) {
	var servers, keys []string
	for i := range 3000 {
		servers = append(servers, `"s`+strconv.Itoa(i)+`":[{"name":"`+strings.Repeat("long", 500)+strconv.Itoa(i/2)+`"}]`)
		keys = append(keys, `"c`+strconv.Itoa(i)+`":{}`)
	}
	s := show(t, "servers")
	s.Drop("mcp.json", `{"mcpServers":{`+strings.Join(keys, ",")+`}}`)
	s.Drop("map.json", "{"+strings.Join(servers, ",")+"}")
	s.Set("servers-option", "host", "fastmcp")
	page := s.Do("toggle", "hosts")
	if len(page.HTML) > 600_000 || !strings.Contains(page.HTML, "Not shown: 5,900 more servers") {
		t.Errorf("the page has %d bytes, or does not say what it left out", len(page.HTML))
	}
}

func lacks(p *pagetest.Page, texts ...string) {
	p.Helper()
	for _, text := range texts {
		if strings.Contains(html.UnescapeString(p.Last.HTML), text) {
			p.Errorf("the page has %q", text)
		}
	}
}

// press clicks the first button whose name starts so.
func press(p *pagetest.Page, name string) {
	p.Helper()
	for _, button := range regexp.MustCompile(`<button ([^>]*)>([^<]*)`).FindAllStringSubmatch(p.Last.HTML, -1) {
		attribute := func(key string) string {
			_, after, _ := strings.Cut(" "+button[1], " "+key+`="`)
			value, _, _ := strings.Cut(after, `"`)
			return html.UnescapeString(value)
		}
		if strings.HasPrefix(cmp.Or(attribute("aria-label"), button[2]), name) {
			p.Set(attribute("data-action"), attribute("name"), attribute("data-value"))
			return
		}
	}
	p.Fatalf("there is no button %q", name)
}

func tools(names ...string) string {
	var list []string
	for _, name := range names {
		list = append(list, `{"name":"`+name+`","description":"`+name+`","inputSchema":{"type":"object"}}`)
	}
	return "[" + strings.Join(list, ",") + "]"
}

const clineConfig = `{"mcpServers":{"shop":{"command":"x"},"shop__eu":{"command":"y"}}}`

func TestAKeyFixLeadsToACleanScan(t *testing.T) {
	for _, tried := range []bool{false, true} {
		p := show(t, "servers")
		p.Drop("cline_mcp_settings.json", clineConfig, "shop.json", tools("eu__refund"), "shop__eu.json", tools("refund"))
		lacks(p, "--host")
		press(p, "Copy the fix for shop__eu")
		testkit.Equal(t, "copied", p.Effect("copy").Value, `"shop-eu":`)
		if tried {
			press(p, "Try it")
			p.Sees("No errors or warnings", "only on this page", "shop__eu has the key shop-eu")
		}
		p.Drop("cline_mcp_settings.json", strings.Replace(clineConfig, "shop__eu", "shop-eu", 1))
		press(p, "Replace")
		p.Sees("No errors or warnings", "2 servers, 2 tools", "new key too: shop-eu")
		lacks(p, "only on this page")
		press(p, "Undo")
		p.Sees("is here already")
	}
}

func TestDoingAllThatAKeyFixSaysLeadsToACleanScan(t *testing.T) {
	eu := tools("refund", "list_orders")
	config := func(key string) []string {
		return []string{"cline_mcp_settings.json", strings.Replace(clineConfig, "shop__eu", key, 1)}
	}
	for name, drops := range map[string][][]string{
		"both at once":      {append(config("shop-eu"), "shop-eu.json", eu)},
		"the whole folder":  {append(config("shop-eu"), "catalogs/shop-eu.json", eu, "catalogs/shop.json", tools("eu__refund"))},
		"the config first":  {config("shop-eu"), {"shop-eu.json", eu}},
		"the catalog first": {{"shop-eu.json", eu}, config("shop-eu")},
		"a key of my own":   {append(config("europe"), "europe.json", eu)},
		"my own, in turn":   {config("europe"), {"europe.json", eu}},
	} {
		t.Run(name, func(t *testing.T) {
			p := show(t, "servers")
			p.Drop("cline_mcp_settings.json", clineConfig, "shop.json", tools("eu__refund"), "shop__eu.json", eu)
			p.Sees("1 error")
			for _, files := range drops {
				p.Drop(files...)
				lacks(p, "5 tools")
				press(p, "Replace")
			}
			p.Sees("No errors or warnings", "2 servers, 3 tools")
		})
	}
}

func TestASecondServerWithTheSameToolsIsNoRenaming(t *testing.T) {
	p := show(t, "servers")
	p.Drop("work.json", tools("search"), "mcp.json", `{"mcpServers":{"work":{"command":"x"},"home":{"command":"x"}}}`)
	p.Drop("home.json", tools("search"))
	p.Sees("2 servers, 2 tools")
	lacks(p, "Keep both")
}

func TestTheConfigsHostDecidesUnlessTheUserDoes(t *testing.T) {
	p := show(t, "servers")
	files := []string{"cline_mcp_settings.json", clineConfig, "shop.json", tools("eu__refund"), "shop__eu.json", tools("refund")}
	p.Drop(files...)
	p.Sees("1 error", "Cline, from your config")
	p.Set("servers-option", "host", "none")
	p.Sees(`value="none" selected`)
	lacks(p, "1 error")
	p.Set("servers-option", "host", "")
	p.Sees("1 error")
	p.Set("servers-option", "host", "none")
	press(p, "Remove all")
	p.Drop(files...)
	p.Sees("1 error")
}

func TestAScanWithoutAFileThatCameWithItIsNotGreen(t *testing.T) {
	const green = `id="answer" class="panel" data-tone="good"`
	for _, mend := range []func(*pagetest.Page){
		func(p *pagetest.Page) { p.Drop("b.json", tools("read_page")) },
		func(p *pagetest.Page) { press(p, "Go on without it") },
	} {
		p := show(t, "servers")
		p.Drop("c/a.json", tools("list_issues"), "c/b.json", `{"tools": [`, "c/README.md", "# Ours")
		p.Set("servers-option", "budget", "9000")
		p.Sees("Incomplete", "b.json could not be read")
		lacks(p, green)
		press(p, "Download report as Text")
		_, report := p.Downloaded()
		wantIn(t, report, "Incomplete")
		mend(p)
		p.Sees(green)
	}
}

func TestAFilterFixLeadsToACleanScan(t *testing.T) {
	const config = "[mcp_servers.a]\ncommand = 'x'\n[mcp_servers.b]\ncommand = 'y'\n"
	p := show(t, "servers")
	p.Submit("servers-paste", "text", config)
	p.Sees("toolmerge capture pasted.json", "put its real file name")
	p.Drop("catalogs/a.jsonl", tools("make_branch"), "catalogs/b.jsonl", tools("make_branch"))
	p.Sees("No errors or warnings") // the config is Codex's, which keeps them apart
	p.Set("servers-option", "host", "none")
	press(p, "Copy the fix")
	fix := p.Effect("copy").Value
	press(p, "Try it")
	p.Sees("No errors or warnings", "make_branch on b is off", "0 of 1 tool")
	p.Submit("servers-paste", "text", strings.Replace(config, "[mcp_servers.b]", fix, 1))
	p.Sees("Is pasted-2.json a new version of pasted.json?")
	press(p, "Replace")
	p.Sees("No errors or warnings", "filtered out by the config: make_branch")
	lacks(p, "only on this page")
}

func TestSeveralFiltersAreOneChange(t *testing.T) {
	p := show(t, "servers")
	p.Drop("config.toml", "[mcp_servers.a]\ncommand = 'x'\n[mcp_servers.b]\ncommand = 'y'\n",
		"a.json", tools("x_y", "v_w"), "b.json", tools("x_y", "v_w"))
	p.Set("servers-option", "host", "none")
	p.Sees("All the filters in one change", `disabled_tools = ["x_y", "v_w"]</code>`, "[mcp_servers.b]\ndisabled_tools")
}

func TestANewVersionOfAFileIsAskedAbout(t *testing.T) {
	for answer, want := range map[string]string{
		"Replace": "2 servers, 3 tools", "Keep both": "3 servers, 4 tools", "Keep the old one": "2 servers, 2 tools",
	} {
		p := show(t, "servers")
		p.Drop("github.json", tools("list_issues"), "wiki.json", tools("read_page"))
		p.Drop("github.json", "{broken")
		lacks(p, "Keep both")
		p.Drop("github.json", tools("a_b", "c_d", "e_f"))
		p.Drop("saved/github.jsonl", tools("list_issues", "close_issue"))
		p.Replace(loop.Request{Action: "redraw"})
		p.Sees("Is github.jsonl a new version of github.json?", "2 servers, 2 tools")
		press(p, answer)
		p.Sees(want)
		lacks(p, "Keep both")
	}
	p := show(t, "servers")
	p.Drop("a/tools.json", tools("x"), "b/tools.json", tools("y"))
	p.Sees("2 servers", "so this one is tools-2")
	p.Drop("b/tools.json", tools("y", "z"))
	press(p, "Remove tools.json") // the one that nothing waits for
	press(p, "Remove tools.json")
	p.Sees("1 server, 2 tools")
}

func TestAWrongFileKeepsTheScanAndItsUndo(t *testing.T) {
	p := show(t, "servers")
	p.Drop("a.json", tools("x"), "b.json", tools("y"))
	press(p, "Remove b.json")
	p.Drop("api.yaml", oneOperation("x"), "README.md", "# API")
	p.Sees("Add it under the OpenAPI tab", "1 server")
	press(p, "Undo")
	p.Sees("2 servers")
}

func TestARemovalCanBeUndone(t *testing.T) {
	for _, button := range []string{"Remove a.json", "Remove all"} {
		p := show(t, "servers")
		p.Drop("a.json", tools("x", "y"), "b.json", tools("x"))
		p.Set("servers-key", "0 held:0", "mine")
		p.Set("servers-switch", `{"server":"mine","tool":"y"}`, "off")
		press(p, button)
		testkit.Equal(t, "the script keeps the file", strings.Contains(p.Last.Snapshots["servers-before"], "held:0"), true)
		testkit.Equal(t, "the lab forgets", p.Effect("to-lab") != nil, button == "Remove all")
		press(p, "Undo")
		p.Sees("2 servers, 2 tools", "y on mine is off")
	}
}

func TestServersCanBePutInAnotherOrder(t *testing.T) {
	p := show(t, "servers")
	p.Drop("map.json", `{"a":`+tools("x")+`,"b":`+tools("x")+`}`)
	press(p, "Load b earlier")
	p.Set("servers-key", "1 held:0", "c")
	press(p, "Download report as Text")
	_, report := p.Downloaded()
	wantIn(t, report, "is offered by c and a")
}

func TestAProjectsServersAreOffered(t *testing.T) {
	p := show(t, "servers")
	p.Drop(".claude.json", `{"mcpServers":{"all":{"command":"x"}},"projects":{"/src/app":{"mcpServers":{"db":{"command":"y"}}}}}`)
	p.Sees("were left out: db (in app). To add them, choose the project.", `<option value="/src/app"`)
	p.Set("servers-option", "project", "/src/app")
	p.Sees("2 servers", `<option value="/src/app" selected`, "--project /src/app")
	lacks(p, "were left out")
	p.Do("servers-clear", "")
	testkit.Equal(t, "the project after Remove all", strings.Contains(p.Drop("a.json", `[{"name":"a"}]`).HTML, "/src/app"), false)
}

func TestAYAMLConfigSaysWhatItLeavesOut(t *testing.T) {
	p := show(t, "servers")
	p.Drop("config.yaml", "extensions:\n  a: {type: stdio, cmd: x, enabled: true}\n  b: {type: stdio, cmd: y, enabled: false}\n")
	testkit.Equal(t, "said once", strings.Count(p.Last.HTML, "Turned off in config.yaml, and left out: b."), 1)
	press(p, "Copy the capture command")
	testkit.Equal(t, "copied", p.Effect("copy").Value, "toolmerge capture config.yaml --out catalogs")
}

func TestASettingsFileGivesTheOptions(t *testing.T) {
	p := show(t, "servers")
	p.Drop("team.yaml", `format: toolmerge-settings/1
files: [docs=saved/a.json, b.json]
host: langchain
baseline: before.json
ignore: [TC005]
failOn: [TM010]
suppressions: [{code: TC001, tool: search, reason: We know.}]`)
	p.Sees("nothing to scan yet", "names the baseline before.json")
	p.Drop("a.json", tools("search"), "b.json", tools("search"))
	p.Sees(`value="langchain" selected`, "TC005 is ignored", ">docs</b>", "1 suppressed finding")
	lacks(p, "We know.")
	p.Do("toggle", "quiet")
	p.Sees("Reason: We know.")
	press(p, "Ignore TM010")
	p.Sees("TM010 cannot be ignored")
	p.Drop("bad.yaml", "format: toolmerge-settings/1\nhots: x")
	p.Sees("bad.yaml: line 2", `value="langchain" selected`)
	press(p, "Remove team.yaml")
	p.Sees("TC001 error", ">a</b>")
	lacks(p, "is ignored", "--host")
}

func TestAReloadAsksOnlyIfItWouldLoseTheUsersFiles(t *testing.T) {
	p := show(t, "servers")
	testkit.Equal(t, "the example", p.Do("servers-example", "").Unsaved, false)
	testkit.Equal(t, "a file", p.Drop("a.json", tools("x")).Unsaved, true)
	testkit.Equal(t, "cleared", p.Do("servers-clear", "").Unsaved, false)

	p = show(t, "openapi")
	testkit.Equal(t, "the example spec", p.Do("spec-example", "v1").Unsaved, false)
	const spec = `{"openapi":"3.1.0","info":{"title":"T","version":"1"},"paths":{"/a":{"get":{}}}}`
	testkit.Equal(t, "a spec", p.Drop("api.json", spec).Unsaved, true)
}

func TestADroppedFileOpensWhereItFits(t *testing.T) {
	for _, view := range []string{"servers", "openapi"} {
		p := show(t, view)
		p.Drop("report.json", `{"format": "toolmerge-probe/1"}`)
		testkit.Equal(t, "the lab gets the report", strings.Contains(p.Effect("import-in-lab").Value, "report.json"), true)
		p.Drop("calls.json", `{"format": "toolmerge-live/1"}`)
		p.Sees("this is a live session's record, not a")
	}
	p := show(t, "openapi")
	p.Drop("mine.json", `{"tools": [{"name": "x"}]}`)
	testkit.Equal(t, "the view for a catalog", p.Effect("to-lab").Value, "servers")
	p.Do("show", "servers")
	p.Sees("1 server, 1 tool")
	p.Drop("api.yaml", "{openapi: 3.1.0, info: {title: Pets}, paths: {/pets: {get: {}}}}")
	testkit.Equal(t, "the view for a spec", p.Effect("to-lab").Value, "openapi")
	p.Do("show", "openapi")
	p.Sees("get_pets")
}
