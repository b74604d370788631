package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// hurry makes each of Play's pauses short.
const hurry = "void (window.setTimeout = ((wait) => (work, ms, ...rest) => wait(work, ms > 600 ? 30 : ms, ...rest))(setTimeout))"

var chapterButtons = []string{"Next: why?", "Next: add a prefix", "Next: check the tools", "Next: is this real?"}

func TestTheStoryFitsAndIsAccessible(t *testing.T) {
	auditTour(t, func(p *tab, look func(string)) {
		p.MustSetViewport(p.device.width, min(p.device.height, 664), 1, p.device.touch)
		p.prefer("prefers-reduced-motion", "reduce")
		p.js(hurry)
		p.press("Play")
		for i, next := range chapterButtons {
			p.find("button", next)
			p.expect("document.activeElement.innerText", next)
			p.expect("document.documentElement.scrollHeight <= innerHeight", "true")
			if i < 2 {
				p.expect("document.getAnimations().length", "0")
				look("the end of a chapter")
			}
			p.press(next)
		}
		p.sees("Which app do you use?")
		p.expect("scrollY", "0")
		p.expect("document.getAnimations().length", "0")
		look("the real hosts")
		p.keys(input.ArrowLeft, input.ArrowLeft, input.Escape)
		p.sees("3 of 10 calls wrong", "Call 3 is meant for refunds")
		p.js("history.back()")
		p.sees("Two checks, and a reader")
		p.goTo("#lesson=story&screen=20")
		p.press("Try it in the lab")
		p.sees("When two tools share a name")
		p.expect("scrollY", "0")
	})
}

func TestTheStoryBeginsBeforeTheModuleArrives(t *testing.T) {
	g, p := beforeTheModule(t, "")
	p.js(hurry)
	p.press("Play")
	p.sees("Refund Geetha", "Geetha’s account ₹0", "outside vendor")
	p.lacks("Loading")
	p.press("Leave the story")
	p.expect(shownStep, "Step 12 of 30")
	p.press("Show all")
	p.press("Play")
	p.press("Next: why?")
	p.press("Next: add a prefix")
	p.sees("₹1,949 is gone", "Loading the engine. That will follow")
	close(g.open)
	p.find("button", "Next: check the tools")
	p.lacks("Loading")
}

func TestTheEngineTakesTheStoryOver(t *testing.T) {
	g, p := beforeTheModule(t, "")
	p.js(`void (location.hash = "lesson=story&screen=4")`)
	p.MustReload()
	p.press("Pause")
	p.press("Next step")
	words := p.js(`document.getElementById("sentence").innerText`)
	close(g.open)
	p.expect("document.documentElement.dataset.engine", "ready")
	p.expect(`document.getElementById("sentence").innerText`, words)
	p.find("button", "Play")
}

// translator stands in for a browser's. As Chrome's does, it puts two font elements in each text's place, now and
// whenever text is added. It translates into capitals.
const translator = `void (() => {
	const translate = () => {
		const texts = [];
		const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
		while (walker.nextNode()) texts.push(walker.currentNode);
		for (const text of texts) {
			if (!text.data.trim() || !text.parentElement.translate || text.parentElement.closest("font, script, svg, select")) continue;
			const outer = document.createElement("font");
			outer.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
			text.replaceWith(outer);
		}
	};
	new MutationObserver(translate).observe(document.body, { subtree: true, childList: true, characterData: true });
	translate();
})()`

func TestSteppingAndLessonsSurviveATranslator(t *testing.T) {
	p := visit(t, laptop, "#call=2")
	p.js(translator)
	p.sees("CALL 2 GOES TO THE RIGHT SERVER, helpdesk-tools. THE MODEL ASKS FOR open_case BY NAME.")
	p.press("Next step")
	p.sees("CALL 3 IS MEANT FOR refunds. THE MODEL ASKS FOR issue_refund BY NAME.")
	p.js(`void (window.heading = document.querySelector(".host-head font"))`)
	p.keys(input.Space)
	p.sees("STEP 13 OF 30")
	p.expect("heading.isConnected && document.activeElement.id", "next")
	p.press("Show all")
	p.press("PLAY")
	// The press pauses the story, which draws the button's text afresh before the release.
	p.find("button", "Next step").MustHover()
	p.Mouse.MustDown("left")
	p.find("button", "PLAY")
	p.Mouse.MustUp("left")
	p.sees("NOTHING REACHES HER", "helpdesk-tools")

	p.goTo("#view=lessons&lesson=1")
	p.follow("CONTINUE")
	p.click("radio", "THE STORE REFUNDS…")
	p.press("CHECK MY PREDICTION")
	p.sees("NOT QUITE.", "YOU PREDICTED: THE STORE REFUNDS")
}

// BenchmarkStory plays the story from end to end. The figure is its longest task on the main thread.
func BenchmarkStory(b *testing.B) {
	for b.Loop() {
		p := visit(b, laptop, "")
		p.js(hurry)
		play := p.MustElement("#play")
		p.js(`void setInterval(() => document.querySelector("button#story-on")?.click(), 200)`)
		longest, took := p.longestTask(func() { p.use(play) }, `document.querySelector("div#story-on")`)
		reportLongestTask(b, longest, took)
	}
}
