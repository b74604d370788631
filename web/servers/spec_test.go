package servers

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/pagetest"
)

func dropFiles(a *pagetest.Page, namesAndTexts ...string) string {
	a.Helper()
	return html.UnescapeString(a.Drop(namesAndTexts...).HTML)
}

func wantIn(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

const (
	splitSpec = "openapi: 3.1.0\npaths: {/a: {$ref: paths/a.yaml}, /b: {$ref: paths/b.yaml}}"
	pathItem  = "get: {}"
)

func TestASpecsPartsAreFound(t *testing.T) {
	const whole = "2 tools from 2 operations.<"
	wantIn(t, dropFiles(show(t, "openapi"), "a.yaml", pathItem, "api.yaml", splitSpec, "b.yaml", pathItem), whole)
	wantIn(t, dropFiles(show(t, "openapi"),
		"x/package.json", `{"scripts": {"swagger": "x"}}`, "x/api/main.yaml", splitSpec, "x/api/old/main.yaml", "swagger: 2.0",
		"x/api/paths/a.yaml", pathItem, "x/api/paths/b.yaml", pathItem, "x/b.yaml", "put: {}\npost: {}",
	), whole, "x/api/old/main.yaml was not used")

	a := show(t, "openapi")
	wantIn(t, dropFiles(a, "api.yaml", splitSpec), "2 files that the spec refers to are missing")
	wantIn(t, dropFiles(a, "c.yaml", pathItem), "c.yaml was not opened")
	wantIn(t, dropFiles(a, "a.yaml", pathItem), "1 file that the spec refers to is missing")
	wantIn(t, dropFiles(a, "x/api.yaml", splitSpec, "x/paths/a.yaml", pathItem, "x/paths/b.yaml", pathItem), whole, "First deploy")
}

func TestADoubtfulBaseNameIsNotGuessed(t *testing.T) {
	const doubt = "drop the spec's whole folder"
	twoFiles := dropFiles(show(t, "openapi"), "api.yaml", splitSpec, "a.yaml", pathItem, "a.yaml", "put: {}", "b.yaml", pathItem)
	wantIn(t, twoFiles, doubt, "1 tool from")
	twoPaths := strings.Replace(splitSpec, "paths/b.yaml", "other/a.yaml", 1)
	wantIn(t, dropFiles(show(t, "openapi"), "api.yaml", twoPaths, "a.yaml", pathItem), doubt, "0 tools from")
	outside := strings.Replace(splitSpec, "paths/b.yaml", "../b.yaml", 1)
	wantIn(t, dropFiles(show(t, "openapi"), "x/api/api.yaml", outside, "x/b.yaml", pathItem), "outside the spec's folder", "0 tools from")
}

func TestBadSpecFilesChangeNothing(t *testing.T) {
	a := show(t, "openapi")
	a.Send(loop.Request{Action: "spec-example", Value: "v1"})
	a.Send(loop.Request{Action: "spec-tick", Name: "GET /stock", Value: "off"})
	for want, files := range map[string][]string{
		"bad.yaml was not opened: line 2, column 5: not YAML": {"bad.yaml", "openapi: 3.1.0\na: b: c"},
		"not an OpenAPI document":                             {"other.json", `{"things": []}`},
		"the file is empty":                                   {"empty.yaml", ""},
		"None of these 2 files":                               {"a.yaml", pathItem, "b.yaml", pathItem},
		"is newer than this toolmerge":                        {"good.yaml", splitSpec, "state.json", `{"format": "toolmerge-deployment/2"}`},
	} {
		wantIn(t, dropFiles(a, files...), want, "First deploy", "4 tools from 5 operations.")
	}
}

func TestARefusedDeployIsNotTheNextOnesStart(t *testing.T) {
	a := show(t, "openapi")
	a.Send(loop.Request{Action: "spec-example", Value: "v1"})
	a.Send(loop.Request{Action: "spec-example", Value: "v2"})
	testkit.Equal(t, "download", a.Do("spec-download", "state").Effects, nil)
	wantIn(t, a.Send(loop.Request{Action: "spec-example", Value: "v2"}).HTML, "compared with bookstore-v1.yaml", "1 renamed")
	a.Send(loop.Request{Action: "spec-set", Name: "accept-renames", Value: "on"})
	a.Send(loop.Request{Action: "spec-set", Name: "naming", Value: "method-path"})
	testkit.Equal(t, "other renames need accepting anew", a.Do("spec-download", "state").Effects, nil)
}

func TestAnUnrelatedSpecIsAFirstDeploy(t *testing.T) {
	spec := func(title, path string) string {
		return "openapi: 3.1.0\ninfo: {title: '" + title + "'}\npaths: {/health: {get: {}}, " + path + ": {get: {}}}"
	}
	a := show(t, "openapi")
	dropFiles(a, "pets.yaml", spec("Pets", "/pets"))
	wantIn(t, dropFiles(a, "bank.yaml", spec("Bank", "/loans")), "another API than pets.yaml", "First deploy", "2 tools from 2")
	wantIn(t, dropFiles(a, "bank2.yaml", spec("Bank", "/cards")), "Redeploy, compared with bank.yaml", "1 removed")
	wantIn(t, dropFiles(a, "untitled.yaml", "openapi: 3.1.0\npaths: {/x: {get: {}}}"), "First deploy", "1 tool from 1")
}

func TestToolsThatCannotBeMeantAreNotScanned(t *testing.T) {
	const state = `{"format": "toolmerge-deployment/1", "operations": [{"operation": "GET /old", "name": "old", "selected": true}]}`
	for why, files := range map[string][]string{
		"is missing":                       {"api.yaml", splitSpec, "a.yaml", pathItem},
		"could not be read":                {"api.yaml", splitSpec, "a.yaml", pathItem, "b.yaml", "a: b: c"},
		"press “Forget the last deploy”":   {"api.yaml", splitSpec, "a.yaml", pathItem, "b.yaml", pathItem, "state.json", state},
		"The document has no operations u": {"api.yaml", "openapi: 3.1.0"},
	} {
		a := show(t, "openapi")
		wantIn(t, dropFiles(a, files...), why)
		testkit.Equal(t, why, a.Do("spec-scan", "").Effects, nil)
	}
}

func TestAConfigOnTheOpenAPITabIsNotQuoted(t *testing.T) {
	for _, config := range []string{
		`{"mcpServers": {"openapi": {"env": {"KEY": "C:\uSECRET"}}}}`,
		"mcpServers:\n  swagger:\n    env: {KEY: *SECRET}",
		"paths: {home: /tmp}\nenv: {KEY: SECRET,1}",
		"[mcp_servers.a]\nenv = {KEY = 'SECRET'}",
	} {
		html := dropFiles(show(t, "openapi"), "config", config)
		testkit.Equal(t, config, strings.Contains(html, "SEC"), false)
	}
}

func TestAThousandOperationsComeAPageAtATime(t *testing.T) {
	text := "openapi: 3.1.0\npaths:\n"
	for i := range 1000 {
		text += fmt.Sprintf("  /things/%d: {get: {}}\n", i)
	}
	a := show(t, "openapi")
	testkit.Equal(t, "rows", strings.Count(dropFiles(a, "api.yaml", text), `"spec-tick"`), 50)
	wantIn(t, a.Send(loop.Request{Action: "spec-turn", Value: "950"}).HTML, "951 to 1,000 of 1,000", "get_things_999")
	wantIn(t, a.Send(loop.Request{Action: "spec-filter", Value: "GET s/9"}).HTML, "1 to 50 of 111")
	wantIn(t, a.Send(loop.Request{Action: "spec-tick-all", Value: "off"}).HTML, "889 tools from 1,000 operations.")
}

func TestASpecsTextStaysText(t *testing.T) {
	const markup = `\"><img src=x>`
	spec := strings.ReplaceAll(`{"openapi": "3.1.0", "info": {"title": "X", "version": "X"}, "servers": [{"url": "X"}],
		"paths": {"/X": {"get": {"operationId": "X", "summary": "X", "servers": [{"url": "aX"}]}},
		"/b": {"$ref": "X"}, "/cX": {"put": {}}}}`, "X", markup)
	a := show(t, "openapi")
	for _, r := range []loop.Request{
		{Action: "import", Files: []loop.File{{Name: markup, Data: []byte(spec)}}},
		{Action: "import", Files: []loop.File{
			{Name: markup, Data: []byte(strings.Replace(spec, `"operationId": "`, `"operationId": "new`, 1) + " ")},
		}},
		{Action: "spec-set", Name: "base-url", Value: markup},
		{Action: "spec-filter", Value: markup},
		{Action: "import", Files: []loop.File{{Name: markup, Data: []byte(markup)}}},
	} {
		if page := a.Send(r).HTML; strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
			t.Errorf("after %s, the page has the text unescaped, or not at all", r.Action)
		}
	}
}

