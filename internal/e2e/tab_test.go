package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// patience is only how long a failing test takes to fail.
var patience = testkit.Must(time.ParseDuration(cmp.Or(os.Getenv("TOOLMERGE_PATIENCE"), "30s")))

type device struct {
	width, height int
	touch         bool
}

var (
	laptop = device{1280, 720, false}
	phone  = device{390, 844, true}
)

// A tab is one person's first visit. It finds things as a screen reader does, by
// role and name, and fails the test on any console error that was not expected.
type tab struct {
	*rod.Page
	tb        testing.TB
	device    device
	downloads string
	// hurried goes on to the next act while the page is still busy, as one must to cancel something.
	hurried     bool
	preferences []*proto.EmulationMediaFeature
	taps        int64

	mu       sync.Mutex
	errors   []string
	requests []string
}

func newTab(tb testing.TB, d device) *tab {
	tb.Helper()
	if browser() == nil {
		missing(tb, "no Chrome or Chromium on PATH or in CHROME")
	}
	inParallel(tb)
	profile := browser().MustIncognito()
	t := &tab{Page: profile.MustPage().Context(tb.Context()), tb: tb, device: d, downloads: tb.TempDir()}
	t.MustSetViewport(d.width, d.height, 1, d.touch)
	t.must(proto.EmulationSetTouchEmulationEnabled{Enabled: d.touch}.Call(t))
	t.must(proto.EmulationSetFocusEmulationEnabled{Enabled: true}.Call(t))
	t.must(proto.BrowserSetDownloadBehavior{
		Behavior: "allow", BrowserContextID: profile.BrowserContextID, DownloadPath: t.downloads,
	}.Call(profile))

	note := func(list *[]string, text string) {
		t.mu.Lock()
		defer t.mu.Unlock()
		*list = append(*list, text)
	}
	go t.EachEvent(
		func(e *proto.RuntimeExceptionThrown) {
			note(&t.errors, fmt.Sprint(e.ExceptionDetails.Exception.Description))
		},
		func(e *proto.RuntimeConsoleAPICalled) { note(&t.errors, fmt.Sprint(e.Type, " ", e.Args[0].Value)) },
		func(e *proto.LogEntryAdded) {
			if e.Entry.Level == "error" {
				note(&t.errors, e.Entry.Text)
			}
		},
		// The page's only dialog asks before a reload. A test that reloads means to.
		func(*proto.PageJavascriptDialogOpening) { _ = proto.PageHandleJavaScriptDialog{Accept: true}.Call(t) },
		func(e *proto.NetworkRequestWillBeSent) { note(&t.requests, e.Request.URL) },
	)()
	tb.Cleanup(func() {
		testkit.Equal(tb, "console errors", t.take(&t.errors), nil)
		profile.MustClose()
	})
	return t
}

// inParallel lets a test run beside others from its first tab on, since it mostly waits for the page.
// A subtest may depend on its parent, so it has to ask for itself.
func inParallel(tb testing.TB) {
	defer func() { _ = recover() }() // it is parallel already, or has set the environment and must not be
	if t, ok := tb.(*testing.T); ok && !strings.Contains(t.Name(), "/") {
		t.Parallel()
	}
}

// visit opens the served page at a fragment.
func visit(tb testing.TB, d device, fragment string) *tab {
	tb.Helper()
	t := newTab(tb, d)
	t.load(served() + fragment)
	return t
}

func (t *tab) take(list *[]string) (taken []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken, *list = *list, nil
	return taken
}

func (t *tab) must(err error) {
	t.tb.Helper()
	if err != nil {
		t.tb.Fatal(err)
	}
}

// until waits for check to return "". Anything else is what is wrong so far.
func until(tb testing.TB, check func() string) {
	tb.Helper()
	for start := time.Now(); ; {
		problem, waited := check(), time.Since(start)
		if problem == "" {
			return
		}
		if waited > patience {
			tb.Fatal(problem)
		}
		time.Sleep(min(10*time.Millisecond+waited/8, 500*time.Millisecond)) // asking takes time from the page
	}
}

