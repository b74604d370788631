package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/input"
)

func TestThePresentersKeys(t *testing.T) {
	p := visit(t, laptop, "")
	p.teach("Present")
	p.sees("Step 1 of 30")
	p.keys(input.PageDown, input.ArrowRight, input.ArrowDown, input.PageUp)
	p.sees("Step 3 of 30")

	p.keys('w')
	p.isAt("#view=present&call=3")
	p.press("prefix")
	p.keys(input.ArrowRight)
	p.isAt("#view=present&policy=prefix&call=4")
	p.keys('5', 'a', 'm')
	p.isAt("#view=present&policy=prefix+pin&allowlist=on&metrics=off&call=4")
	p.lacks("calls wrong")
	p.press("Reveal metrics")
	p.sees("0 of 10 calls wrong")

	p.keys('a', '1')
	p.press("Next wrong call")
	p.isAt("#view=present&call=6")

	p.keys('?')
	p.find("dialog", "Keys")
	p.click("checkbox", "Use letter and number keys")
	p.keys(input.Escape, '2', input.PageDown)
	p.isAt("#view=present&call=7")
	p.follow("Back to the lab")
	p.isAt("#call=7")
}

func TestPlayAndPause(t *testing.T) {
	p := visit(t, laptop, "#view=present")
	p.press("Play")
	p.find("button", "Pause")
	p.sees("Step 2 of 30")
	p.press("Pause")
	p.find("button", "Play")

	p.load(served() + "#view=present&call=10")
	p.keys(input.Space)
	p.sees("The session ends")
	p.find("button", "Play")
}

func TestKeysNeverStealFromATextField(t *testing.T) {
	p := visit(t, laptop, "#call=3")
	p.press("Share")
	name := p.find("textbox", "Your name")
	p.use(name)
	p.keys('a', '2', input.ArrowLeft, '?', input.Space)
	p.expect("document.activeElement.value", "a? 2")
	p.isAt("#call=3")
}
