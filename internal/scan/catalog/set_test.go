package catalog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

const config = `{"mcpServers":{"wiki":{"command":"w"},"my/crm":{"url":"u"},"mcp":{"command":"m"}}}`

func TestServersOfSeveralFiles(t *testing.T) {
	for want, files := range map[string][]string{
		"mine[a]":                   {"mine=x.json", `{"serverName":"own","tools":[<a>]}`},
		"mine[b]":                   {"mine=x.json", `{"tools":[{"type":"function","name":"b"}]}`},
		"docs[a]; docs-2[b]":        {"a/docs.json", "[<a>]", "b/docs.json", "[<b>]"},
		"crm[a b]":                  {"crm=1.json", pageOne, "crm=2.json", pageTwo},
		"1[a] incomplete; 2[b]":     {"1.json", pageOne, "2.json", pageTwo},
		"wiki[c]; my/crm[b]; mcp[]": {"mcp-2.json", "[]", "my_crm.json", "[<b>]", "mcp.json", config, "wiki.json", "[<c>]"},

		"wiki[b]; my/crm[] missing; mcp[] missing; extra[a]":                                           {"extra.json", "[<a>]", "mcp.json", config, "wiki=w.json", "[<b>]"},
		`mcp.json: the file names its own servers, so it cannot take the key "k"; give it without one`: {"k=mcp.json", config},
	} {
		testkit.Equal(t, files[0], sketch(read(files...)), want)
	}
}

func TestInspectorCommands(t *testing.T) {
	command := func(key, file string) string {
		return "npx @modelcontextprotocol/inspector --cli --config mcp.json --server " + key + " --method tools/list > " + file
	}
	testkit.Equal(t, "commands", testkit.Must(read("home/me/mcp.json", config)).Captures, []Capture{
		{Key: "wiki", Command: command("wiki", "wiki.json")},
		{Key: "my/crm", Command: command("'my/crm'", "my_crm.json")},
		{Key: "mcp", Command: command("mcp", "mcp-2.json")}, // mcp.json would wipe the config
	})
	for text, want := range map[string]string{`{"servers":{"a":{"url":"u"}}}`: `"mcpServers"`, "// c\n" + config: "no comments", "\uFEFF" + config: "byte-order mark"} {
		if note := testkit.Must(read("mcp.json", text)).Captures[0].Note; !strings.Contains(note, want) {
			t.Errorf("%s: the note is %q", text, note)
		}
	}
}

func TestAShellReadsAQuotedWordBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no sh")
	}
	for _, word := range []string{"it's", "a b", "$HOME `echo x` $(echo y)", `"\`, "天气", "*", "~", "a;b", ""} {
		testkit.Equal(t, word, string(testkit.Must(exec.Command("sh", "-c", "printf %s "+shellWord(word)).Output())), word)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range oneToolShapes {
		f.Add([]byte(expand(text)))
	}
	for _, c := range append(serverCases, badFiles...) {
		f.Add([]byte(expand(c[0][:min(len(c[0]), 400)])))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		set, err := Read([]Source{{Name: "x.json", Data: data}, {Name: "x.json", Data: data}}, MaxBytesPage)
		testkit.Equal(t, "the caller's bytes", string(data), string(before))
		if err != nil {
			return
		}
		keys := map[string]bool{"": true}
		for _, s := range set.Servers {
			if keys[s.Key] || s.State == "" {
				t.Fatalf("server %+v", s)
			}
			keys[s.Key] = true
			for _, tool := range s.Tools {
				testkit.Equal(t, string(tool.JSON), tool.SHA256, testkit.Must(jsondoc.Hash(tool.JSON)))
			}
		}
	})
}

// BenchmarkRead reads 10,000 tools of about 1.2 KB, beside encoding/json on the same file.
func BenchmarkRead(b *testing.B) {
	var tools []string
	for i := range 10_000 {
		var properties []string
		for j := range 6 {
			properties = append(properties, fmt.Sprintf(`"field_%d":{"type":"string","description":%q}`, 9-j, strings.Repeat("what it holds ", 6)))
		}
		tools = append(tools, fmt.Sprintf(`{"name":"tool_%d","description":%q,"inputSchema":{"type":"object","properties":{%s},"required":["field_9"]}}`,
			i, strings.Repeat("does a thing ", 25), strings.Join(properties, ",")))
	}
	data := []byte(`{"tools":[` + strings.Join(tools, ",") + `]}`)
	var reading, decoding time.Duration
	for b.Loop() {
		start := time.Now()
		testkit.Must(Read([]Source{{Name: "x.json", Data: data}}, MaxBytesPage))
		between := time.Now()
		if err := json.Unmarshal(data, new(any)); err != nil {
			b.Fatal(err)
		}
		reading, decoding = reading+between.Sub(start), decoding+time.Since(between)
	}
	b.ReportMetric(float64(decoding.Milliseconds())/float64(b.N), "ms-to-decode")
	b.ReportMetric(float64(reading)/float64(decoding), "times-decoding")
}
