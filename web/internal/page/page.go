// Package page is what the lab module's views share: the link, the run, the user's scenarios,
// the browser's storage, and the banner and footer around them.
package page

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/stage"
)

// A View is one of the page's screens. It has its own state, and adds its own
// actions, snapshot and stored keys to the [Page]. Only Name and Draw are needed.
type View struct {
	Draw func() templ.Component
	// Name is for the menu and the browser's tab. With Teach, which says in a few words what the view is for, it is in the Teach menu too.
	Name, Teach string
	// Enter mends the state after a link has led here.
	Enter func()
	// Moment gives the run on show, if that is not the lab's.
	Moment func() (stage.Moment, bool)
	// Reel gives what Play goes through. If it is nil, or gives nil, that is the steps of the run.
	Reel func() Reel
	// Set changes an input, for a view that does so in its own way.
	Set func(loop.Request)
	// Title names the browser's tab, if it is not the view's name.
	Title func() string
	// Share is what the view adds to the Share menu.
	Share func() templ.Component
	// Export saves what the view shows, in place of the lab's run.
	Export func()
	// LinkWarning says what Copy link leaves out just now, or is "".
	LinkWarning func() string
	// Import takes the files that [viewFor] gives to this view.
	Import func([]loop.File)
}

// A Page is one open page.
type Page struct {
	*loop.Core
	*Scenarios
	State link.State
	// Home is where the page opens and Reset leads: the default scenario, or an instructor's.
	Home      link.State
	Course    *lesson.Course
	Signature sim.Signature
	Player    Player
	// Start is what the script knew at the start: see startRequest in shell.js.
	Start map[string]string
	// Class is what an instructor has put into this page.
	Class classpage.Class
	// Student is who uses this browser, as far as they have said.
	Student Student
	// Trial is the draft that its author last tried as a student.
	Trial Trial
	// PrivateWork has the ids of the lessons and tasks whose drafts are not stored. Progress in them names the same tools.
	PrivateWork []string
	// Students is set in the edition that leaves the answers out.
	Students bool
	// Embedded is set in another site's iframe, where the page has only the lab's stage.
	Embedded bool
	// StorageFailed means that the browser did not keep what was last saved.
	StorageFailed bool

	views    map[link.View]View
	inOrder  []link.View
	theme    string
	storage  storage
	privacy  privacy
	borrowed borrowed

	// side is the run of the state played. It is kept so that stepping never simulates.
	played link.State
	side   stage.Side
}

// New opens a page that has no views yet, but for the slot of "Your servers".
func New(browser loop.Browser) *Page {
	core := loop.New(browser)
	p := &Page{
		Core: core, Scenarios: newScenarios(core), State: link.Home(), Home: link.Home(), Course: loop.Must(lesson.Load()),
		views: map[link.View]View{}, privacy: privacy{hidden: map[string]string{}},
	}
	p.Player.page = p
	p.On(navigation{p}.actions())
	p.On(stepper{p}.actions())
	p.On(p.Player.actions())
	p.On(sharing{p}.actions())
	p.On(loop.Actions{
		"stored":       navigation{p}.followOtherTab,
		"theme":        func(r loop.Request) { p.theme = r.Value; p.Save() },
		"store-failed": func(loop.Request) { p.StorageFailed = true },
		"import":       func(r loop.Request) { importFiles(p, r.Files) },
	})
	Store(p, "theme", &p.theme, nil) // the script reads it too, before the first paint
	Store(p, "student", &p.Student.storedID, p.loadedID)
	Store(p, "otherStudents", &p.Student.others, nil)
	p.Keep("signature", &p.Signature, nil)
	p.Keep("borrowed-signature", &p.borrowed, nil)
	p.Keep("hidden", &p.privacy.hidden, nil)
	addServersSlot(p)
	return p
}

// Add gives the page a view.
func (p *Page) Add(name link.View, v View) { p.views[name], p.inOrder = v, append(p.inOrder, name) }

func (p *Page) view() View { return p.views[p.State.View] }

// Handle answers a request in JSON with a [loop.Response.Text]. After an error the page is where it was.
func (p *Page) Handle(request string) string {
	before := p.State
	out := p.Answer(request, func() templ.Component {
		p.Player.follow()
		whole, s := p.Draw(), p.State
		p.Out.Fragment, p.Out.Title, p.Out.Theme = p.Address(), p.title()+" · toolmerge", p.theme
		turned := s.Screen != before.Screen && s.View != link.Lab // the story turns by itself, and must leave the focus alone
		p.Out.Arrived = p.Out.Arrived || s.View != before.View || s.Lesson != before.Lesson || s.Card != before.Card || turned
		return whole
	})
	if out.Error != "" {
		p.State = before
	} else if p.privacy.covers(p.State.Scenario) {
		out.HTML = p.privacy.hideInLinks(out.HTML)
	}
	return out.Text()
}

// Draw gives the whole page in its current state.
func (p *Page) Draw() templ.Component {
	if p.Embedded {
		return p.view().Draw()
	}
	return whole(p, p.view().Draw())
}

func (p *Page) title() string {
	var own string
	if title := p.view().Title; title != nil {
		own = title()
	}
	return cmp.Or(own, p.view().Name)
}
