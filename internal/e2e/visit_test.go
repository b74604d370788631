package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// A gate stands before toolmerge serve. It holds the module back until it is opened, and counts the module's bytes.
type gate struct {
	url   string
	open  chan struct{}
	bytes atomic.Int64
}

type countingWriter struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.bytes.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

func newGate(tb testing.TB) *gate {
	g := &gate{open: make(chan struct{})}
	proxy := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(served())))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".wasm") {
			select {
			case <-g.open:
			case <-tb.Context().Done():
			}
			w = countingWriter{w, &g.bytes}
		}
		proxy.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)
	g.url = server.URL + "/"
	return g
}

// watchLoading makes the next page note when it became ready, and what moved.
func (t *tab) watchLoading() {
	t.MustEvalOnNewDocument(`
		window.arrived = new Promise((resolve) => (window.arrive = resolve));
		new MutationObserver(() => {
			if (document.documentElement.dataset.engine === "ready") arrive(window.readyAt ??= performance.now());
		}).observe(document, { subtree: true, attributeFilter: ["data-engine"] });
		window.shifts = [];
		window.shiftWatch = new PerformanceObserver((list) => shifts.push(...list.getEntries()));
		shiftWatch.observe({ type: "layout-shift" });`)
}

const (
	paintedAt  = `performance.getEntriesByName("first-contentful-paint")[0]?.startTime`
	afterPaint = `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))`
	// shiftsSoFar takes the observer's waiting records too, so nothing depends on when it is called back.
	shiftsSoFar = afterPaint + `.then(() => (shifts.push(...shiftWatch.takeRecords()), shifts))`
)

func TestNothingMovesWhenTheModuleArrives(t *testing.T) {
	t.Parallel()
	for name, d := range map[string]device{"laptop": laptop, "phone": phone} {
		t.Run(name, func(t *testing.T) {
			g, p := newGate(t), newTab(t, d)
			p.prefer("prefers-reduced-motion", "no-preference")
			p.watchLoading()
			p.MustNavigate(g.url)
			p.sees("Loading the engine", "₹1,949 to the wrong server")
			p.expect(paintedAt+" > 0", "true")
			p.js(shiftsSoFar + ".then(() => shifts.length = 0)")

			close(g.open)
			p.expect("readyAt > 0", "true")
			moved := p.js(shiftsSoFar + `.then(() => shifts.flatMap((shift) => shift.sources)
				.map(({ node }) => node?.outerHTML?.slice(0, 80) ?? node?.nodeValue))`)
			testkit.Equal(t, "what moved", moved, "")

			p.js(`document.body.style.paddingTop = "90px"`)
			testkit.Equal(t, "a shift is noticed", p.js(shiftsSoFar+".then(() => shifts.length > 0)"), "true")
		})
	}
}

func TestClicksMadeBeforeTheModuleArrivesAreKept(t *testing.T) {
	g, p := newGate(t), newTab(t, laptop)
	p.MustNavigate(g.url)
	p.sees("Loading the engine")
	p.press("Start trace")
	p.click("radio", "reject…")
	close(g.open)
	p.isAt("#policy=reject&step=1")

	g, p = newGate(t), newTab(t, laptop)
	p.MustNavigate(g.url)
	p.sees("Loading the engine")
	p.follow("Compare")
	close(g.open)
	p.find("table", "Policies against threats")
}

// moduleBytes counts what crosses the network in two visits of one person.
func moduleBytes(tb testing.TB) (first, second int64) {
	g, p := newGate(tb), newTab(tb, laptop)
	close(g.open)
	p.load(g.url)
	first = g.bytes.Swap(0)
	p.load(g.url)
	p.MustReload().MustWaitLoad()
	p.expect("document.documentElement.dataset.engine", "ready")
	return first, g.bytes.Load()
}

func TestASecondVisitTransfersNoneOfTheModule(t *testing.T) {
	if first, second := moduleBytes(t); first < 1e6 || second != 0 {
		t.Errorf("%d bytes the first time, and %d the second", first, second)
	}
}

func BenchmarkSecondVisit(b *testing.B) {
	for b.Loop() {
		first, second := moduleBytes(b)
		compare(b, "KB", float64(second)/1000, float64(first)/1000)
	}
}

// BenchmarkFirstVisit opens the lab at 10 Mbit/s with an empty cache. The baseline is a fetch of the module alone.
func BenchmarkFirstVisit(b *testing.B) {
	for _, site := range []struct{ name, url string }{{"serve", served()}, {"static", hosted(b, nil)}} {
		b.Run(site.name, func(b *testing.B) {
			for b.Loop() {
				p := newTab(b, laptop)
				p.must(proto.NetworkEmulateNetworkConditions{DownloadThroughput: 10e6 / 8, UploadThroughput: -1}.Call(p))
				p.watchLoading()
				p.MustNavigate(site.url)
				result := p.MustEval(`async () => {
					await arrived;
					await ` + shiftsSoFar + `;
					const module = performance.getEntriesByType("resource").find(({ name }) => name.includes(".wasm"));
					const start = performance.now();
					await (await fetch(module.name, { cache: "no-store" })).arrayBuffer();
					return {
						bare: performance.now() - start, ready: readyAt, painted: ` + paintedAt + `, arrived: module.responseEnd,
						shift: shifts.filter(({ startTime }) => startTime >= module.responseEnd).reduce((sum, { value }) => sum + value, 0),
					};
				}`)
				compare(b, "ms", result.Get("ready").Num(), result.Get("bare").Num())
				b.ReportMetric(result.Get("painted").Num(), "painted-ms")
				b.ReportMetric(result.Get("arrived").Num(), "arrived-ms")
				b.ReportMetric(result.Get("shift").Num(), "layout-shift")
			}
		})
	}
}
