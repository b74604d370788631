package lesson

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func openBench() *Bench {
	l, _ := testkit.Must(Load()).Find("10")
	s := l.Screens[len(l.Screens)-2]
	return testkit.Must(NewBench(testkit.Must(l.Run(s.Run)), s.Tools))
}

// routes tells, for each tool, the name that a call meant for it goes by, and where it ends.
func routes(b *Bench) string {
	var all []string
	for _, c := range b.Run.Calls {
		all = append(all, c.Reached.Name+">"+c.Reached.Server)
	}
	return strings.Join(all, " ")
}

func TestToolsCollideByHand(t *testing.T) {
	b := openBench()
	after := func(err error, want string) {
		t.Helper()
		testkit.Equal(t, "error", err, nil)
		testkit.Equal(t, "routes", routes(b), want)
	}
	after(nil, "search>github list_pulls>github create_issue>jira list_sprints>jira")
	after(b.Remove(sim.Ref{Server: "github", Tool: "list_pulls"}), "search>github create_issue>jira list_sprints>jira")
	after(b.Rename(sim.Ref{Server: "jira", Tool: "list_sprints"}, "Search"), "search>github create_issue>jira Search>jira")
	after(b.Add("jira", " search "), "search>jira create_issue>jira Search>jira search>jira")
	after(b.SetPolicy(sim.KeepBoth), "search>github create_issue>jira Search>jira search>github")
	after(b.SetPolicy(sim.Alias), "mcp__github__search>github create_issue>jira Search>jira mcp__jira__search>jira")
	after(b.Remove(sim.Ref{Server: "github", Tool: "search"}), "create_issue>jira Search>jira search>jira")
}

func TestARefusedEditChangesNothing(t *testing.T) {
	b := openBench()
	refused := func(edit func() error, want string) {
		t.Helper()
		before := b.Run
		if err := edit(); !strings.Contains(fmt.Sprint(err), want) || b.Run != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
	refused(func() error { return b.Add("jira", " ") }, "needs a name")
	refused(func() error { return b.Add("jira", strings.Repeat("x", 201)) }, "room for 200 characters")
	refused(func() error { return b.Add("github", "search") }, "github has a tool named search already")
	refused(func() error { return b.Rename(b.Run.Calls[1].Meant, "search") }, "github has a tool named search already")
	refused(func() error { return b.SetPolicy("none") }, "unknown policy")
	for i := range maxBenchTools - 2 {
		testkit.Equal(t, "error", b.Add("jira", fmt.Sprint("tool", i)), nil)
	}
	refused(func() error { return b.Add("jira", "more") }, "room for 8 tools on jira")
	for len(b.Run.Calls) > 1 {
		testkit.Must(0, b.Remove(b.Run.Calls[0].Meant))
	}
	refused(func() error { return b.Remove(b.Run.Calls[0].Meant) }, "needs one tool")
}
