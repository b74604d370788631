package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// tour brings up every view, and every kind of panel in each, and calls look on them all.
func tour(p *tab, look func(what string)) {
	look("the lab")
	p.goTo("#policy=prefix+pin&label=server-info&set.spoofed-name=on&at.rug-pull=1&call=3&colour=red")
	p.press("More set-up")
	look("the set-up")
	p.press("Close")
	if p.device.touch {
		p.press("Tools the model sees")
		p.press("Trace")
	}
	p.press("bookstore-refunds__open_case")
	p.press("wrong : result of call 3")
	p.press("JSON-RPC messages")
	look("the lab, with a notice and rows open")
	p.goTo("#policy=prefix+pin&at.rug-pull=0&step=17")
	p.press("Review this tool")
	p.press("Approve this tool")
	p.choose("Tool", "open_case")
	p.click("radio", "Reword")
	look("a move, and the rule of steering")
	p.press("Close")
	p.goTo("#step=8")
	look("an overwrite")
	p.goTo("#host=codex&model=descriptions&call=7")
	p.press("What the model is handed")
	look("a real host, scores, and what the model is handed")
	p.goTo("#view=edit")
	p.press("Text")
	p.retype(sourceName, kitchen+"[")
	p.sees("Go to line")
	look("the editor, with a fault")
	p.shareMore()
	look("the Share menu")
	p.keys(input.Escape, input.Escape)

	p.goTo("#view=lessons&lesson=1")
	p.press("host")
	look("a set-up and a definition")
	p.press("Close")
	p.follow("Continue")
	look("a prediction")
	p.click("radio", "The store refunds…")
	p.press("Check my prediction")
	for _, screen := range [][2]string{{"a watched run", "The help desk hid…"}, {"an explanation", "Have the host…"}} {
		look(screen[0])
		p.follow("Continue")
		p.click("radio", screen[1])
		p.press("Check my answer")
	}
	look("the end of a lesson")
	p.goTo("#view=lessons&lesson=7&screen=2")
	p.click("radio", "reject…")
	p.press("Test my set-up")
	look("the challenge")
	p.goTo("#view=lessons")
	look("the lessons")

	p.goTo("#view=hosts")
	look("the real hosts")
	p.follow("Claude Code")
	p.click("DisclosureTriangle", "Its rules, and how we know them")
	look("a host's card")
	p.goTo("#view=hosts&host=own")
	look("the card for one's own host")
	p.pick("Open a probe’s report", probeReport("probe-v1.json"), probeReport("probe-v1-scenario.json"))
	p.sees("Your probe’s 2 reports")
	look("a probe's reports")

	p.goTo("#view=compare")
	p.click("DisclosureTriangle", "Other inputs of run B")
	look("compare")
	p.goTo("#view=present&call=3")
	look("the presenter view")
	p.keys('m', '?')
	look("its keys")
	p.goTo("#view=guide")
	look("the guide")
	p.goTo("#view=check")
	run := cli(p.tb, "run", "--format", "json")
	dir := p.tb.TempDir()
	edited := strings.Replace(run, `"wrong"`, `"correct"`, 1)
	p.pick("Choose files", writeFile(dir, "a.json", run), writeFile(dir, "b.json", edited), writeFile(dir, "c.json", "?"))
	p.sees("2 students", "1 file cannot be read")
	look("marking")
}

func TestSlowNoViewBreaksWCAGOrScrollsSideways(t *testing.T) { auditTour(t, tour) }

func TestSlowThePictureTheSentenceAndTheButtonsAreInViewTogether(t *testing.T) {
	for _, tt := range []struct {
		device   device
		fragment string
	}{{laptop, "#"}, {device{390, 664, true}, "#"}, {device{360, 640, true}, "#"}, {laptop, "#view=present&"}} {
		p := visit(t, tt.device, tt.fragment+"policy=prefix&label=server-info&set.spoofed-name=on&step=1")
		parts := []*rod.Element{p.find("image", "Picture…"), p.MustElement("#sentence"), p.find("button", "Next step")}
		p.find("button", "Start trace").MustEval("() => this.click()") // where it is, with no scrolling to it
		p.settle()
		for step := 1; step <= 31; step++ {
			for _, part := range parts {
				seen := part.MustEval(`() => {
					const box = this.getBoundingClientRect();
					return [box.top + 2, box.bottom - 2].every((y) => this.contains(document.elementFromPoint(box.x + box.width / 2, y)));
				}`)
				if !seen.Bool() {
					t.Fatalf("%v, step %d: %s is not wholly in view", tt, step, part)
				}
			}
			p.keys(input.ArrowRight)
		}
		testkit.Equal(t, "the last step", p.MustElement(".timeline input").MustProperty("value").String(), "31")
		if box := parts[2].MustShape().Box(); tt.device.touch && min(box.Width, box.Height) < 44 {
			t.Errorf("Next step is %v", box)
		}
	}
}

func TestByKeyboardAloneEachSentenceIsAnnounced(t *testing.T) {
	p := visit(t, laptop, "")
	tabTo := func(name string) {
		for range 60 {
			p.keys(input.Tab)
			if p.js("document.activeElement.ariaLabel ?? document.activeElement.value") == name {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", name)
	}
	// A live region speaks only if it stays in the document while its text changes.
	live := p.MustElement("#sentence[role=status]")
	tabTo("last-wins")
	p.keys(input.ArrowDown)
	p.isAt("#policy=first-wins")
	tabTo("Start trace")
	p.keys(input.Enter)
	tabTo("Next step")
	p.keys(input.Space, input.Space)
	p.isAt("#policy=first-wins&step=3")
	testkit.Equal(t, "announced", live.MustEval("() => this.isConnected && this.innerText").Str(),
		"The host sends tools/list to the refunds server, which offers issue_refund and refund_status.")
}

func TestThemesMotionAndPrint(t *testing.T) {
	const background, light, dark = "getComputedStyle(document.documentElement).backgroundColor", "rgb(255, 255, 255)", "rgb(19, 21, 25)"
	p := visit(t, laptop, "")
	p.prefer("prefers-color-scheme", "light")
	p.expect(background, light)
	p.choose("Theme", "Dark")
	p.load(served())
	p.expect(background, dark)

	p.prefer("prefers-reduced-motion", "reduce")
	p.press("3. Refund Geetha")
	const anythingMoves = `[...document.querySelectorAll("*")].some((e) =>
		getComputedStyle(e, "::before").transitionDuration !== "0s" || getComputedStyle(e).animationName !== "none")`
	p.expect(anythingMoves, "false")
	p.press("Show all")

	p.must(proto.EmulationSetEmulatedMedia{Media: "print"}.Call(p))
	p.expect(background, "rgb(255, 255, 255)")
	p.sees("Policy: last-wins", "₹1,949", "The session ends")
	p.lacks("Next step")
	p.expect(`[...document.querySelectorAll(".trace")].every((e) => e.scrollHeight <= e.clientHeight)`, "true")
}
