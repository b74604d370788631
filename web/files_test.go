package web

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestARunFileThatHasLostItsStartIsRefused(t *testing.T) {
	p := visit(t, "")
	p.Do("export", "")
	_, run := p.Downloaded()
	lines := strings.SplitAfter(run, "\n")
	for _, view := range []string{"#", "#view=edit"} {
		p.navigate(view)
		out := p.Drop("cut.json", strings.Join(lines[40:], ""))
		p.Sees("cut.json was not opened", "whose start is missing")
		testkit.Equal(t, "the view, and what is stored", []string{out.Fragment, p.Stored}, []string{view, ""})
	}
}

func TestOnlyAFileOfTheWrongKindIsToldWhatOpens(t *testing.T) {
	p := visit(t, "")
	p.Drop("a.pdf", "%PDF-1.4")
	p.Sees("a.pdf was not opened: it is a PDF document. This page opens run files, ")
	p.Drop("cut.json", `{"format": "toolmerge-run/1", "inputs": {`)
	p.Sees("cut.json was not opened")
	testkit.Equal(t, "lists what opens", strings.Contains(p.Last.HTML, "This page opens"), false)
}

func TestTheFirstReleasesStorageIsBroughtUpToDate(t *testing.T) {
	stored := testkit.Released("storage.json")
	p := visit(t, "#view=edit", "saved", stored)
	p.Sees(`<option value="1">Two ovens`, `<option value="2">Two taps`)
	p.navigate("#view=lessons")
	p.Sees(`href="#view=lessons&lesson=0&screen=5"`)
}

func TestResetGivesBackTheUsersOwnName(t *testing.T) {
	p := visit(t, "")
	p.Set("sign", "name", "Mine")
	p.Drop("theirs.json", runFile([]byte(titled("theirs")), sim.Signature{Name: "Theirs", Note: "Their note"}))
	testkit.Equal(t, "while their run is open", p.page.Signature, sim.Signature{Name: "Theirs", Note: "Their note"})
	p.Do("reset", "")
	testkit.Equal(t, "after Reset", p.page.Signature, sim.Signature{Name: "Mine"})
}
