package web

import (
	"os"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestAFileForYourServersIsPassedOnAndNotKept(t *testing.T) {
	for content, view := range map[string]string{
		`{"mcpServers": {"private": {}}}`:          "servers",
		"[mcp_servers.private]":                    "servers",
		`{"tools": [{"name": "private"}]}`:         "servers",
		`{"format": "toolmerge-scan/1"}`:           "servers",
		"openapi: 3.1.0\ninfo: {title: private}\n": "openapi",
	} {
		p := visit(t, "#view=hosts")
		out := p.Drop("private.json", content)
		testkit.Equal(t, content, []string{out.Fragment, p.Effect("import-in-servers").Name}, []string{"#view=" + view, view})
		for _, snapshot := range out.Snapshots {
			testkit.Equal(t, "it is kept", strings.Contains(snapshot+p.Stored, "private"), false)
		}
	}
}

func TestStudentsHearOnlyOfWhatTheirEditionOpens(t *testing.T) {
	p := visit(t, "#view=hand-in", "handout", classpage.Handout{Students: true}.String())
	for _, content := range []string{`{"name": "some-package"}`, `{"mcpServers": {}}`} {
		p.Drop("wrong.json", content)
		p.Sees("wrong.json was not opened: it is not a file that this page knows. This page opens hand-ins, run files and scenarios.")
	}
}

func TestSeveralReportsAreNamedAtTheTop(t *testing.T) {
	report := string(testkit.Must(os.ReadFile("../fixtures/recordings/codex.json")))
	p := visit(t, "")
	p.Drop("one.json", report, "two.json", report)
	p.Sees("Your probe’s 2 reports", "Below, in turn: one.json and two.json.")
}
