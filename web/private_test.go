package web

import (
	"regexp"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

func ownTools() string {
	file := catalog.Source{Name: "x.json", Data: []byte(`{"crm":[{"name":"pay"}],"erp":[{"name":"pay"}]}`)}
	set := testkit.Must(catalog.Read([]catalog.Source{file}, catalog.MaxBytesPage))
	return string(testkit.Must(scan.Scenario(set, nil)))
}

func TestCopyLinkAsksBeforeItSharesOwnTools(t *testing.T) {
	p := visit(t, "")
	p.Drop("mine.json", ownTools())
	for action, agreed := range map[string]string{"copy-link": "copy-private-link", "embed-code": "embed-private-code"} {
		asked := p.Do(action, "")
		p.Sees("Nothing is copied yet", `data-action="`+agreed+`"`)
		testkit.Equal(t, action+" has the tools", p.Effect("copy") != nil || strings.Contains(asked.HTML, "data="), false)
		p.Do(agreed, "")
		testkit.Equal(t, agreed+" has the tools", strings.Contains(p.Effect("copy").Value, "data="), true)
	}
}

func TestAMoveOnSimulatedToolsStaysOutOfTheAddress(t *testing.T) {
	p := visit(t, "")
	p.Drop("mine.json", ownTools())
	p.navigate(strings.Replace(p.Last.Fragment, "&private", "&order=erp,crm", 1))
	p.Set("choose", "crm", "pay")
	p.Set("move-field", "move-kind", "remove")
	address := p.Submit("move-make").Fragment

	testkit.Equal(t, "moves", len(p.page.State.Inputs.Moves), 1)
	private := regexp.MustCompile(`(moves|order)=[^&"]*`)
	shown := private.FindAllString(address+`"`+p.Do("redraw", "").HTML+p.navigate("#view=compare&"+address[1:]).HTML, -1)
	testkit.Equal(t, "the address and the links have stand-ins", len(shown) > 2, true)
	for _, param := range shown {
		if !strings.Contains(param, "=hidden-") {
			t.Errorf("%s is shown", param)
		}
	}

	p.navigate("#")
	p.Replace(loop.Request{Action: "start"})
	testkit.Equal(t, "after Back, in a new engine", p.navigate(address).Fragment, address)
}

func TestADraftAboutOwnToolsIsNotStored(t *testing.T) {
	for _, tt := range []struct{ view, action, text string }{
		{"edit", "edit", strings.ReplaceAll(ownTools(), "erp", "mine")},
		{"edit", "edit", ownTools() + "a fault"},
		{"edit-task", "try-draft", ""},
		{"edit-task", "edit", "scenario: your-servers\ntitle: [crm"},
		{"edit-lesson", "try-draft", ""},
	} {
		view := tt.view
		p := visit(t, "")
		address := p.Drop("mine.json", ownTools()).Fragment
		editor := "#view=" + view + "&" + address[1:]
		p.navigate(editor)
		p.Sees("the browser does not keep it")
		p.Do(tt.action, tt.text)
		testkit.Equal(t, view+": stored", strings.Contains(p.Stored, "crm") || strings.Contains(p.Stored, "your-servers"), false)
		testkit.Equal(t, view+": it asks before a reload", p.Last.Unsaved, true)
	}
}

func TestProgressInADraftAboutOwnToolsIsNotStored(t *testing.T) {
	for view, work := range map[string]func(p *testPage){
		"edit-task": func(p *testPage) {
			p.Set("set", "policy", "prefix")
			p.Sees("Solved")
		},
		"edit-lesson": func(p *testPage) {
			p.Submit("predict", "choice", "crm")
			testkit.Equal(t, "the screen after the answer", p.page.State.Screen, 2)
		},
	} {
		p := visit(t, "")
		p.navigate("#view=" + view + "&" + p.Drop("mine.json", ownTools()).Fragment[1:])
		p.Do("try-draft", "")
		work(p)
		testkit.Equal(t, view+": stored", p.Stored, "{}")
	}
}

func TestADraftAboutOwnToolsThatWasStoredStays(t *testing.T) {
	key := link.Key(testkit.Must(sim.ParseScenario([]byte(ownTools()))))
	saved := loop.Encode(map[string]any{"drafts": []map[string]any{{"id": 1, "text": ownTools(), "key": key, "from": key}}})
	p := visit(t, "#view=edit", "saved", saved)
	p.Do("choose-draft", "1")
	p.Do("edit", strings.ReplaceAll(ownTools(), "crm", "mine"))
	testkit.Equal(t, "stored", strings.Contains(p.Stored, "mine"), true)
}
