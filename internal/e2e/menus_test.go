package e2e

// share presses a button of the Share menu.
func (t *tab) share(button string) {
	t.tb.Helper()
	t.press("Share")
	t.press(button)
}

// teach follows a link of the Teach menu.
func (t *tab) teach(link string) {
	t.tb.Helper()
	t.press("Teach")
	t.follow(link)
}
