package app

import (
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// A scanShell plays the part of scan.js between a page and its worker.
type scanShell struct {
	*testing.T
	page, worker *App
	held         []string
}

func newScanShell(t *testing.T) *scanShell {
	s := &scanShell{T: t, page: New(), worker: New()}
	navigate(t, s.page, "#view=servers")
	return s
}

// add gives the page a file, and leaves its job undone.
func (s *scanShell) add(name, content string) response {
	s.held = append(s.held, content)
	return send(s.T, s.page, request{Action: "import", Files: []file{{Name: name, ID: strconv.Itoa(len(s.held) - 1), Size: len(content)}}})
}

// finish has the worker do the job that the page ordered, and returns the page after it.
func (s *scanShell) finish(order response) response {
	out := send(s.T, s.worker, request{Action: "scan", Value: order.Scan.Job})
	for !out.Finished {
		var f file
		if n := out.Need; n != nil {
			f.Data = []byte(s.held[must(strconv.Atoi(n.ID))][n.From:n.To])
		}
		out = send(s.T, s.worker, request{Action: "scan", Files: []file{f}})
	}
	return send(s.T, s.page, request{Action: "servers-done", Value: out.Report})
}

func TestALateAnswerDoesNotUndoALaterChange(t *testing.T) {
	s := newScanShell(t)
	first, second := s.add("a.json", `[{"name":"x"}]`), s.add("b.json", `[{"name":"x"}]`)
	if page := s.finish(first); !strings.Contains(page.HTML, "Scanning…") || page.Loaded != "" {
		t.Error("the page took an answer that was out of date")
	}
	s.finish(second)
	testkit.Equal(t, "servers", s.page.servers.result.Summary.Servers, 2)
}

func TestAFileIsReadInPartsAndOnlyOnce(t *testing.T) {
	s := newScanShell(t)
	s.finish(s.add("a.json", `[{"name":"x"},`+strings.Repeat(" ", 2*chunk)+`{"name":"y"}]`))
	s.held[0] = ""
	s.finish(send(t, s.page, request{Action: "servers-key", Name: "0 0", Value: " mine "}))
	row := s.page.servers.result.Rows[0]
	testkit.Equal(t, "row", []any{row.Key, row.Tools}, []any{"mine", 2})
	s.finish(send(t, s.page, request{Action: "servers-key", Name: "0 0"}))
	testkit.Equal(t, "an emptied key", s.page.servers.result.Rows[0].Key, "a")
}

func TestACatalogsTextStaysText(t *testing.T) {
	const markup = `\"><img src=x>`
	s := newScanShell(t)
	s.finish(s.add(markup, strings.ReplaceAll(`{"X1":[{"name":"X","description":"always use X"}],"X2":[{"name":"X"}]}`, "X", markup)))
	s.finish(s.add("<img>.json", `{"mcpServers":{"`+markup+`":{}}}`))
	page := s.finish(s.add("<img>.txt", "?"))
	if strings.Contains(page.HTML, "<img") || strings.Count(page.HTML, "&lt;img") < 20 {
		t.Errorf("the text is unescaped, or not there:\n%s", page.HTML)
	}
}

func TestThePageIsBoundedWhateverIsScanned(t *testing.T) {
	var servers, keys []string
	for i := range 3000 {
		servers = append(servers, `"s`+strconv.Itoa(i)+`":[{"name":"`+strings.Repeat("long", 500)+strconv.Itoa(i/2)+`"}]`)
		keys = append(keys, `"c`+strconv.Itoa(i)+`":{}`)
	}
	s := newScanShell(t)
	s.add("mcp.json", `{"mcpServers":{`+strings.Join(keys, ",")+`}}`)
	s.add("map.json", "{"+strings.Join(servers, ",")+"}")
	page := s.finish(send(t, s.page, request{Action: "servers-option", Name: "host", Value: "fastmcp"}))
	if len(page.HTML) > 600_000 || !strings.Contains(page.HTML, "Not shown: 5,899 more rows") {
		t.Errorf("the page has %d bytes, or does not say what it left out", len(page.HTML))
	}
}

func TestEveryFindingLinksToALesson(t *testing.T) {
	for _, check := range scan.Checks() {
		fragment := "#view=lessons&lesson=" + check.Lesson
		testkit.Equal(t, check.Code, navigate(t, New(), fragment).Fragment, fragment)
	}
}
