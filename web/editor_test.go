package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

func titled(title string) string {
	return fmt.Sprintf("format: toolmerge-scenario/1\ntitle: %s\n"+
		"servers: [{key: a, tools: [{name: x}]}]\ncalls: [{server: a, tool: x}]\n", title)
}

func TestTypingKeepsOneScenarioAndTheInputsThatStillFit(t *testing.T) {
	a := visit(t, "")
	a.navigate("#view=edit&policy=reject&at.rename=2")
	var out loop.Response
	for i := range 50 {
		out = a.Send(loop.Request{Action: "edit", Value: titled(fmt.Sprint("t", i))})
	}
	testkit.Equal(t, "scenarios, drafts",
		[]int{strings.Count(out.Snapshots["scenarios"], "held:"), strings.Count(a.Stored, `"text"`)}, []int{1, 1})
	if !strings.Contains(out.Fragment, "&policy=reject&data=") || out.Push {
		t.Errorf("the address is %s, pushed: %v", out.Fragment, out.Push)
	}
}

func TestAFaultyEditSurvivesAReloadBesideItsLastGoodVersion(t *testing.T) {
	a := visit(t, "")
	a.navigate("#view=edit")
	for _, text := range []string{titled("good"), titled("good") + "[", titled("good") + "[["} {
		a.Send(loop.Request{Action: "edit", Value: text})
	}
	b := visit(t, a.page.State.Fragment(), "saved", a.Stored)
	b.Do("download-draft", "")
	_, text := b.Downloaded()
	testkit.Equal(t, "text, title", []string{text, b.page.State.Scenario.Title}, []string{titled("good") + "[[", "good"})
}

func TestOpeningAFileKeepsEarlierDrafts(t *testing.T) {
	a := visit(t, "")
	for _, text := range []string{titled("first"), titled("second"), titled("third") + "["} {
		a.Send(loop.Request{Action: "import", Files: []loop.File{{Name: "s.yaml", Data: []byte(text)}}})
	}
	a.Send(loop.Request{Action: "edit", Value: titled("third")})
	b := visit(t, "", "saved", a.Stored)
	b.Do("panel", "setup")
	out := b.Do("toggle", "scenarios")
	for _, title := range []string{"first", "second", "third"} {
		if !strings.Contains(out.HTML, title+" (yours)") {
			t.Errorf("the menu has lost %q", title)
		}
	}
}

// Whatever the shell sends, the engine answers, and can still draw the lab.
func FuzzHandle(f *testing.F) {
	for _, r := range []loop.Request{
		{Action: "start", Value: "#view=compare&call=2", Fields: map[string]string{"saved": `{"drafts":[{"text":"x"}]}`}},
		{Action: "start"},
		{Action: "set", Name: "host", Value: "codex"},
		{Action: "edit", Value: titled("t")},
		{Action: "step", Value: "7"},
		{Action: "import", Files: []loop.File{{Name: "a", Data: []byte(titled("t"))}}},
	} {
		r.Version = loop.Version
		f.Add("#view=edit", loop.Encode(r))
	}
	f.Add("#view=servers", `{"version":1,"action":"import","files":[{"name":"a.json","data":"e30="}]}`)
	f.Add("#view=lessons&lesson=1", `{"version":1,"action":"predict"}`)
	f.Fuzz(func(t *testing.T, fragment, text string) {
		a := visit(t, "")
		a.navigate(fragment)
		if answer := a.page.Handle(text); !strings.HasPrefix(answer, "{") {
			t.Fatalf("the answer is %q", answer)
		}
		a.page.ForgetScreen() // the test's page has not seen that answer
		if page := a.navigate("#"); !strings.Contains(page.HTML, "calls wrong") {
			t.Fatal("the lab is gone")
		}
	})
}
