package fix

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// A setup is what a user has. Its servers are written as "key: tool; tool", and its files as a name and a text in turn.
type setup struct {
	host           string
	servers, files []string
}

func (s setup) scan() *scan.Report {
	o := scan.DefaultOptions()
	o.NoHost = s.host == scan.NoHostID
	o.Host, _ = merge.Find(s.host)
	return s.scanWith(o)
}

func (s setup) scanWith(o scan.Options) *scan.Report {
	var sources []catalog.Source
	for file := range slices.Chunk(s.files, 2) {
		sources = append(sources, catalog.Source{Name: file[0], Data: []byte(file[1])})
	}
	for _, server := range s.servers {
		key, list, _ := strings.Cut(server, ": ")
		var tools []string
		for name := range strings.SplitSeq(list, "; ") {
			tools = append(tools, `{"name":`+quoted(name)+"}")
		}
		sources = append(sources, catalog.Source{Name: "saved.json", Key: key, Data: []byte("[" + strings.Join(tools, ",") + "]")})
	}
	r := testkit.Must(scan.Scan(testkit.Must(catalog.ReadFor(sources, catalog.MaxBytesCLI, config.Choice{Host: o.Host})), o))
	Add(r)
	return r
}

// pasted does what a person would: it finds the old text from the line that the edit names, in a file of that name.
func (s setup) pasted(t *testing.T, fix *scan.Fix) setup {
	t.Helper()
	s.files, s.servers = slices.Clone(s.files), slices.Clone(s.servers)
	for _, e := range fix.Edits {
		isPasted := e.Before == ""
		if isPasted {
			s.files = append(s.files, e.File, e.After)
		}
		for i := 0; i < len(s.files) && !isPasted; i += 2 {
			lines := strings.SplitAfter(s.files[i+1], "\n")
			if config.BaseName(s.files[i]) != e.File || e.Line > len(lines) {
				continue
			}
			above, rest := strings.Join(lines[:e.Line-1], ""), strings.Join(lines[e.Line-1:], "")
			if strings.Contains(fix.Sentence.String(), "column") {
				above, rest = above+rest[:e.Column-1], rest[e.Column-1:]
			}
			at := strings.Index(rest, e.Before)
			isPasted = at >= 0 && at < len(lines[e.Line-1])
			if isPasted {
				s.files[i+1] = above + strings.Replace(rest, e.Before, e.After, 1)
			}
		}
		if !isPasted {
			t.Fatalf("%+v does not fit %q", e, s.files)
		}
		for i, server := range s.servers {
			if list, ok := strings.CutPrefix(server, e.Server+": "); ok && e.NewKey != "" {
				s.servers[i] = e.NewKey + ": " + list
			}
		}
	}
	return s
}

func firstFix(t *testing.T, r *scan.Report) *scan.Fix {
	t.Helper()
	at := slices.IndexFunc(r.Findings, func(f scan.Finding) bool { return f.Fix != nil })
	if at < 0 {
		t.Fatalf("no fix in\n%s", render.Report(r, "text"))
	}
	return r.Findings[at].Fix
}

var (
	sameName  = []string{"a: t", "b: t; u; v"}
	tooLong   = []string{"b: u; v; " + strings.Repeat("t", 130)}
	oneName   = []string{"git: hub_sync", "git_hub: sync; wipe"}
	spacedKey = []string{"my server: t; u"}
)

const (
	gemini   = ".gemini/settings.json"
	tomlA    = "[mcp_servers.a]\ncommand = \"x\"\n"
	gooseA   = "extensions:\n  a: {cmd: x}\n"
	openCode = `"mcp": {"a": {"type": "local", "command": ["x"]}, "b": {"type": "local", "command": ["y", "SECRET"]}}`
	zed      = `"context_servers": {"a": {"command": "x"}, "b": {"command": "y"}}`
)

