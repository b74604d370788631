package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// withScript opens a page that has one of the page's scripts and nothing else. What that exports is global.
func withScript(t *testing.T, name string) *tab {
	t.Helper()
	files := http.NewServeMux()
	files.Handle("/", http.FileServerFS(os.DirFS(root+"/web/assets/js")))
	files.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><link rel="icon" href="data:,"><body>`))
	})
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)
	p := newTab(t, laptop)
	p.MustNavigate(server.URL).MustWaitLoad()
	p.js(`import("./` + name + `").then((script) => void Object.assign(window, script))`)
	return p
}

// The clock and the history are stand-ins, so that minutes of use take no time.
func TestHistoryIsWrittenWithinSafarisLimit(t *testing.T) {
	p := withScript(t, "address.js")
	p.js(`(() => {
		let now = 0, timer, last;
		const writes = [];
		performance.now = () => now;
		window.setTimeout = (run, after, ...args) => void (timer = { at: now + after, run: () => run(...args) });
		window.clearTimeout = () => (timer = undefined);
		history.pushState = history.replaceState = (_, __, fragment) => { writes.push(now); last = fragment; };
		const wait = (milliseconds) => {
			for (const end = now + milliseconds; now < end; now += 10) if (timer?.at <= now) { const { run } = timer; timer = undefined; run(); }
		};
		// use changes the state 30 times a second for two minutes.
		window.use = (pushEvery, rest) => {
			wait(30000);
			for (let i = 1; i <= 4000; i++) { showAddress("#step=" + i, i % pushEvery === 0); wait(30); }
			wait(rest);
			return [last, writes.every((time, i) => i < 100 || time - writes[i - 100] > 30000)];
		};
	})()`)
	testkit.Equal(t, "a held key", p.js("use(Infinity, 1300)"), "#step=4000,true")
	testkit.Equal(t, "with changes of input", p.js("use(100, 30000)"), "#step=4000,true")
	testkit.Equal(t, "changes of input alone", p.js("use(1, 30000)"), "#step=4000,true")
}

func TestTwoTapsOnOneSpotAreTwoSingleTaps(t *testing.T) {
	p := newTab(t, phone)
	p.MustNavigate(`data:text/html,<meta name=viewport content="width=device-width"><button onclick="this.value += event.detail">Tap</button>`)
	for range 3 {
		p.press("Tap")
	}
	p.expect(`document.querySelector("button").value`, "111")
}

func TestMorph(t *testing.T) {
	p := withScript(t, "morph.js")
	// show morphs the body into some HTML, and start sets it outright.
	p.js(`void Object.assign(window, {
		parse: (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content,
		start: (html) => document.body.replaceChildren(parse(html)),
		show: (html) => morphInto(document.body, parse(html)),
		$: (selector) => document.querySelector(selector),
	})`)
	for what, c := range map[string]struct{ script, want string }{
		"an element that stays is the same element": {`
			start('<p class="a" title="t">old</p>'); const was = $("p");
			show('<p class="b">new</p>'); return [was === $("p"), was.outerHTML]`, `true,<p class="b">new</p>`},
		"focus and typed text outlive a move": {`
			start('<i id="a"></i><input id="b">'); $("#b").focus(); $("#b").value = "typed";
			show('<input id="b"><i id="a"></i>'); return [document.activeElement.id, $("#b").value]`, "b,typed"},
		"what follows a removed element does not move": {`
			start('<i id="a"></i><div id="b" style="height: 9px; overflow: auto"><p style="height: 99px"></p></div>'); $("#b").scrollTop = 20;
			show($("#b").outerHTML); return [$("#a"), $("#b").scrollTop]`, ",20"},
		"nor does it with spaces between": {`
			start('<b></b> <i id="a"></i> <div id="b" style="height: 9px; overflow: auto"><p style="height: 99px"></p></div>');
			$("#b").scrollTop = 20; show("<b></b> " + $("#b").outerHTML); return [$("#a"), $("#b").scrollTop]`, ",20"},
		"an open details stays open": {`
			start("<details>a</details>"); $("details").open = true;
			show("<details>b</details>"); return document.body.innerHTML`, `<details open="">b</details>`},
		"an id may change its tag": {`
			start('<a id="x">a</a>'); show('<button id="x">a</button>'); return document.body.innerHTML`, `<button id="x">a</button>`},
		"a stub keeps its region": {`
			start('<div id="r">kept</div>'); show('<div id="r" data-same></div>'); return document.body.innerHTML`, `<div id="r">kept</div>`},
		"a stub takes its region to a new parent": {`
			start('<main><div id="r">kept</div></main>'); show('<aside><div id="r" data-same></div></aside>');
			return document.body.innerHTML`, `<aside><div id="r">kept</div></aside>`},
		"any tree becomes any other": {`
			let seed = 1, ids;
			const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
			const tree = (depth) => Array.from({ length: random(5) }, () => {
				if (depth === 0 || random(4) === 0) return "text" + random(3);
				const tag = ["div", "span", "section"][random(3)], id = random(2) ? ids.splice(random(ids.length || 1), 1)[0] : "";
				return "<" + tag + (id ? " id=" + id : "") + (random(2) ? " class=c" + random(2) : "") + ">" + tree(depth - 1) + "</" + tag + ">";
			}).join("");
			start("");
			for (let i = 0; i < 2000; i++) {
				ids = [..."abcdefgh"];
				const html = tree(3), want = document.createElement("body");
				want.append(parse(html));
				show(html);
				if (!document.body.isEqualNode(want)) return document.body.innerHTML + " is not " + want.innerHTML;
			}
			return "equal"`, "equal"},
	} {
		testkit.Equal(t, what, p.js("(() => {"+c.script+"})()"), c.want)
	}
}