func (t *tab) until(check func() string) {
	t.tb.Helper()
	until(t.tb, check)
}

// js is the value of an expression, as text. If the expression throws, the test fails.
func (t *tab) js(expression string) string {
	t.tb.Helper()
	value, err := t.evaluate(expression)
	if err != nil {
		t.tb.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (t *tab) evaluate(expression string) (string, error) {
	result, err := t.Eval("async () => String(await (" + expression + "))")
	if err != nil {
		return "", err
	}
	return result.Value.Str(), nil
}

func (t *tab) expect(expression, want string) {
	t.tb.Helper()
	t.until(func() string {
		if got, err := t.evaluate(expression); err != nil {
			return fmt.Sprintf("%s: %v", expression, err) // the page may still be loading
		} else if got != want {
			return fmt.Sprintf("%s is %q, want %q", expression, got, want)
		}
		return ""
	})
}

// atRest gives the events of an act their turn first. A page whose engine is yet to come counts as at rest.
const atRest = `new Promise((resolve) => setTimeout(resolve)).then(() =>
	document.documentElement.dataset.engine !== "ready" || !document.documentElement.hasAttribute("data-busy"))`

// settle waits for the page's answer to an act. Every act ends with it.
func (t *tab) settle() {
	t.tb.Helper()
	if !t.hurried {
		t.expect(atRest, "true")
	}
}

// load opens an address afresh, even if only its fragment is new.
func (t *tab) load(url string) {
	t.tb.Helper()
	t.MustNavigate("about:blank").MustNavigate(url)
	t.expect("document.documentElement.dataset.engine", "ready")
	t.settle()
}

// goTo follows a link inside the page. It is far quicker than load, which starts the engine again.
func (t *tab) goTo(fragment string) {
	t.tb.Helper()
	t.MustEval("(fragment) => { location.hash = fragment }", fragment)
	t.expect("history.state", "seen")
	t.settle()
}

func (t *tab) isAt(fragment string) {
	t.tb.Helper()
	t.expect("location.hash", fragment)
}

// all lists what has the role and the name. A name that ends in … is matched by its start.
func (t *tab) all(role, name string) rod.Elements {
	t.tb.Helper()
	document := t.MustEvaluate(rod.Eval("() => document").ByObject())
	tree := testkit.Must(proto.AccessibilityQueryAXTree{ObjectID: document.ObjectID, Role: role}.Call(t))
	start, partial := strings.CutSuffix(name, "…")
	var found rod.Elements
	for _, n := range tree.Nodes {
		if n.Ignored || n.Name == nil {
			continue
		}
		if got := tidy(n.Name.Value.Str()); got == name || partial && strings.HasPrefix(got, start) {
			found = append(found, t.MustElementFromNode(&proto.DOMNode{BackendNodeID: n.BackendDOMNodeID}))
		}
	}
	return found
}

func (t *tab) find(role, name string) (first *rod.Element) {
	t.tb.Helper()
	t.until(func() string {
		first = t.all(role, name).First()
		if first == nil {
			return fmt.Sprintf("no %s named %q in:\n%s", role, name, t.text())
		}
		return ""
	})
	return first
}

// use clicks or taps the middle of an element, as a person would.
func (t *tab) use(el *rod.Element) {
	t.tb.Helper()
	at := el.MustEval(`() => {
		this.scrollIntoView({ block: "center", inline: "center" });
		const box = this.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		return { x, y, covered: !this.contains(document.elementFromPoint(x, y)) };
	}`)
	if at.Get("covered").Bool() {
		t.tb.Fatalf("something covers %s", el.MustHTML())
	}
	x, y := at.Get("x").Num(), at.Get("y").Num()
	if t.device.touch {
		t.tap(x, y)
	} else {
		t.Mouse.MustMoveTo(x, y).MustClick("left")
	}
	t.settle()
}

// tap is always a single tap. Each element is scrolled to the middle first, so two taps in a row often land
// a few pixels apart, depending on the fonts. The browser would count them as a double tap, and the page
// ignores the second half of one. So each tap is dated at least a second after the last.
func (t *tab) tap(x, y float64) {
	t.tb.Helper()
	t.taps++
	at := proto.TimeSinceEpoch(time.Now().Unix() + t.taps)
	finger := []*proto.InputTouchPoint{{X: x, Y: y}}
	t.must(proto.InputDispatchTouchEvent{Type: "touchStart", TouchPoints: finger, Timestamp: at}.Call(t))
	t.must(proto.InputDispatchTouchEvent{Type: "touchEnd", TouchPoints: finger, Timestamp: at}.Call(t))
}

func (t *tab) click(role, name string) {
	t.tb.Helper()
	t.use(t.find(role, name))
}

func (t *tab) press(name string) {
	t.tb.Helper()
	t.click("button", name)
}

func (t *tab) follow(name string) {
	t.tb.Helper()
	t.click("link", name)
}

func (t *tab) choose(menu, option string) {
	t.tb.Helper()
	t.find("combobox", menu).MustSelect(option)
	t.settle()
}

func (t *tab) keys(keys ...input.Key) {
	t.tb.Helper()
	for _, key := range keys {
		t.Keyboard.MustType(key)
		t.settle()
	}
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

func (t *tab) text() string {
	t.tb.Helper()
	return tidy(t.js(`document.body?.innerText ?? ""`))
}

func (t *tab) sees(texts ...string) {
	t.tb.Helper()
	t.until(func() string { return absent(t.text(), texts) })
}

// absent names the first of the texts that the page lacks.
func absent(page string, texts []string) string {
	if i := slices.IndexFunc(texts, func(text string) bool { return !strings.Contains(page, text) }); i >= 0 {
		return fmt.Sprintf("%q is not in:\n%s", texts[i], page)
	}
	return ""
}

func (t *tab) lacks(text string) {
	t.tb.Helper()
	t.settle()
	if page := t.text(); page == "" {
		t.tb.Errorf("the page is blank, so it proves nothing that %q is not there", text)
	} else if strings.Contains(page, text) {
		t.tb.Errorf("%q is in:\n%s", text, page)
	}
}

// rows reads a table's body, one line for each row.
func (t *tab) rows(table string) []string {
	t.tb.Helper()
	var rows []string
	for _, row := range t.find("table", table).MustElements("tbody tr") {
		rows = append(rows, tidy(row.MustText()))
	}
	return rows
}

// download presses a button, and returns the name and the content of the file that it saves.
func (t *tab) download(button string) (name, content string) {
	t.tb.Helper()
	t.press(button)
	t.until(func() string {
		files := testkit.Must(os.ReadDir(t.downloads))
		if len(files) != 1 || strings.HasSuffix(files[0].Name(), ".crdownload") || strings.HasPrefix(files[0].Name(), ".") {
			return fmt.Sprintf("%s did not save one file, but %v", button, files)
		}
		name = files[0].Name()
		return ""
	})
	path := filepath.Join(t.downloads, name)
	defer os.Remove(path)
	return name, string(testkit.Must(os.ReadFile(path)))
}

// pick presses a button, and chooses files in the dialog that it opens.
func (t *tab) pick(button string, paths ...string) {
	t.tb.Helper()
	choose := t.Timeout(patience).MustHandleFileDialog()
	t.press(button)
	choose(paths...)
	t.settle()
}

// drop lets go of files over the page.
func (t *tab) drop(paths ...string) {
	data := &proto.InputDragData{Items: []*proto.InputDragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, kind := range []proto.InputDispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		t.must(proto.InputDispatchDragEvent{Type: kind, X: 200, Y: 300, Data: data}.Call(t))
	}
	t.settle()
}

// prefer sets one of the user's preferences, and keeps the others.
func (t *tab) prefer(feature, value string) {
	t.preferences = slices.DeleteFunc(t.preferences, func(p *proto.EmulationMediaFeature) bool { return p.Name == feature })
	t.preferences = append(t.preferences, &proto.EmulationMediaFeature{Name: feature, Value: value})
	t.must(proto.EmulationSetEmulatedMedia{Features: t.preferences}.Call(t))
}