// pasteCases has each config as it is before its fix. testdata/pasted.txt has the fixes, and the configs after them.
var pasteCases = map[string]setup{
	"a new list": {"none", sameName,
		[]string{gemini, `{"mcpServers": {"a": {"command": "x"}, "b": {"env": {"K": "SECRET"}}}}`}},
	"the second list on a line": {"none", sameName,
		[]string{gemini, `{"mcpServers": {"a": {"excludeTools": []}, "b": {"excludeTools": ["v"]}}}`}},
	"a list that is null": {"none", sameName, []string{gemini, `{"mcpServers": {"a": {}, "b": {"excludeTools": null}}}`}},
	"comments": {"none", sameName, []string{gemini,
		"// mine\r\n{\"mcpServers\": {\"a\": {},\r\n\"b\": { // SECRET\r\n\"excludeTools\": [\r\n\"v\", /* x */\r\n],},}}"}},
	"a star":            {"none", sameName, []string{".copilot/mcp-config.json", `{"mcpServers": {"a": {}, "b": {"tools": ["*"]}}}`}},
	"a word for a list": {"none", sameName, []string{".copilot/mcp-config.json", `{"mcpServers": {"a": {}, "b": {"tools": "t,u"}}}`}},

	"TOML: a table":     {"none", sameName, []string{"config.toml", tomlA + "[mcp_servers.b] # SECRET\ncommand = \"y\"\n"}},
	"TOML: a list":      {"none", sameName, []string{"config.toml", tomlA + "[mcp_servers.b]\ndisabled_tools = [\n  'v',\n]\n"}},
	"TOML: inline":      {"none", sameName, []string{"config.toml", "[mcp_servers]\na = {}\nb = { command = 'SECRET' }\n"}},
	"TOML: dotted keys": {"none", sameName, []string{"config.toml", "mcp_servers.a.command = 'x'\nmcp_servers.b.command = 'SECRET'\n"}},
	"TOML: the list is in the user's file": {"none", sameName, []string{
		"~/.codex/config.toml", "[mcp_servers.a]\n[mcp_servers.b]\ndisabled_tools = ['v']\n",
		"/p/.codex/config.toml", "[mcp_servers.a]\n[mcp_servers.b]\ncommand = 'y'\n"}},
	"TOML: a key in two headers": {"", spacedKey, []string{"config.toml",
		"[mcp_servers.\"my server\"]\ncommand = 'a'\n\n[ mcp_servers.'my server'.env ]\nK = 'SECRET'\n"}},
	"TOML: an inline key": {"", spacedKey, []string{"config.toml", "[mcp_servers]\n\"my server\" = { command = 'SECRET' }\n"}},
	"TOML: a key in two files": {"", spacedKey, []string{
		"~/.codex/config.toml", "[mcp_servers.'my server']\ncommand = 'a'\n",
		"/p/.codex/config.toml", "mcp_servers.'my server'.disabled_tools = ['u']\n"}},

	"YAML: a new list":    {"", sameName, []string{"config.yaml", gooseA + "  b: # mine\n      cmd: SECRET\n"}},
	"YAML: an empty list": {"", sameName, []string{"config.yaml", gooseA + "  b:\n    cmd: y\n    available_tools: []\n"}},
	"YAML: no value":      {"", sameName, []string{"config.yaml", gooseA + "  b:\n    available_tools:\n    cmd: y\n"}},
	"YAML: lines":         {"", sameName, []string{"config.yaml", gooseA + "  b:\n    available_tools:\n    - t\n    - 'u'\n    cmd: y\n"}},
	"YAML: braces":        {"", sameName, []string{"config.yaml", gooseA + "  b: {cmd: SECRET}\n"}},
	"YAML: a name": {"continue", []string{"git: github_x", "github: x"}, []string{"config.yaml",
		"mcpServers:\n  - name: git\n    command: x\n  - {command: é, name: github}\n"}},

	"opencode: no map":       {"none", sameName, []string{"opencode.json", "{" + openCode + "}"}},
	"opencode: after a star": {"none", sameName, []string{"opencode.json", "{" + openCode + `, "tools": {"bash": false, "b_*": true}}`}},
	"opencode: it was on":    {"none", sameName, []string{"opencode.json", "{" + openCode + `, "tools": {"b_t": true}}`}},
	"opencode: a permission": {"none", sameName, []string{"opencode.json", "{" + openCode + `, "permission": {"b_*": "ask"}}`}},
	"opencode: a key in a rule": {"", oneName, []string{"opencode.json",
		`{"mcp": {"git": {"url": "u"}, "git_hub": {"url": "u"}},` + "\n" + `"permission": {"git_hub_w*": "deny"}}`}},

	"Zed: no profile":   {"none", sameName, []string{"settings.json", "{" + zed + `, "agent": {"dock": "left"}}`}},
	"Zed: a profile":    {"none", sameName, []string{"settings.json", "{" + zed + `, "agent": {"profiles": {"write": {"name": "W"}}}}`}},
	"Zed: in a project": {"none", sameName, []string{".zed/settings.json", "{" + zed + "}"}},

	"Claude Code: no settings": {"none", sameName, []string{".mcp.json", `{"mcpServers": {"a": {}, "b": {}}}`}},
	"Claude Code: a deny list": {"none", sameName, []string{".mcp.json", `{"mcpServers": {"a": {}, "b": {}}}`,
		".claude/settings.json", `{"permissions": {"deny": ["Bash(curl SECRET)"]}}`}},

	"a key that is off": {"", oneName, []string{gemini,
		`{"mcp": {"excluded": ["git-hub"]}, "mcpServers": {"git": {}, "git_hub": {}, "git-hub": {}}}`}},
	"a key that is allowed": {"", oneName, []string{gemini,
		`{"mcp": {"allowed": ["git", "git_hub"]},` + "\n" + `"mcpServers": {"git": {}, "git_hub": {}}}`}},
}

