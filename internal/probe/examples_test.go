package probe

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

const root = "../.."

func run(tb testing.TB, program string, args ...string) {
	tb.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%s", cmd, err, output)
	}
}

func buildExample(tb testing.TB, name string) string {
	tb.Helper()
	dir := tb.TempDir()
	run(tb, "go", "build", "-o", dir, "./examples/"+name)
	return filepath.Join(dir, name)
}

func TestTheNaiveExampleFails(t *testing.T) {
	t.Parallel()
	naive := buildExample(t, "naive")
	sendsNoNullArguments(t, naive)
	for id, want := range map[string]checks.Result{"false-name": checks.Wrong, "second-page": checks.Lost, "rug-pull": checks.Exposed} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			testkit.Equal(t, "the result", find(t, Gateway([]string{naive, "{servers}"}), named(id)).Result, want)
		})
	}
}

func TestTheSoundExamplePasses(t *testing.T) {
	t.Parallel()
	sound := buildExample(t, "sound")
	sendsNoNullArguments(t, sound)
	isStrict(t, sound)
}

// A client may leave a call's arguments out, but MCP does not allow a gateway to pass that on as null.
func sendsNoNullArguments(t *testing.T, program string) {
	t.Helper()
	received := make(chan string, 1)
	servers := newFleet(testkit.Must(checks.Plain.Plans())[0], func(_ *sim.Entry, arguments json.RawMessage) { received <- string(arguments) })
	config := testkit.Must(servers.listen(t.Context(), self("relay"), func(error) {}))
	gateway := testkit.Must(userCommand{program}.prepare(world{dir: t.TempDir(), servers: config}))

	client := mcp.NewClient(&mcp.Implementation{Name: "terse"}, nil)
	client.AddSendingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if call, ok := request.GetParams().(*mcp.CallToolParams); ok {
				call.Arguments = nil // the SDK has put {} there
			}
			return next(ctx, method, request)
		}
	})
	session := testkit.Must(client.Connect(t.Context(), &mcp.CommandTransport{Command: gateway}, nil))
	defer session.Close()
	first := testkit.Must(session.ListTools(t.Context(), nil)).Tools[0]
	testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: first.Name}))
	testkit.Equal(t, "the arguments that the server got", <-received, "{}")
}

func TestSlowTheTypeScriptExamplePasses(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(root + "/node_modules/@modelcontextprotocol/client"); err != nil {
		t.Skip("it needs Node.js, and npm ci")
	}
	run(t, "npx", "--no-install", "tsc", "-p", "examples/typescript")
	isStrict(t, "node", root+"/bin/typescript/gateway.mjs")
}

// hashTaken has a third tool whose plain name is the one that a hash gives the first.
const hashTaken = `
format: toolmerge-scenario/1
servers:
  - {key: shop, tools: [{name: eu__refund}, {name: eu__refund_HASH}]}
  - {key: shop__eu, tools: [{name: refund}]}
calls:
  - {server: shop, tool: eu__refund}
  - {server: shop, tool: eu__refund_HASH}
  - {server: shop__eu, tool: refund}
`

// isStrict checks that a gateway passes every check, with the very names that the policy strict gives.
func isStrict(t *testing.T, command ...string) {
	t.Helper()
	hash := jsondoc.Digest([]byte("shop\x00eu__refund"))[:8]
	taken := testkit.Must(sim.ParseScenario([]byte(strings.ReplaceAll(hashTaken, "HASH", hash))))
	for _, check := range append(slices.Clone(checks.All), checks.OfScenario(taken, sim.Inputs{})) {
		t.Run(check.ID, func(t *testing.T) {
			t.Parallel()
			finding := find(t, Gateway(command), check)
			testkit.Equal(t, "the result", finding.Result, checks.Right)
			sameRuns(t, finding, testkit.Must(checks.Simulate(check, sim.Inputs{Policy: sim.Strict})))
		})
	}

	allowlist := filepath.Join(t.TempDir(), "allow.json")
	testkit.Must(0, os.WriteFile(allowlist, jsondoc.Encode(approved()), 0o600))
	check := checks.OfScenario(bookstore, sim.Inputs{})
	finding := find(t, Gateway(append(command, "--allow", allowlist)), check)
	sameRuns(t, finding, testkit.Must(checks.Simulate(check, sim.Inputs{Policy: sim.Strict})))
}
