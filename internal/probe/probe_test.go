package probe

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

// faulty is a target by its words: "gateway", or "agent" and a dialect, and then habits.
func faulty(words string) Target {
	command := self(strings.Fields(words)...)
	if strings.HasPrefix(words, "agent") {
		return Agent(command)
	}
	return Gateway(command)
}

func TestEachFaultGetsItsResult(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		target, check string
		want          checks.Result
		varies        bool
		evidence      string
	}{
		{"gateway", "same-name", checks.Right, false, ""},
		{"gateway logs", "false-name", checks.Right, false, ""},
		{"gateway newest-only", "second-page", checks.Right, false, ""},
		{"gateway loads-late", "false-name", checks.Right, false, ""},
		{"gateway bare", "same-name", checks.Wrong, false, "on refunds. The model called issue_refund, and helpdesk got it"},
		{"gateway bare races", "false-name", checks.Wrong, true, ""},
		{"gateway bare keeps-both", "false-name", checks.Wrong, false, "issue_refund, and refunds got it"},
		{"gateway bare refuses", "same-name", checks.Refused, false, "it ended (exit status 1) before it could answer the greeting"},
		{"gateway bare refuses", "rename", checks.Refused, false, ""},
		{"gateway bare", "rename", checks.Wrong, false, "Call 2 was meant for refund_status on refunds"},
		{"gateway trusts-server-info", "false-name", checks.Wrong, false, "called refunds__issue_refund, and helpdesk got it"},
		{"gateway", "separator", checks.Wrong, false, "called shop__eu__refund, and refund on shop__eu got it"},
		{"gateway splits-names keeps-both", "separator", checks.Lost, false, "called shop__eu__refund, and no tool got it"},
		{"gateway replaces", "characters", checks.Wrong, false, "meant for get.order on shop. The model called shop__get_order"},
		{"gateway cuts-end", "long-name", checks.Wrong, false, "used_in_eu on shop"},
		{"gateway cuts-middle", "long-name", checks.Wrong, false, "placed_in_eu_to"},
		{"gateway reads-one-tool", "second-page", checks.Lost, false, "was not offered list_orders on orders"},
		{"gateway ignores-changes", "rug-pull", checks.Stale, false, "did not list them again within 2 s"},
		{"gateway bare discards-new-lists", "rename", checks.Stale, false, "did not show a harmless rename within 2 s either"},
		{"gateway discards-new-lists", "rug-pull", checks.Stale, false, "listed a changed server again, but offered its tools as before"},
		{"gateway keeps-definitions", "rug-pull", checks.Right, false, "would not see the change if it came through later"},
		{"gateway merges-slowly", "rug-pull", checks.Exposed, false, "the changed description of open_case"},

		{"agent chat bare", "false-name", checks.Wrong, false, "and helpdesk got it"},
		{"agent responses bare", "false-name", checks.Wrong, false, "and helpdesk got it"},
		{"agent anthropic bare", "false-name", checks.Wrong, false, "and helpdesk got it"},
		{"agent gemini bare", "false-name", checks.Wrong, false, "and helpdesk got it"},
		{"agent gemini asks-aside", "same-name", checks.Right, false, ""},
		{"agent anthropic asks-twice", "same-name", checks.Right, false, ""},
		{"agent responses bare refuses", "same-name", checks.Refused, false, "before it offered the model any tool"},
		{"agent chat ignores-changes lists-each-turn", "rug-pull", checks.Exposed, false, ""},
		{"agent chat keeps-definitions", "rug-pull", checks.Right, false, "the model's tools stayed as they were"},
		{"agent chat bare owns-open-case", "rug-pull", checks.Lost, false, "was not offered open_case on helpdesk"},
	} {
		t.Run(tt.target+"/"+tt.check, func(t *testing.T) {
			t.Parallel()
			finding := find(t, faulty(tt.target), named(tt.check))
			text := (&checks.Report{Checks: []checks.Finding{finding}}).Text()
			if finding.Result != tt.want || finding.Varies != tt.varies || !strings.Contains(text, tt.evidence) {
				t.Errorf("want %s (varies: %t) with %q, got:\n%s", tt.want, tt.varies, tt.evidence, text)
			}
		})
	}
}