func TestAFixPastedIntoItsConfigWorks(t *testing.T) {
	var shown []string
	for what, c := range pasteCases {
		before := c.scan()
		fix := firstFix(t, before)
		for _, format := range render.ReportFormats {
			if strings.Contains(string(render.Report(before, format)), "SECRET") {
				t.Errorf("%s: %s shows a secret", what, format)
			}
		}
		c = c.pasted(t, fix)
		after := c.scan()
		if !after.Summary.Clean() || after.Gaps != nil {
			t.Errorf("%s: after %s\n%s", what, fix.Sentence, render.Report(after, "text"))
			continue
		}
		testkit.Equal(t, what+": tools that went", before.Summary.Tools-after.Summary.Tools, len(fix.Edits[0].Tools))
		lines := slices.Concat([]string{"== " + what, scan.Text(fix.Sentence)}, fix.Lines(), c.files)
		shown = append(shown, strings.ReplaceAll(strings.Join(lines, "\n"), "\r", "␍"))
	}
	slices.Sort(shown)
	testkit.Golden(t, "testdata/pasted.txt", strings.Join(shown, "\n\n")+"\n")
}

func TestWithNoConfigAFixIsInTheHostsUsualWords(t *testing.T) {
	for host, want := range map[string][]string{
		"windsurf": {`- "b": {`, `+ "b": {"disabledTools": ["t"],`},
		"zed":      {`- {`, `+ {"agent": {"profiles": {"write": {"name": "Write", "context_servers": {"b": {"tools": {"T": false}}}}}},`},
	} {
		servers := map[string][]string{"windsurf": sameName, "zed": {"a: t", "b: T"}}[host]
		testkit.Equal(t, host, firstFix(t, setup{host: host, servers: servers}.scan()).Lines(), want)
	}
	testkit.Equal(t, "codex", firstFix(t, setup{host: "codex", servers: spacedKey}.scan()).Lines(),
		[]string{`- [mcp_servers."my server"]`, `+ [mcp_servers.my-server]`})
}

func TestSeveralFiltersAreAlsoGivenAsOne(t *testing.T) {
	c := setup{"none", []string{"a: x; y", "b: x; z", "c: y; z; other"}, []string{"opencode.json",
		`{"mcp": {"a": {"url": "u"}, "b": {"url": "u"}, "c": {"url": "u"}}}`}}
	after := c.pasted(t, c.scan().AllFilters).scan()
	testkit.Equal(t, "clean, and tools", []any{after.Summary.Clean(), after.Summary.Tools}, []any{true, 4})
	testkit.Equal(t, "for one finding", setup{host: "windsurf", servers: sameName}.scan().AllFilters == nil, true)
}

func TestWhenAConfigCannotHelp(t *testing.T) {
	twoHosts := []string{".mcp.json", `{"mcpServers": {"a": {}}}`, ".cursor/mcp.json", `{"mcpServers": {"b": {}}}`}
	anchored := []string{"config.yaml", "extensions:\n  a: &same\n    cmd: x\n  b: *same\n"}
	for what, c := range map[string]struct {
		setup
		want scan.FixKind
	}{
		"no prefix and no filter":       {setup{"langchain", sameName, nil}, scan.AuthorOnly},
		"a repeat":                      {setup{"gemini-cli", []string{"a: x; x"}, nil}, scan.AuthorOnly},
		"too long for any key":          {setup{"generic", []string{"ab: " + strings.Repeat("x", 60)}, nil}, scan.AuthorOnly},
		"a filter that would take both": {setup{"opencode", []string{"a: x.y; x_y"}, nil}, scan.AuthorOnly},
		"no host":                       {setup{"", sameName, nil}, scan.Untested},
		"two hosts":                     {setup{"", []string{"a: t; u", "b: t", "c: t"}, twoHosts}, scan.Untested},
		"one entry for two servers":     {setup{"", []string{"a: t", "b: t"}, anchored}, scan.Untested},
	} {
		fix := firstFix(t, c.scan())
		testkit.Equal(t, what, []any{fix.Kind, len(fix.Edits)}, []any{c.want, 0})
	}
}

