package e2e

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// The i-th act of a walk through the trace, of a round of the policies, and of a move that is dragged along the timeline.
const (
	nextStep   = `document.querySelector(i % 30 ? "#next" : "#start").click()`
	nextPolicy = `document.querySelectorAll("[name=policy]")[(i + 1) % 6].click()`
	nextMove   = `Object.assign(document.querySelector(".handle"), { value: i % 2 ? 14 : 25 })
		.dispatchEvent(new Event("change", { bubbles: true }))`
	// Going to the step that is on show changes nothing, so its time is what the machine takes for any answer at all.
	sameStep = `document.querySelector("#start").click()`
	// A large run has thousands of steps, and the first 200 are all of one kind.
	farStep = `i % 5 ? document.querySelector("#next").click() :
		Object.assign(document.querySelector("#position"), { value: 1 + i * document.querySelector("#position").max / 200 })
			.dispatchEvent(new Event("input", { bubbles: true }))`
)

func openLab(p *tab) { p.load(served()) }

func openMoves(p *tab) {
	p.load(served() + "#moves=" + url.QueryEscape(`[{"kind":"rename","server":"helpdesk-tools","tool":"case_status","to":"get_order"}]`))
	p.js(`document.getElementById("open-moves").click()`)
	p.settle()
}

func openLargeRun(p *tab) {
	p.load(served())
	p.drop(writeFile(p.tb.TempDir(), "large.json", testkit.WideScenario(50, 1000, 1000)))
	p.sees("of 1000 calls wrong")
	p.settle()
}

// BenchmarkDraw times a newly opened lab from an act until its answer is drawn and laid out, twenty times a second.
// Chromium's throttle does not slow a worker, so the worker's time is multiplied instead.
func BenchmarkDraw(b *testing.B) {
	const frame = 1000.0 / 60
	for _, tt := range []struct {
		name, act string
		open      func(*tab)
		device    device
		slowdown  float64
	}{
		{"step", nextStep, openLab, laptop, 1},
		{"input", nextPolicy, openLab, laptop, 1},
		{"move", nextMove, openMoves, laptop, 1},
		{"input-tall-window", nextPolicy, openLab, device{width: 1280, height: 1440}, 1},
		{"step-large-run", farStep, openLargeRun, laptop, 1},
		{"nothing-slow-cpu", sameStep, openLab, laptop, 4},
		{"step-slow-cpu", nextStep, openLab, laptop, 4},
		{"input-slow-cpu", nextPolicy, openLab, laptop, 4},
		{"move-slow-cpu", nextMove, openMoves, laptop, 4},
	} {
		b.Run(tt.name, func(b *testing.B) {
			p := newTab(b, tt.device)
			p.prefer("prefers-reduced-motion", "no-preference")
			p.MustEvalOnNewDocument(watchWorkers)
			tt.open(p)
			p.evaluateIn(p.worker(), timeTheWorker)
			p.must(proto.EmulationSetCPUThrottlingRate{Rate: tt.slowdown}.Call(p))
			for b.Loop() {
				result := p.MustEval(`async (slowdown) => {
					const whole = [], engine = [];
					for (let i = 0; i < 200; i++) {
						await new Promise((resolve) => setTimeout(resolve, 50));
						const start = performance.now();
						const { worked, response } = await answer(() => `+tt.act+`);
						document.body.offsetHeight;
						whole.push(performance.now() - start + worked * (slowdown - 1));
						engine.push(worked * slowdown);
						if (!response.html) throw new Error(response.error);
					}
					for (const times of [whole, engine]) times.sort((a, b) => a - b);
					return { high: whole[189], median: whole[99], engine: engine[99] };
				}`, tt.slowdown)
				compare(b, "ms", result.Get("high").Num(), frame)
				b.ReportMetric(result.Get("median").Num(), "median-ms")
				b.ReportMetric(result.Get("engine").Num(), "engine-median-ms")
			}
		})
	}
}

