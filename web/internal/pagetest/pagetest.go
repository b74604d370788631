// Package pagetest plays the part of the page's script, for tests that need no browser.
package pagetest

import (
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// A Page is an engine, with what the script would hold for it.
type Page struct {
	testing.TB
	Browser *loop.Memory
	// Stored is the browser's storage.
	Stored string
	// Last is the last response.
	Last loop.Response

	newEngine func(loop.Browser) func(string) string
	handle    func(string) string
	snapshots map[string]string
}

// Open starts an engine, and sends it nothing yet.
func Open(tb testing.TB, newEngine func(loop.Browser) func(string) string) *Page {
	browser := new(loop.Memory)
	return &Page{TB: tb, Browser: browser, newEngine: newEngine, handle: newEngine(browser), snapshots: map[string]string{}}
}

// Raw sends a request, and returns the response as it came, with its stubs.
func (p *Page) Raw(r loop.Request) loop.Response {
	r.Version = loop.Version
	line, html, _ := strings.Cut(p.handle(loop.Encode(r)), "\n")
	out := loop.Decode[loop.Response](line)
	out.HTML = html
	maps.Copy(p.snapshots, out.Snapshots)
	return out
}

var stubs = regexp.MustCompile(`<(\w+) id="([^"]*)" data-same></\w+>`)

// Send fails the test on an error. It fills the response's stubs from the page before, as the browser does.
func (p *Page) Send(r loop.Request) loop.Response {
	p.Helper()
	out := p.Raw(r)
	if out.Error != "" {
		p.Fatalf("%s %s=%s at %s: %s", r.Action, r.Name, r.Value, p.Last.Fragment, out.Error)
	}
	out.HTML = stubs.ReplaceAllStringFunc(out.HTML, func(stub string) string {
		m := stubs.FindStringSubmatch(stub)
		return element(p.Last.HTML, m[1], m[2])
	})
	p.Last = out
	if p.Effect("store") != nil {
		p.Stored = p.Effect("store").Value
	}
	return out
}

// Do sends an action with a value.
func (p *Page) Do(action, value string) loop.Response {
	p.Helper()
	return p.Send(loop.Request{Action: action, Value: value})
}

// Set uses a named control.
func (p *Page) Set(action, name, value string) loop.Response {
	p.Helper()
	return p.Send(loop.Request{Action: action, Name: name, Value: value})
}

// Submit sends a form's names and values, in turn.
func (p *Page) Submit(action string, namesAndValues ...string) loop.Response {
	p.Helper()
	fields := map[string]string{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		fields[pair[0]] = pair[1]
	}
	return p.Send(loop.Request{Action: action, Fields: fields})
}

// Drop gives the page files, as names and texts in turn.
func (p *Page) Drop(namesAndTexts ...string) loop.Response {
	p.Helper()
	var files []loop.File
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files = append(files, loop.File{ID: p.Browser.Hold([]byte(pair[1])), Name: pair[0], Size: len(pair[1])})
	}
	return p.Send(loop.Request{Action: "import", Files: files})
}

// Effect finds one of the last response's, or is nil.
func (p *Page) Effect(kind string) *loop.Effect {
	for _, e := range slices.Backward(p.Last.Effects) {
		if e.Kind == kind {
			return &e
		}
	}
	return nil
}

// Downloaded is the file that the last response saved, if it saved one.
func (p *Page) Downloaded() (name, content string) {
	if e := p.Effect("download"); e != nil {
		for _, id := range e.Files {
			name, content = e.Name, content+string(p.Browser.Files[id])
		}
	}
	return name, content
}

// FinishJob runs the job that the last response started, in an engine of its own, and passes its reports on.
func (p *Page) FinishJob() loop.Response {
	p.Helper()
	job := p.Effect("start-job")
	p.Browser.Posts = nil
	p.newEngine(p.Browser)(loop.Encode(loop.Request{Version: loop.Version, Action: "job", Name: job.Name, Value: job.Value}))
	for _, post := range p.Browser.Posts {
		if report := loop.Decode[loop.Post](post).Report; report != "" {
			p.Do(job.Name+"-report", report)
		}
	}
	return p.Last
}

// Replace has a new engine take this one's place. first is the request that starts it.
func (p *Page) Replace(first loop.Request) loop.Response {
	p.Helper()
	snapshots := maps.Clone(p.snapshots)
	p.handle = p.newEngine(p.Browser)
	p.Raw(first)
	return p.Send(loop.Request{Action: "restore", Name: "The engine stopped.", Value: p.Last.Fragment, Fields: snapshots})
}

// Sees fails the test unless the page's HTML, with its entities read, has each text.
func (p *Page) Sees(texts ...string) {
	p.Helper()
	page := html.UnescapeString(p.Last.HTML)
	for _, text := range texts {
		if !strings.Contains(page, text) {
			p.Errorf("%s lacks %q", p.Last.Fragment, text)
		}
	}
}

// Escapes fails the test unless the page has an img tag as text, and never as markup.
func (p *Page) Escapes() {
	p.Helper()
	if strings.Contains(p.Last.HTML, "<img") || !strings.Contains(p.Last.HTML, "&lt;img") {
		p.Errorf("%s has the text unescaped, or not at all", p.Last.Fragment)
	}
}

// element cuts the one with the tag and the id out of a page.
func element(page, tag, id string) string {
	at := strings.Index(page, ` id="`+id+`"`)
	start := strings.LastIndexByte(page[:at], '<')
	for end, depth := at, 1; ; end++ {
		switch rest := page[end:]; {
		case rest[0] != '<':
		case strings.HasPrefix(rest[1:], tag+" "), strings.HasPrefix(rest[1:], tag+">"):
			depth++
		case strings.HasPrefix(rest[1:], "/"+tag+">"):
			depth--
			if depth == 0 {
				return page[start : end+len(tag)+len("</>")]
			}
		}
	}
}