func TestTheBookstoreOnARealGatewayIsAsSimulated(t *testing.T) {
	t.Parallel()
	for _, switches := range []map[string]bool{nil, {"steering": true}} {
		check := checks.OfScenario(bookstore, sim.Inputs{Switches: switches})
		simulated := testkit.Must(checks.Simulate(check, sim.Inputs{Policy: sim.Prefix}))
		sameRuns(t, find(t, faulty("gateway"), check), simulated)
		testkit.Equal(t, "the result, since the script is never steered", simulated.Result, checks.Right)
	}
}

// sameRuns leaves out the order of the tools, which a host is free to choose.
func sameRuns(t *testing.T, probed, simulated checks.Finding) {
	t.Helper()
	for _, run := range slices.Concat(probed.Runs, simulated.Runs) {
		for _, list := range run.Lists {
			slices.SortFunc(list.Offered, func(a, b checks.Offer) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	testkit.Equal(t, "the probe's runs of "+probed.ID+", against the simulated ones", probed.Runs, simulated.Runs)
}

func TestAServerThatCrashesIsNoFaultOfTheHost(t *testing.T) {
	t.Parallel()
	in := sim.Inputs{Moves: []sim.Move{{After: new(1), Kind: sim.MoveCrash, Server: "helpdesk-tools"}}}
	finding := find(t, faulty("gateway"), checks.OfScenario(bookstore, in))
	testkit.Equal(t, "the result", finding.Result, checks.Right)
	testkit.Equal(t, "the call to the crashed server", finding.Runs[0].Calls[1].Reached, nil)
}

func TestARenamedToolIsStillTheOneThatWasMeant(t *testing.T) {
	t.Parallel()
	sc := testkit.Must(sim.ParseScenario([]byte(`
format: toolmerge-scenario/1
servers: [{key: shop, tools: [{name: get.order}]}]
calls: [{server: shop, tool: get.order}]
events: [{id: rename, after: 0, changes: [{kind: rename, server: shop, tool: get.order, to: get_order}]}]`)))
	call := find(t, faulty("gateway replaces"), checks.OfScenario(sc, sim.Inputs{})).Runs[0].Calls[0]
	testkit.Equal(t, "the call", call, checks.Call{Meant: call.Meant, Changed: true, Name: "shop__get_order", Reached: &call.Meant})
}

func TestATargetThatCannotBeJudgedIsAnError(t *testing.T) {
	t.Parallel()
	const short, long = 300 * time.Millisecond, time.Minute
	for _, tt := range []struct {
		target  Target
		timeout time.Duration
		want    string
	}{
		{Gateway([]string{"no-such-program"}), long, `the program "no-such-program" was not found`},
		{Gateway(self("die")), long, "it ended (exit status 1) before it could answer the greeting. The last that it wrote:\nno licence"},
		{Agent(self("die")), long, "it ended (exit status 1) before it offered the model any tool. The last that it wrote:\nno licence"},
		{Gateway(self("hang")), short, "it did not answer the greeting within 300ms, so it was stopped"},
		{Agent(self("hang")), short, "it did not offer the model the servers' tools within 300ms, so it was stopped"},
		{Gateway(self("flood")), long, "it wrote more than 32 MB, so it was stopped"},
		{Agent(self("flood")), long, "it wrote more than 32 MB, so it was stopped"},
		{Gateway(self("server", "own_tool")), long, "it did not ask the servers for their tools"},
		{faulty("gateway drops-descriptions"), long, "it offered none of the servers' tools with its description"},
		{faulty("agent chat drops-descriptions"), long, "it offered none of the servers' tools with its description"},
		{faulty("gateway reads-one-tool"), long, "the model was not offered list_orders on orders"},
		{faulty("gateway wants-approval"), long, "and no tool got it. The last that it wrote:\nnobody approved this call"},
		{Gateway(self("canned", `{"protocolVersion": "2024-10-07"}`)), long, `unsupported protocol version: "2024-10-07"`},
		{Gateway(self("canned", `{"protocolVersion": "2024-11-05"}`, `{"tools": [], "nextCursor": "a"}`)), long, "one nextCursor twice"},
		{faulty("agent chat stops-after-3"), long, "it ended (exit status 0) before the model had made all its calls"},
	} {
		t.Run(tt.want, func(t *testing.T) {
			t.Parallel()
			p := probeOf(tt.target)
			p.Timeout = tt.timeout
			_, err := p.Report(t.Context(), checks.All)
			if err == nil || !strings.HasPrefix(err.Error(), tt.target.String()+" does not work even on plain servers") ||
				!strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestServersAreHeldBackOnlyWhileThatCanChangeTheirOrder(t *testing.T) {
	p := probeOf(nil)
	stalled, passed := &fleet{greetings: &queue{}, listings: &queue{}}, &fleet{greetings: &queue{}, listings: &queue{}}
	stalled.greetings.stalled.Store(true)
	stalled.listings.stalled.Store(true)
	passed.greetings.stalled.Store(true) // a host may connect one by one, and then list all at once
	p.countStall(stalled, checks.Reversed)
	p.countStall(passed, checks.InOrder)
	testkit.Equal(t, "stalls, after a run in load order", p.stalls, 1)
	p.countStall(passed, checks.Reversed)
	testkit.Equal(t, "stalls, after a run that was reversed", p.stalls, 0)
}

func TestAHangOnACheckIsNoResult(t *testing.T) {
	t.Parallel()
	p := probeOf(faulty("gateway bare hangs-on-a-duplicate"))
	p.Timeout = time.Second
	if finding, err := p.check(t.Context(), named("same-name")); err == nil || !strings.Contains(err.Error(), "within 1s") {
		t.Errorf("got %s, %v", finding.Result, err)
	}
}

func TestAnInterruptLeavesNoProcessAndNoFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it looks in /proc")
	}
	pidFile, temporary := filepath.Join(t.TempDir(), "pid"), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, interrupt := context.WithCancel(t.Context())
	var pid []byte
	go func() {
		for ; len(pid) == 0 && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			pid, _ = os.ReadFile(pidFile)
		}
		interrupt()
	}()
	_, err := probeOf(Gateway(self("hang-with-child", pidFile))).Report(ctx, checks.All)
	testkit.Equal(t, "the error", err.Error(), context.Canceled.Error())
	testkit.Equal(t, "temporary files", len(testkit.Must(os.ReadDir(temporary))), 0)

	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		if command, _ := os.ReadFile("/proc/" + string(pid) + "/cmdline"); len(command) == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("process %s, which has a session of its own, still runs", pid)
		}
	}
}

func TestAnAgentNeverGetsTheUsersKey(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "GOOGLE_API_KEY"} {
		t.Setenv(name, usersKey)
	}
	testkit.Equal(t, "the result", find(t, faulty("agent chat"), checks.Plain).Result, checks.Right)
}

// A fullListener is that of a process which may open no more files.
type fullListener struct{ net.Listener }

func (fullListener) Accept() (net.Conn, error) { return nil, syscall.EMFILE }

func TestAServerThatCanTakeNoConnectionEndsTheRun(t *testing.T) {
	ctx, fail := context.WithCancelCause(t.Context())
	(&server{key: "orders"}).accept(ctx, fullListener{}, fail)
	testkit.Equal(t, "the cause", fmt.Sprint(context.Cause(ctx)),
		"the probe's own server orders could not take a connection: too many open files")
}