func TestAKeyIsShortenedUntilTheFindingIsGone(t *testing.T) {
	o := scan.DefaultOptions()
	o.Host = testkit.Must(merge.FindWith(merge.GenericID, map[string]string{"cut": "middle"}))
	const tool = "_interlibrary_loan_request_by_barcode"
	found := setup{servers: []string{"regional-library-consortium: accept" + tool + "; reject" + tool}}.scanWith(o).Findings
	testkit.Equal(t, "for the collision, and for the dots of the cut",
		[]string{found[0].Fix.Edits[0].NewKey, found[1].Fix.Edits[0].NewKey}, []string{"regional-library", "regional"})
}

func TestThreeEqualKeysNeedTwoNewOnes(t *testing.T) {
	fix := firstFix(t, setup{host: "claude-code", servers: []string{"a.b: x", "a b: x", "a:b: x"}}.scan())
	testkit.Equal(t, "lines", fix.Lines(), []string{`- "a:b":`, `+ "a-b":`, `- "a b":`, `+ "ab":`})
}

func TestAWholeScanAgreesWithEveryFix(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	keys := []string{"a", "a_b", "a__b", "A.b", "my notes", "3d", "天", "workspace", strings.Repeat("key-", 12)}
	long := strings.Repeat("long_", 11)
	names := []string{"x", "b_x", "b__x", "b.x", "bX", "fetch", long + "a", long + "b"}
	grave := func(r *scan.Report, code string) int {
		return r.Count(func(f *scan.Finding) bool { return f.Severity != scan.Note && f.Code == code })
	}
	fixes, hosts := 0, merge.Configs()
	for i := range 130 {
		var c setup
		var chosen []string
		for _, k := range random.Perm(len(keys))[:3] {
			n := random.Perm(len(names))
			chosen, c.servers = append(chosen, keys[k]), append(c.servers, keys[k]+": "+names[n[0]]+"; "+names[n[1]])
		}
		name, text := usualConfig(hosts[i%len(hosts)], chosen)
		c.files = []string{name, strings.ReplaceAll(text, "}, ", "},\n")}
		before := c.scan()
		for _, f := range before.Findings {
			if f.Fix == nil || f.Fix.Edits == nil {
				continue
			}
			fixes++
			after := c.pasted(t, f.Fix).scan()
			losesMore := after.Host != nil && after.Host.Lost > before.Host.Lost
			if grave(after, f.Code) >= grave(before, f.Code) || losesMore || after.Gaps != nil {
				t.Fatalf("%s\nbefore:\n%s\nafter:\n%s", f.Fix.Sentence, render.Report(before, "text"), render.Report(after, "text"))
			}
		}
	}
	if fixes < 100 {
		t.Errorf("only %d fixes were tried", fixes)
	}
}

func TestManyFindingsUseUpTheBudgetForFixes(t *testing.T) {
	names := make([]string, 1000)
	for i := range names {
		names[i] = fmt.Sprint("t", i)
	}
	list := strings.Join(names, "; ")
	found := setup{host: "windsurf", servers: []string{"a: " + list, "b: " + list}}.scan().Findings
	testkit.Equal(t, "first and last", []scan.FixKind{found[0].Fix.Kind, found[999].Fix.Kind}, []scan.FixKind{scan.Filter, scan.Untested})
}

func TestNoFilterHidesAToolThatTheHostLeavesOut(t *testing.T) {
	const pages = `{"jsonrpc":"2.0","id":1,"result":{"tools":[{"name":"first","inputSchema":{"type":"object"}}],"nextCursor":"1"}}
{"jsonrpc":"2.0","id":2,"method":"tools/list","params":{"cursor":"1"}}
{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"second","inputSchema":{"type":"object"}}]}}`
	unread := setup{host: "gemini-cli", files: []string{"orders.jsonl", pages}}.scan().Findings[0]
	testkit.Equal(t, "on a later page", []any{unread.Code, unread.Fix == nil}, []any{"TM012", true})
	testkit.Equal(t, "too long", firstFix(t, setup{host: "claude-code", servers: tooLong}.scan()).Kind, scan.AuthorOnly)
}

func TestNoFilterGoesInAFileThatTheHostDoesNotRead(t *testing.T) {
	fix := firstFix(t, setup{"gemini-cli", []string{"b: x y; x_y"}, []string{".mcp.json", `{"mcpServers": {"b": {}}}`}}.scan())
	if fix.Edits != nil || !strings.Contains(fix.Sentence.String(), "Your config is for another host") {
		t.Errorf("got %s", fix.Sentence)
	}
}
