package app

import (
	"encoding/json"
	"html"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

func try(a *App, r request) (out response) {
	r.Version, a.onScreen = protocolVersion, view.Screen{} // so that the whole page is sent
	check(json.Unmarshal([]byte(a.Handle(encode(r))), &out))
	return out
}

func send(t *testing.T, a *App, r request) response {
	t.Helper()
	out := try(a, r)
	if out.Error != "" {
		t.Fatalf("%s %s=%s at %s: %s", r.Action, r.Name, r.Value, a.state.Fragment(), out.Error)
	}
	return out
}

func navigate(t *testing.T, a *App, fragment string) response {
	t.Helper()
	return send(t, a, request{Action: "navigate", Value: fragment})
}

func runFile(scenario []byte, sig sim.Signature) []byte {
	return must(sim.Run(must(sim.ParseScenario(scenario)), sim.Inputs{})).File(sig)
}

func TestBadRequestsGetAnErrorAndThePageLivesOn(t *testing.T) {
	a := New()
	navigate(t, a, "#policy=reject")
	for text, want := range map[string]string{
		`not JSON`:                            "invalid character",
		`{"version": 0, "action": "reset"}`:   "different releases",
		`{"version": 1, "action": "dance"}`:   "unknown action",
		`{"version": 1, "action": "predict"}`: "nil pointer",
	} {
		if got := a.Handle(text); !strings.HasPrefix(got, `{"error":`) || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %q", text, got, want)
		}
	}
	testkit.Equal(t, "fragment", send(t, a, request{Action: "step", Value: "1"}).Fragment, "#policy=reject&step=1")
}

func TestOnlyRegionsThatChangedAreSent(t *testing.T) {
	a := New()
	navigate(t, a, "#call=3")
	page := a.Handle(`{"version": 1, "action": "move", "value": "1"}`)
	for id, same := range map[string]bool{"setup": true, "primer": true, "step-1": true, "call-2": true, "call-3": false, "call-4": false} {
		testkit.Equal(t, id, strings.Contains(page, `id=\"`+id+`\" data-same`), same)
	}
}

func TestSteppingNeverSimulatesAgain(t *testing.T) {
	a := New()
	before := a.shownRun()
	for range 5 {
		send(t, a, request{Action: "move", Value: "-1"})
	}
	testkit.Equal(t, "the same run", a.shownRun() == before, true)
}

func TestAPositionBeyondTheRunGetsANotice(t *testing.T) {
	for _, param := range []string{"step=99", "call=11", "event=rug-pull"} {
		out := navigate(t, New(), "#"+param)
		if out.Fragment != "#" || !strings.Contains(out.HTML, param+" was not used") {
			t.Errorf("%s opens %s", param, out.Fragment)
		}
	}
}

func TestNothingBeforeAPredictionComesFromTheRun(t *testing.T) {
	results := regexp.MustCompile(`class="(metrics|picture|sentence|calls|judged|takeaway)"|astray|data-tone`)
	for _, l := range New().course.Lessons() {
		a := New()
		for i, s := range l.Screens {
			here := "#view=lessons&lesson=" + l.ID + "&screen=" + strconv.Itoa(i+1)
			out := navigate(t, a, here)
			if found := results.FindString(out.HTML); found != "" && (s.Asks() || s.Kind == lesson.Setup) {
				t.Errorf("%s shows %s", here, found)
			}
			if !s.Asks() {
				continue
			}
			testkit.Equal(t, "a link past the question", navigate(t, a, "#view=lessons&screen=99&lesson="+l.ID).Fragment, here)
			if s.Kind == lesson.Predict {
				send(t, a, request{Action: "predict", Fields: map[string]string{"choice": s.Choices[0].Value}})
			} else {
				send(t, a, request{Action: "challenge", Fields: map[string]string{"policy": "reject"}})
			}
		}
	}
}

func TestDamagedStorageIsNoObstacle(t *testing.T) {
	for _, text := range []string{"", "{", "null", `{"progress": 7}`, `{"progress": {"1": {"answers": {"2": "?", "99": "x"}}}}`} {
		out := send(t, New(), request{Action: "start", Value: "#view=lessons&lesson=1&screen=4", Fields: map[string]string{"saved": text}})
		testkit.Equal(t, text, out.Fragment, "#view=lessons&lesson=1&screen=2")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = `\"><img src=x>`
	scenario := strings.ReplaceAll(`{"format": "toolmerge-scenario/1", "id": "X", "title": "X", "story": "X", "currency": "X",
		"servers": [{"key": "aX", "serverInfo": {"name": "X"}, "tools": [{"name": "X", "description": "X"}]},
			{"key": "bX", "tools": [{"name": "X"}], "results": {"X": "X"}}],
		"calls": [{"server": "aX", "tool": "X", "says": "X", "amount": 1, "arguments": {"X": "X"}}],
		"switches": [{"id": "s<img", "title": "X", "description": "X"}], "events": [{"id": "e<img", "title": "X", "after": 0}],
		"threats": [{"id": "t", "title": "X", "description": "X"}], "presets": [{"id": "p", "title": "X", "description": "X"}]}`, "X", markup)
	f := file{Name: markup, Data: runFile([]byte(scenario), sim.Signature{Name: markup, Note: markup})}
	a := New()
	pages := []response{send(t, a, request{Action: "import", Files: []file{f}})}
	lab := pages[0].Fragment
	for _, id := range regexp.MustCompile(`<tr id="([^"]+)"`).FindAllStringSubmatch(pages[0].HTML+`<tr id="messages"<tr id="handed"`, -1) {
		send(t, a, request{Action: "toggle", Value: html.UnescapeString(id[1])})
	}
	for step := range a.shownRun().Steps {
		pages = append(pages, navigate(t, a, lab+"&step="+strconv.Itoa(step+1)))
	}
	pages = append(pages, navigate(t, a, lab+"&view=compare"), navigate(t, a, lab+"&view=present"), navigate(t, a, lab+"&view=edit"),
		navigate(t, a, lab+"&model=descriptions&policy=alias&call=1"), navigate(t, a, lab+"&host=openai-agents&step=4"),
		navigate(t, a, "#policy="+markup), send(t, a, request{Action: "import", Files: []file{f, f}}))
	for _, page := range pages {
		if strings.Contains(page.HTML, "<img") || !strings.Contains(page.HTML, "&lt;img") {
			t.Errorf("%s has the text unescaped, or not at all", page.Fragment)
		}
	}
}