// longestTask does an act, and watches the main thread until finished, an expression, is true and the page is at rest.
// The browser reports only tasks over 50 ms, and no task can be longer than the longest wait for a timer that is always due.
func (t *tab) longestTask(act func(), finished string) (longest, took float64) {
	t.js(`void (window.watched = (async () => {
		const page = document.documentElement;
		let start, end, longest = 0, showedProgress = false;
		const reported = [50];
		new PerformanceObserver((tasks) => reported.push(...tasks.getEntries().map(({ duration }) => duration))).observe({ type: "longtask" });
		for (const type of ["click", "drop"]) addEventListener(type, () => (start ??= performance.now()), true);
		new MutationObserver(() => {
			showedProgress ||= !!document.querySelector("#engine:has(progress[value]) button:not([hidden])");
			if (start && !page.hasAttribute("data-busy") && (` + finished + `)) end ??= performance.now();
		}).observe(page, { subtree: true, childList: true, characterData: true, attributes: true });
		for (let last = performance.now(), after = 0; after < 10; after += !!end) {
			await new Promise((resolve) => setTimeout(resolve, 4));
			if (start) longest = Math.max(longest, performance.now() - Math.max(last, start));
			last = performance.now();
		}
		return { longest: Math.min(longest, Math.max(...reported)), took: end - start, showedProgress };
	})())`)
	t.hurried = true // asking whether it is at rest would take the page's time
	act()
	result := t.Timeout(3 * time.Minute).MustEval("() => watched")
	return result.Get("longest").Num(), result.Get("took").Num()
}

func reportLongestTask(b *testing.B, longest, took float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(longest, "longest-task-ms")
	b.ReportMetric(took/1000, "s")
}

func BenchmarkPlay(b *testing.B) {
	for b.Loop() {
		p := newTab(b, laptop)
		p.prefer("prefers-reduced-motion", "no-preference")
		openLab(p)
		p.press("Start trace") // from the whole run, Play would tell the story
		play := p.MustElement("#play")
		const ended = `!document.querySelector("[data-playing]") && document.querySelector(".counter").textContent === "Step 30 of 30"`
		longest, took := p.longestTask(func() { p.use(play) }, ended)
		reportLongestTask(b, longest, took)
	}
}

// BenchmarkLargeFile runs from the drop of a file until it is on the page. It fails if that takes long with no progress and Cancel.
func BenchmarkLargeFile(b *testing.B) {
	for _, tt := range []struct {
		name, fragment, finished string
		file                     func() []byte
	}{
		{"spec", "#view=openapi", `document.getElementById("operations-heading")`, testkit.LargeSpec},
		{"scenario", "", `document.querySelector(".metrics").textContent.includes("of 10000")`, func() []byte {
			return testkit.BusyScenario(limit.Servers, limit.Tools, limit.Calls, limit.Named)
		}},
	} {
		b.Run(tt.name, func(b *testing.B) {
			file := tt.file()
			path := writeFile(b.TempDir(), tt.name+".json", file)
			for b.Loop() {
				p := visit(b, laptop, tt.fragment)
				longest, took := p.longestTask(func() { p.drop(path) }, tt.finished)
				if took > 1500 && p.js("(await watched).showedProgress") != "true" {
					b.Errorf("it took %.0f ms, with no progress or no Cancel", took)
				}
				b.ReportMetric(float64(len(file))/1e6, "MB")
				reportLongestTask(b, longest, took)
			}
		})
	}
}

// BenchmarkPageMemory compares the memory of the page and its worker after 5,000 steps and changes of input with that after half as many.
func BenchmarkPageMemory(b *testing.B) {
	for b.Loop() {
		p := newTab(b, laptop)
		p.MustEvalOnNewDocument(watchWorkers)
		openLab(p)
		worker := p.worker()
		use := func(acts int) (megabytes, nodes float64) {
			p.MustEval(fmt.Sprintf(`async () => {
				for (let n = 0; n < %d; n++) {
					const i = n >> 1;
					await answer(() => (n %% 2 ? %s : %s));
				}
			}`, acts, nextStep, nextPolicy))
			p.settle()
			bytes := p.heapBytes(p.Page) + p.heapBytes(worker) + p.moduleMemory(worker)
			dom, err := proto.MemoryGetDOMCounters{}.Call(p)
			p.must(err)
			return bytes / 1e6, float64(dom.Nodes)
		}
		halfway, nodesHalfway := use(2500)
		end, nodes := use(2500)
		compare(b, "MB", end, halfway)
		b.ReportMetric(nodes, "nodes")
		b.ReportMetric(nodesHalfway, "baseline-nodes")
	}
}
