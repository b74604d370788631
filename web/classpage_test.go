package web

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/show/document"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// saveAs answers the engine's request for the page's own file, and returns the name and the handout of what it then saves.
func (p *testPage) saveAs(action string) (string, classpage.Handout) {
	p.Helper()
	p.Do(action, "")
	own := testkit.Must(document.Parts{}.OneFile(document.Edition{}, FirstView("")))
	p.Send(loop.Request{Action: p.Effect("own-file").Name, Files: []loop.File{{Data: own}}})
	name, page := p.Downloaded()
	return name, testkit.Must(classpage.HandoutOf(page))
}

func TestAClassPageOpensAgainAndGivesTheSamePage(t *testing.T) {
	page := testkit.Released("class-page.html")
	want := testkit.Must(classpage.HandoutOf(page))
	dropped := visit(t, "#view=edit-task")
	dropped.Set("task-field", "title", "Of another term")
	dropped.Drop("class.html", page)
	itself := visit(t, "#view=class-page", "handout", want.String())
	itself.Set("class-field", "students", "off")
	for _, p := range []*testPage{dropped, itself} {
		name, got := p.saveAs("class-page")
		testkit.Equal(t, name, got, want)
	}

	// An edit on the page itself keeps its lessons with it.
	itself.navigate("#view=edit&scenario=" + link.Key(itself.page.Home.Scenario))
	itself.Set("scenario-field", "title", "Next term")
	itself.navigate("#view=class-page&scenario=" + link.Key(itself.page.State.Scenario))
	_, got := itself.saveAs("class-page")
	testkit.Equal(t, "title, lessons", []any{strings.Contains(got.Scenario, "Next term"), got.Lessons}, []any{true, want.Lessons})
}

func TestTheOfflineCopyOpensOnTheUsersScenario(t *testing.T) {
	p := visit(t, "")
	_, h := p.saveAs("offline-copy")
	testkit.Equal(t, "handout", h, classpage.Handout{})
	p.Drop("s.yaml", titled("mine"))
	_, h = p.saveAs("offline-copy")
	testkit.Equal(t, "scenario", h.Scenario, string(p.page.State.Scenario.JSON()))

	class := classpage.Handout{Scenario: example("campus"), Tasks: []string{example("task")}}
	p = visit(t, "", "handout", class.String())
	p.Drop("s.yaml", titled("mine"))
	_, h = p.saveAs("offline-copy")
	testkit.Equal(t, "handout", h, class)
	p.Sees("does not hold your scenario “mine”")
}

func TestNoLinkLeadsAStudentToTheInstructorsViews(t *testing.T) {
	author := visit(t, "#view=edit-task")
	author.Set("task-field", "title", "Not handed out")
	for _, view := range []string{"guide", "servers", "openapi", "edit-task", "edit-lesson", "class-page", "marking"} {
		p := visit(t, "#view="+view, "handout", classpage.Handout{Students: true}.String(), "saved", author.Stored)
		p.Sees("is not in this edition")
		testkit.Equal(t, view, []any{p.page.State.View, p.page.Course.Task("task-1") == nil}, []any{link.Lab, true})
	}
}