func oneOperation(id string) string {
	return "openapi: 3.1.0\ninfo: {title: Mine}\npaths: {/a: {get: {operationId: " + id + "}}}"
}

func TestAStateFileStaysTheLastDeploy(t *testing.T) {
	a := show(t, "openapi")
	a.Drop("api.yaml", oneOperation("oldName"))
	press(a, "Download the state")
	_, state := a.Downloaded()

	a = show(t, "openapi")
	press(a, "Load the example")
	a.Drop("state.json", state)
	a.Replace(loop.Request{Action: "redraw"})
	for _, id := range []string{"newName", "oldName", "newName"} {
		a.Drop("api.yaml", oneOperation(id))
		a.Sees("compared with state.json")
	}
	a.Sees("old_name → new_name")
}

func TestTheExampleIsNotTheUsersLastDeploy(t *testing.T) {
	a := show(t, "openapi")
	press(a, "Load the example")
	wantIn(t, dropFiles(a, "api.yaml", oneOperation("x")), "First deploy", "1 tool from")
}

func TestAnEditedPartIsANewVersion(t *testing.T) {
	const before, after = "get: {operationId: oldName}", "get: {operationId: newName}"
	for name, again := range map[string][]string{
		"the folder":                 {"x/api.yaml", splitSpec, "x/paths/a.yaml", after},
		"the folder, with all of it": {"x/api.yaml", splitSpec, "x/paths/a.yaml", after, "x/paths/b.yaml", pathItem},
		"the part alone":             {"a.yaml", after},
	} {
		t.Run(name, func(t *testing.T) {
			a := show(t, "openapi")
			wantIn(t, dropFiles(a, "x/api.yaml", splitSpec, "x/paths/a.yaml", before), "is missing")
			wantIn(t, dropFiles(a, again...), "Redeploy, compared with", "old_name → new_name")
			a.Replace(loop.Request{Action: "redraw"})
			a.Sees("old_name → new_name")
		})
	}
}

