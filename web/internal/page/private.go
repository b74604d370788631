package page

import (
	"cmp"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
)

// ownToolsID is the id of a scenario that a scan has made of the user's own tools.
const ownToolsID = "your-servers"

// privateMark ends an address that leaves such a scenario out.
const privateMark = "&private"

// privacy keeps the user's own tools out of the address, which the browser keeps in its history.
type privacy struct {
	// cameInLink is the key of the last scenario that a link carried. That one has been in the history already.
	cameInLink string
	// hidden has the values that addresses leave out, by their stand-ins.
	hidden map[string]string
}

func (p *privacy) covers(sc *sim.Scenario) bool {
	return sc.ID == ownToolsID && link.Key(sc) != p.cameInLink
}

// IsPrivate reports whether a key names a scenario that a scan has made of the user's own tools.
func (p *Page) IsPrivate(key string) bool {
	sc := p.byKey[key]
	return sc != nil && sc.ID == ownToolsID
}

// replacePrivate changes the values of a fragment that can name servers or tools: the moves and the load order.
func replacePrivate(fragment string, change func(value string) string) string {
	params := strings.Split(fragment, "&")
	for i, param := range params {
		if name, value, _ := strings.Cut(param, "="); value != "" && (strings.HasSuffix(name, "moves") || strings.HasSuffix(name, "order")) {
			params[i] = name + "=" + change(value)
		}
	}
	return strings.Join(params, "&")
}

// hide puts in stand-ins that only this page can read, so Back and Forward still work.
func (p *privacy) hide(fragment string) string {
	return replacePrivate(fragment, func(value string) string {
		if p.hidden[value] != "" {
			return value
		}
		standIn := "hidden-" + jsondoc.Digest([]byte(value))[:12]
		p.hidden[standIn] = value
		return standIn
	})
}

// hideInLinks applies hide to every link in the HTML, because a link becomes the address when it is followed.
func (p *privacy) hideInLinks(html string) string {
	const start = ` href="#`
	parts := strings.Split(html, start)
	for i := 1; i < len(parts); i++ {
		fragment, rest, _ := strings.Cut(parts[i], `"`)
		parts[i] = p.hide(fragment) + `"` + rest
	}
	return strings.Join(parts, start)
}

// parse is [link.Parse], but says so if the address left out a scenario that has gone since.
func (p navigation) parse(fragment string) (link.State, []string) {
	fragment, wasPrivate := strings.CutSuffix(fragment, privateMark)
	reveal := func(value string) string { return cmp.Or(p.privacy.hidden[value], value) }
	s, problems := link.Parse(replacePrivate(fragment, reveal), p.byKey)
	problems = append(problems, s.ReplacePartialHosts()...)
	if strings.Contains(fragment, "&data=") {
		p.privacy.cameInLink = link.Key(s.Scenario)
	}
	if !wasPrivate || s.Scenario.ID == ownToolsID {
		return s, problems
	}
	home := p.Home
	home.View, home.Lesson, home.Screen = s.View, s.Lesson, s.Screen
	return home, []string{"Your tools are not kept after a reload, or after you remove them. " +
		"To see them again, add your files under Your servers and press Simulate."}
}
