package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// hosted serves a static export under a sub-path. module, if given, answers for the module.
func hosted(t testing.TB, module func(w http.ResponseWriter, usual func()), args ...string) string {
	t.Helper()
	dir := t.TempDir()
	cli(t, append([]string{"export", filepath.Join(dir, "course", "week 1")}, args...)...)
	files := http.FileServer(http.Dir(dir))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		usual := func() { files.ServeHTTP(w, r) }
		if module != nil && strings.Contains(r.URL.Path, ".wasm") {
			module(w, usual)
		} else {
			usual()
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/course/week%201/"
}

func TestTheFirstViewIsReadableWhileTheModuleLoads(t *testing.T) {
	release := make(chan struct{})
	url := hosted(t, func(_ http.ResponseWriter, usual func()) {
		select {
		case <-release:
			usual()
		case <-t.Context().Done():
		}
	})
	lesson := newTab(t, laptop)
	lesson.MustNavigate(url + "#view=lessons&lesson=1")
	lesson.sees("Loading the engine")
	lesson.lacks("calls wrong")

	p := newTab(t, laptop)
	p.MustNavigate(url)
	p.sees("Loading the engine", "₹1,949 to the wrong server", "The limits of this simulation")
	p.click("radio", "reject…")
	close(release)
	p.sees("2 collisions detected")
	p.lacks("Loading")
}

func TestThePageSaysWhyTheModuleDidNotLoad(t *testing.T) {
	for want, answer := range map[string]func(http.ResponseWriter, func()){
		"the server answered 404":  func(w http.ResponseWriter, _ func()) { w.WriteHeader(http.StatusNotFound) },
		"damaged or was cut short": func(w http.ResponseWriter, _ func()) { _, _ = w.Write([]byte("\x1f\x8b\x08")) },
	} {
		p := newTab(t, laptop)
		p.MustNavigate(hosted(t, answer))
		p.sees("The engine could not load", want, "₹1,949")
		p.take(&p.errors)
	}
}

func TestAStaticSiteWorksUnderASubPath(t *testing.T) {
	p := newTab(t, laptop)
	p.load(hosted(t, nil, "--base-url", "https://example.edu/lab/") + "#policy=reject&call=3")
	p.allowClipboard()
	p.copyLink()
	p.expect("navigator.clipboard.readText()", "https://example.edu/lab/#policy=reject&call=3")
	p.lacks("only on this computer")

	_, page := p.download("Download offline copy")
	path := filepath.Join(t.TempDir(), "lab.html")
	cli(t, "export", path, "--base-url", "https://example.edu/lab/")
	testkit.Equal(t, "the download is the one-file export", page == string(testkit.Must(os.ReadFile(path))), true)
}

func (t *tab) allowClipboard() {
	t.must(proto.BrowserGrantPermissions{
		Permissions:      []proto.BrowserPermissionType{"clipboardReadWrite", "clipboardSanitizedWrite"},
		BrowserContextID: t.Browser().BrowserContextID,
	}.Call(t.Browser()))
}

func TestTheOneFileExportWorksWithNoNetwork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lab.html")
	cli(t, "export", path)
	p := newTab(t, laptop)
	p.must(proto.NetworkEmulateNetworkConditions{Offline: true}.Call(p))
	p.load("file://" + path + "#policy=reject")
	p.sees("2 collisions detected")
	_, file := p.download("Export JSON")
	testkit.Equal(t, "export", file, cli(t, "run", "--policy", "reject", "--format", "json"))

	p.press("Make a move")
	p.press("Attack this set-up") // a job has a worker of its own
	p.expect(`document.querySelector("#attack-result .judged") !== null`, "true")
	p.teach("Guide")
	p.follow("Lesson 0")
	p.sees("Four words")
	p.copyLink()
	p.sees("works only on this computer")

	p.share()
	p.find("textbox", "Link to open").MustInput(" <https://example.edu/elsewhere/#policy=prefix%2Bpin&call=3> ")
	p.press("Open link")
	p.isAt("#policy=prefix+pin&call=3")

	_, passedOn := p.download("Download offline copy")
	p.load("file://" + writeFile(t.TempDir(), "copy of a copy.html", passedOn) + "#at.rename=1")
	p.sees("5 of 10 calls wrong")
	for _, url := range p.take(&p.requests) {
		if strings.HasPrefix(url, "http") {
			t.Errorf("the page asked for %s", url)
		}
	}
}