func TestWhatTheOpenAPIPageDropsCanBeBroughtBack(t *testing.T) {
	a := show(t, "openapi")
	press(a, "Load the example")
	press(a, "Mark as deployed")
	a.Set("spec-tick", "GET /stock", "off")
	for _, button := range []string{"Start over", "Forget the last deploy", "Mark as deployed", "Tick all", ""} {
		if button == "" {
			a.Drop("api.yaml", oneOperation("x"))
		} else {
			press(a, button)
		}
		lacks(a, "4 tools from 5 operations. Since the last deploy: 0 added, 1 removed")
		press(a, "Undo")
		a.Sees("4 tools from 5 operations. Since the last deploy: 0 added, 1 removed")
	}
}

func TestASpecsToolsGoToTheScan(t *testing.T) {
	a := show(t, "openapi")
	press(a, "Load the example")
	for _, want := range []string{"1 server, 5 tools", "1 server, 4 tools"} {
		press(a, "Scan these tools")
		testkit.Equal(t, "the lab is told", a.Effect("to-lab").Name, "open-servers")
		a.Do("show", "servers")
		a.Sees(want)
		testkit.Equal(t, "says that it replaced", strings.Contains(a.Last.HTML, "Replaced"), want == "1 server, 4 tools")
		a.Do("show", "openapi")
		a.Set("spec-tick", "GET /stock", "off")
	}
}
