package frame

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/link"
)

// ownToolsID is the id of a scenario that a scan has made of the user's own tools.
const ownToolsID = "your-servers"

// privateMark ends an address that leaves such a scenario out.
const privateMark = "&private"

// isPrivate reports whether the scenario must stay out of the address, which the browser
// keeps in its history. One that came in a link has been there already.
func (p *Page) isPrivate() bool {
	return p.State.Scenario.ID == ownToolsID && link.Key(p.State.Scenario) != p.cameInLink
}

// parse is [link.Parse], but says so if the address left out a scenario that has gone since.
func (p *Page) parse(fragment string) (link.State, []string) {
	fragment, wasPrivate := strings.CutSuffix(fragment, privateMark)
	s, problems := link.Parse(fragment, p.scenarios)
	if strings.Contains(fragment, "&data=") {
		p.cameInLink = link.Key(s.Scenario)
	}
	if !wasPrivate || s.Scenario.ID == ownToolsID {
		return s, problems
	}
	home := p.Home
	home.View, home.Lesson, home.Screen = s.View, s.Lesson, s.Screen
	return home, []string{"Your tools are not kept after a reload, or after you remove them. To see them again, add your files under Your servers and press Simulate."}
}
