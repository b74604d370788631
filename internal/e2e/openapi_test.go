package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func exampleSpec(version string) string {
	return testkit.Must(filepath.Abs(root + "/fixtures/examples/openapi/bookstore-" + version + ".yaml"))
}

func TestADeployAndARedeployGiveTheCommandsFiles(t *testing.T) {
	state := filepath.Join(t.TempDir(), "state.json")
	p := visit(t, laptop, "#view=openapi")
	sameAs := func(args ...string) {
		t.Helper()
		want := cli(t, append([]string{"openapi", "--state", state}, args...)...)
		_, got := p.download("Download the catalog")
		testkit.Equal(t, "catalog", got, want)
		_, got = p.download("Download the state")
		testkit.Equal(t, "state", got, string(testkit.Must(os.ReadFile(state))))
	}
	p.press("Load the example")
	testkit.Equal(t, "both names", p.rows("Operations")[1], "GET /books/{isbn} get_book get_books_by_isbn")
	p.click("checkbox", "POST /orders")
	p.find("textbox", "Base URL").MustInput("staging")
	p.sees("4 tools from 5 operations.", "Not used yet: give an http or https address")
	p.find("textbox", "Base URL").MustSelectAllText().MustInput("https://staging.example")
	p.sees("Its URL is “https://staging.example”")
	sameAs(exampleSpec("v1"), "--deselect", "placeOrder", "--base-url", "https://staging.example")

	p.pick("Choose files", exampleSpec("v2"))
	p.sees("0 added, 1 removed, 1 renamed, 2 left unexposed")
	p.click("checkbox", "Follow source")
	p.sees("1 added")
	testkit.Equal(t, "changes", p.rows("Changes since the last deploy"), []string{
		"renamed remove_book → withdraw_book DELETE /books/{isbn}",
		"removed get_stock GET /stock no longer in the spec",
		"added get_reviews GET /reviews new in the spec",
		"unexposed place_order POST /orders",
	})
	testkit.Equal(t, "refused", *p.find("button", "Download the state").MustAttribute("aria-disabled"), "true")
	p.click("checkbox", "Accept the renames")
	sameAs(exampleSpec("v2"), "--follow-source", "--accept-renames")

	p.press("Start over")
	p.drop(state)
	p.sees("state.json is the last deploy")
	p.drop(exampleSpec("v2"))
	p.sees("0 added, 0 removed, 0 renamed, 1 left unexposed")
	testkit.Equal(t, "stored URL", p.find("textbox", "Base URL").MustProperty("value").Str(), "https://staging.example")
	p.click("radio", "method-path…")
	p.sees("list_books → get_books", "3 renamed")
}

func TestAPastedSpecOutlivesAMistake(t *testing.T) {
	p := visit(t, laptop, "#view=openapi")
	p.click("DisclosureTriangle", "Paste a spec")
	p.find("textbox", "Text of the spec").MustInput("openapi: 3.1.0\npaths: {/<b>: {get: {}}")
	p.press("Read the text")
	p.sees("pasted text was not opened: line 2, column 8: not YAML")
	p.find("textbox", "Text of the spec").MustInput("}")
	p.press("Read the text")
	p.sees("1 tool from 1 operation.", "GET /<b>")
	p.lacks("was not opened")
}

func TestASpecOfManyFiles(t *testing.T) {
	t.Parallel()
	testkit.EachCorpus(t, dropASpecOfManyFiles)
}

func dropASpecOfManyFiles(t *testing.T, corpus testkit.Corpus) {
	folder, summary := "openapi/split", "2 tools from 2 operations."
	if corpus.Public {
		folder, summary = "openapi/redocly-starter", "12 tools from 12 operations."
	}
	main := corpus.Files(t, folder+"/openapi.yaml")[0]
	loose := append(corpus.Files(t, folder+"/paths/*"), corpus.Files(t, folder+"/components/*/*")...)
	p := visit(t, laptop, "#view=openapi")
	for _, files := range [][]string{{filepath.Dir(main)}, append(loose, main)} {
		p.drop(files...)
		p.sees(summary)
		_, got := p.download("Download the catalog")
		testkit.Equal(t, "catalog", got, cli(t, "openapi", main))
		p.press("Start over")
	}
}

func TestASpecsToolsAreScannedWithOneButton(t *testing.T) {
	p := visit(t, laptop, "#view=openapi")
	p.press("Load the example")
	p.press("Scan these tools")
	p.isAt("#view=servers")
	p.scanned("1 server, 5 tools")
	p.js("history.back()")
	p.click("checkbox", "POST /orders")
	p.press("Scan these tools")
	p.scanned("1 server, 4 tools")
	p.sees("Replaced")
}

func TestASlowSpecShowsProgressAndCanBeCancelled(t *testing.T) {
	p := visit(t, laptop, "#view=openapi")
	p.press("Load the example")
	p.click("checkbox", "POST /orders")
	p.cancelDrop(writeFile(t.TempDir(), "slow.yaml", "openapi: 3.1.0\npaths: {/things: {get: {}}}\n"), "Reading slow.yaml…")
	p.sees("4 tools from 5 operations.", "Redeploy with version 2")
}

func TestSlowTheOpenAPIPageIsAccessible(t *testing.T) {
	long := strings.Repeat("long", 60)
	text := "openapi: 3.1.0\ninfo: {title: " + long + "}\npaths:\n  /gone: {$ref: " + long + ".yaml}\n"
	for i := range 60 {
		text += "  /" + long[:4*i] + ": {get: {}}\n"
	}
	awkward := writeFile(t.TempDir(), long[:200]+".yaml", text)
	auditTour(t, func(p *tab, look func(string)) {
		p.js("location.hash = 'view=openapi'")
		p.click("DisclosureTriangle", "Paste a spec")
		look("no spec")
		p.press("Load the example")
		p.press("Redeploy with version 2")
		p.sees("1 renamed")
		look("a refused redeploy")
		p.pick("Choose files", awkward)
		p.press("Next page")
		p.sees("51 to 60 of 60")
		look("long names, notes and pages")
	})
}
