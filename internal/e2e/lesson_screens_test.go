package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// skipTo opens a lesson's screen, with every question before it answered.
func skipTo(p *tab, id, title string) {
	p.tb.Helper()
	l, _ := course.Find(id)
	progress := lesson.Progress{}
	at := slices.IndexFunc(l.Screens, func(s lesson.Screen) bool { return s.Title == title })
	for i, s := range l.Screens[:at] {
		if s.Kind == lesson.Predict {
			progress.Commit(l, i+1, s.Choices[0].Value)
		}
	}
	saved := testkit.Must(json.Marshal(map[string]any{"progress": progress}))
	p.MustEval(`(text) => {
		localStorage.setItem("toolmerge", text);
		dispatchEvent(new StorageEvent("storage", { key: "toolmerge" }));
	}`, string(saved))
	p.js(fmt.Sprintf("location.hash = 'view=lessons&lesson=%s&screen=%d'", id, at+1))
	p.find("heading", title)
}

func TestAScreenShowsItsListingItsSourceAndItsMessages(t *testing.T) {
	p := visit(t, laptop, "#view=lessons&lesson=9")
	p.sees(`{ "mcpServers": { "docs": { "command": "search-server",`)
	p.expect(`[...document.querySelectorAll("mark")].map((m) => m.textContent)`, `"docs","tickets"`)

	skipTo(p, "8", "The call goes by name")
	p.sees(`Host to tickets`, `"params": { "name": "search", "arguments": { "query": "reset password" } }`, `"isError": false`)
	source := p.find("link", "MCP specification…")
	testkit.Equal(t, "source", *source.MustAttribute("href"), "https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool")

	skipTo(p, "12", "It adds up")
	p.sees("github takes about 106 tokens, and jira adds 105", "lazy loading")
	testkit.Equal(t, "the first row of costs", p.rows("Context cost")[0], "github 106")
}

func TestTheLearnerMakesToolsCollideByHand(t *testing.T) {
	p := visit(t, laptop, "")
	skipTo(p, "10", "Make them collide")
	p.sees("The servers offer 4 tools, and the model sees 4. Every call arrives.")

	p.find("textbox", "New tool on jira").MustInput("search")
	p.keys(input.Enter)
	p.sees("The servers offer 5 tools, and the model sees 4. A collision: 1 tool cannot be reached.")
	testkit.Equal(t, "the lost tool", p.rows("Where each call goes")[0], "github search nothing: overwritten jira wrong")
	p.expect("document.activeElement.ariaLabel + ':' + document.activeElement.value", "New tool on jira:")

	p.choose("Policy", "prefix")
	p.sees("mcp__jira__search", "Every call arrives.")
	p.choose("Policy", "last-wins")
	p.find("textbox", "Name of search on jira").MustSelectAllText().MustInput("create_issue")
	p.press("Rename search on jira")
	p.sees("Not done: jira has a tool named create_issue already")
	p.find("textbox", "Name of search on jira").MustSelectAllText().MustInput("<b>find it")
	p.press("Rename search on jira")
	p.sees("the model sees 5. Every call arrives.", "<b>find it")
	p.expect("document.activeElement.ariaLabel", "Name of <b>find it on jira")

	p.press("Remove search from github")
	p.follow("Back")
	p.follow("Continue")
	p.sees("The servers offer 4 tools", "<b>find it")
	p.press("Undo my edits")
	p.find("textbox", "Name of search on github")
	p.lacks("find it")
}

func TestEveryPanelOfALessonIsAccessible(t *testing.T) {
	auditTour(t, func(p *tab, look func(string)) {
		for _, screen := range [][2]string{
			{"8", "Spot the difference"}, {"9", "What a name may hold"}, {"9", "A later rename"}, {"10", "One client for each server"},
			{"10", "The first list"}, {"12", "The list is text"}, {"11", "A tie"}, {"12", "It adds up"}, {"10", "Make them collide"},
		} {
			skipTo(p, screen[0], screen[1])
			look(screen[1])
		}
		p.find("textbox", "New tool on jira").MustInput("search")
		p.press("Add to jira")
		p.sees("A collision")
		look("a collision made by hand")
	})
}
