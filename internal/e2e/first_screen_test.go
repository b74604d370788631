package e2e

import (
	"strconv"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// wordsInView counts the words that the window shows.
const wordsInView = `(() => {
	let words = 0;
	for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
		const node = walker.currentNode, range = document.createRange();
		range.selectNode(node);
		const box = range.getBoundingClientRect();
		if (box.height && box.top < innerHeight && node.parentElement.checkVisibility()) words += node.data.split(/\s+/).filter(Boolean).length;
	}
	return words;
})()`

// inView waits until nothing of the element is outside the window or under something else.
func (t *tab) inView(selector string) {
	t.tb.Helper()
	t.expect(`(() => {
		const element = document.querySelector("`+selector+`"), box = element.getBoundingClientRect();
		return [box.top + 2, box.bottom - 2].every((y) => element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
	})()`, "true")
}

func TestTheFirstScreenIsQuiet(t *testing.T) {
	p := visit(t, laptop, "")
	if words := testkit.Must(strconv.Atoi(p.js(wordsInView))); words > 260 || words < 100 {
		t.Errorf("the first screen has %d words", words)
	}
	p.expect(`[...document.querySelectorAll(".primary")].map((button) => button.innerText)`, "Play")
	p.sees("owes three customers", "Watch where the ₹1,949 goes.")
	p.lacks("calls itself")
	p.press("More set-up")
	p.inView(".picture")
	p.inView("#whole-run")
}

func TestAPhonesFirstScreenHasFewControls(t *testing.T) {
	p := visit(t, device{390, 664, true}, "")
	p.expect(`[...document.querySelectorAll("a[href], button, input, select, summary")]
		.filter((control) => control.checkVisibility() && control.getBoundingClientRect().top < innerHeight).length <= 14`, "true")
	for _, part := range []string{"#play", ".segments", ".bar select", ".cards", "#intro a"} {
		p.inView(part)
	}
	p.lacks("Hidden tools")
	p.press("Tools the model sees")
	p.sees("Hidden tools")
	p.copyLink()
	p.expect(`document.querySelector(".notice").getBoundingClientRect().bottom <
		document.querySelector(".canvas").getBoundingClientRect().top`, "true")
}

func TestOnAPhoneRealHostsAreOneTapAway(t *testing.T) {
	p := visit(t, device{390, 664, true}, "")
	p.press("More set-up")
	p.choose("Real host", "Codex")
	p.isAt("#host=codex")
	p.press("Close")
	p.follow("Real hosts")
	p.find("heading", "We ran …")
}

func TestOnAPhoneALinkToACallOpensOnItsSentence(t *testing.T) {
	for _, fragment := range []string{"#call=3", "#policy=reject&call=3"} { // only the first is in the recording
		p := visit(t, device{390, 664, true}, fragment)
		p.inView(".picture")
		p.inView("#sentence")
	}
}

func TestOnItsSideAPhoneShowsThePictureAndTheSentence(t *testing.T) {
	p := visit(t, device{667, 331, true}, "#policy=reject")
	for _, width := range []int{667, 844} {
		p.MustSetViewport(width, 331, 1, true)
		p.press("Play")
		for _, part := range []string{".canvas", "#sentence", "#play"} {
			p.inView(part)
		}
		p.press("Pause")
	}
}

func TestOnAPhoneTheSetUpLeavesThePictureInView(t *testing.T) {
	p := visit(t, device{360, 640, true}, "")
	p.inView("h1")
	p.inView("#play")
	p.press("More set-up")
	p.inView(".picture")
	p.press("Spoofed prefix")
	p.press("Close")
	p.inView(".picture")
	p.inView("#sentence")
}

func TestAnyInputPausesPlay(t *testing.T) {
	p := visit(t, laptop, "#policy=reject")
	p.press("Play")
	p.expect(`document.getElementById("position").valueAsNumber > 1`, "true")
	p.press("Share")
	p.find("button", "Play")
	p.keys(input.Escape)
	p.press("Play")
	p.find("button", "Pause")
	p.Mouse.MustMoveTo(400, 200).MustScroll(0, 40)
	p.find("button", "Play")
}

func TestTheArrowKeysStepAfterAClickAndFocusIsNeverLost(t *testing.T) {
	p := visit(t, laptop, "#colour=red")
	p.press("Dismiss")
	p.expect("document.activeElement !== document.body", "true")
	p.click("radio", "reject")
	p.keys(input.ArrowRight, input.ArrowRight)
	p.isAt("#policy=reject&step=2")
	p.press("More set-up")
	p.keys(input.Escape)
	p.expect("document.activeElement.innerText", "More set-up")
}

func TestLongNamesKeepTheirEndsAndTheirServers(t *testing.T) {
	for _, d := range []device{laptop, phone} {
		p := visit(t, d, "#policy=prefix&style=mcp__label__tool&label=server-info&set.spoofed-name=on&step=23")
		p.sees("mcp__")
		p.expect(`[...document.querySelectorAll(".picture .fit > [data-whole]")].filter((piece) =>
			piece.getBoundingClientRect().right > piece.parentElement.getBoundingClientRect().right + 1).map((piece) => piece.innerText)`, "")
	}
}
