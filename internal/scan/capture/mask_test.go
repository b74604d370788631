package capture

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestArgumentsThatAServerRepeatsAreMasked(t *testing.T) {
	for _, arguments := range []string{
		"--token hunter", "-p hunter", "-phunter", "--user admin:hunter", "--env=DB_PW=hunter", "root:hunter@tcp(db)/shop",
		"postgres://me:hunter@db/shop", "https://crm.example/mcp?k=hunter", "https://crm.example/hunter22/mcp", "hunter22",
		"Server=db;Password=hunter;", `{"apiKey":"hunter"}`, "--phrase hunter", "--phrase=hunter", "hunter", "https://crm.example/hunter/mcp",
	} {
		args := testkit.Must(json.Marshal(append([]string{"serve", "echoes"}, strings.Fields(arguments)...)))
		r := Ask(t.Context(), server("mcp.json", `{"x":{"command":%q,"args":%s}}`, testkit.Must(os.Executable()), args), patient)
		if said := string(r.Messages) + r.Stderr; !r.Masked || strings.Contains(said, "hunter") {
			t.Errorf("%s: %v\n%s", arguments, r.Err, said)
		}
	}
}

func TestWhatIsMaskedInAReply(t *testing.T) {
	const database = `"command":"x","env":{"PGPASSWORD":"postgres"}`
	const token = `"command":"x","env":{"TOKEN":"hunter22"}`
	for _, c := range []struct{ entry, reply, want string }{
		{entry: database, reply: `{"name":"postgres","properties":{"postgres" : {}},"required":["postgres"],"$ref":"#/postgres"}`},
		{entry: database, reply: `{"serverInfo":{"name":"postgres","title":"postgres"},"description":"See postgres_query."}`},
		{database, `{"name":"a","title":"It is postgres.","enum":["postgres"]}`, `{"name":"a","title":"It is ***.","enum":["***"]}`},
		{token, `{"properties":{"name":{"default":"x\u0068unter22"}}, "n":1.50}`, `{"properties":{"name":{"default":"x***"}}, "n":1.50}`},
		{token, `{"name":"as_hunter22"}`, errSecretInName.Error()},
		{token, `{"hunter22":1}`, errSecretInName.Error()},
		{`"url":"https://me:a%2Fb9xy@h.example"`, `["a/b9xy","Basic bWU6YS9iOXh5"]`, `["***","Basic ***"]`},
		{entry: `"command":"x","args":["--toolsets","issues","/srv/notes2"],"env":{"MODE":"debug","NODE_ENV":"production"}`,
			reply: `{"name":"list_issues","description":"issues in /srv/notes2, debug, production"}`},
		{`"command":"x","env":{"DB_URL":"postgres://bob:hunter2@db/x"}`, `["At postgres://bob:hunter2@db/x: hunter2"]`, `["At ***: ***"]`},
		{`"command":"x","env":{"HOOK":"https://h.example/a?token=otter"}`, `["To https://h.example/a?token=otter."]`, `["To ***."]`},
		{entry: `"command":"x","env":{"API":"https://h.example/api"}`, reply: `["Asks https://h.example/api."]`},
		{`"command":"x","env":{"PASSWORD":"abc"}`, `["Signs in with abc, not abcd."]`, `["Signs in with ***, not abcd."]`},
		{`"command":"x","env":{"DOOR_PIN":"4711"}`, `["Uses 4711."]`, `["Uses ***."]`},
		{`"command":"x","args":["--door","x9k2q"]`, `["Uses x9k2q."]`, `["Uses ***."]`},
		{entry: `"command":"x","env":{"USE_AUTH":"true","MAX_TOKENS":"500"}`, reply: `["If true, gives 500 rows."]`},
		{`"command":"x","env":{"PHRASE":"swordfish"}`, `["Says swordfish."]`, `["Says ***."]`},
		{entry: `"command":"x","env":{"PASS":"model","TOKEN":"public"}`, reply: `{"cacheScope":"public","ui":{"visibility":["model"]}}`},
	} {
		_, hidden, err := expand(t.Context(), server("mcp.json", `{"x":{%s}}`, c.entry), patient)
		testkit.Must(0, err)
		masked, changed, err := hidden.maskReplies([]byte(c.reply + "\n"))
		got, rest, _ := strings.Cut(string(masked), "\n")
		switch {
		case err != nil:
			testkit.Equal(t, c.reply, err.Error(), c.want)
		case c.want == "":
			testkit.Equal(t, c.reply, []any{got, rest, changed}, []any{c.reply, "", false})
		default:
			testkit.Equal(t, c.reply, []any{got, strings.Contains(rest, catalog.MaskedMethod), changed}, []any{c.want, true, true})
		}
	}
}

func TestStandardErrorShowsNothingThatThePromptHid(t *testing.T) {
	_, hidden, err := expand(t.Context(), server("mcp.json", `{"x":{"command":"x","args":["--own","blue","-p","pw"]}}`), patient)
	testkit.Must(0, err)
	testkit.Equal(t, "masked", hidden.maskText("x --own blue -p pw: pwd failed"), "x --own *** -p ***: pwd failed")
}
