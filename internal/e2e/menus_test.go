package e2e

import "testing"

func TestShareTakesTheMenusPlaceOnAPhone(t *testing.T) {
	p := visit(t, phone, "")
	p.share()
	p.expect(`["menu", "share"].map((id) => document.getElementById(id).checkVisibility({visibilityProperty: true}))`, "false,true")
}

// openMenu unfolds the banner's links and buttons, which a phone keeps under one.
func (t *tab) openMenu() {
	t.tb.Helper()
	if t.js(`document.getElementById("menu").checkVisibility() || innerWidth > 800`) == "false" {
		t.press("Menu")
	}
}

func (t *tab) share() {
	t.tb.Helper()
	t.openMenu()
	t.press("Share")
}

// shareMore opens the folded part of the Share menu too.
func (t *tab) shareMore() {
	t.tb.Helper()
	t.share()
	if t.js(`document.querySelector("#share details").open`) == "false" {
		t.click("DisclosureTriangle", "Sign your files")
	}
}

func (t *tab) copyLink() {
	t.tb.Helper()
	t.share()
	t.press("Copy link")
}

// teach follows a link of the Teach menu.
func (t *tab) teach(link string) {
	t.tb.Helper()
	t.openMenu()
	t.press("Teach")
	t.follow(link)
}
