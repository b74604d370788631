package e2e

func (t *tab) copyLink() {
	t.tb.Helper()
	t.press("Share")
	t.press("Copy link")
}

// teach follows a link of the Teach menu.
func (t *tab) teach(link string) {
	t.tb.Helper()
	t.press("Teach")
	t.follow(link)
}
