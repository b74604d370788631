package page

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// Story is the one lesson that a link opens in the lab itself.
const Story = "story"

// navigation has the actions that go to another link or set-up.
type navigation struct{ *Page }

func (p navigation) actions() loop.Actions {
	return loop.Actions{
		"start":     p.start,
		"restore":   p.restore,
		"navigate":  func(r loop.Request) { p.Open(r.Value) },
		"open-link": p.openPasted,
		"set":       p.set,
		"scenario":  p.chooseScenario,
		"reset":     p.reset,
	}
}

func (p navigation) start(r loop.Request) {
	p.Start, p.Embedded = r.Fields, r.Fields["embed"] != ""
	p.OpenClassPage(r.Fields["handout"])
	p.load(r.Fields["saved"])
	if link.NamesASetup(r.Value) {
		p.Open(r.Value)
	} else {
		p.Open(r.Value + "&scenario=" + link.Key(p.Home.Scenario))
	}
}

// restore follows the start of an engine that takes another's place. The request's name says why.
func (p navigation) restore(r loop.Request) {
	p.Restore(r)
	p.Open(r.Value)
	p.Warn(r.Name)
}

// Open goes to a fragment, and mends whatever in it does not fit its view or its run.
func (p *Page) Open(fragment string) {
	nav := navigation{p}
	var problems []string
	p.State, problems = nav.parse(fragment)
	p.Notices, p.Player.Playing = nil, false
	for _, problem := range problems {
		p.Warn(problem)
	}
	nav.keepToEdition()
	s := &p.State
	if p.Embedded {
		*s = link.State{View: link.Lab, Scenario: s.Scenario, Inputs: s.Inputs, At: s.At}
	}
	s.Scenario = p.Adopt(s.Scenario)
	if s.View == link.Lab && s.Lesson != "" && s.Lesson != Story {
		s.View = link.Lessons
	}
	if s.View != link.Lessons && s.View != link.Present && s.View != link.Lab {
		s.Lesson, s.Screen = "", 0
	}
	nav.askForID(fragment)
	nav.openTask(fragment)
	nav.enter()
}

func (p navigation) enter() {
	if enter := p.view().Enter; enter != nil {
		enter()
	}
	if _, err := p.State.At.In(p.Moment().Run); err != nil {
		p.Warn("The link's " + err.Error() + ". " + link.WholeRunShown)
		p.State.At = link.Position{}
	}
}

// openPasted takes a link from any copy of the page, since only its fragment matters.
func (p navigation) openPasted(r loop.Request) {
	pasted := strings.Trim(r.Fields["link"], " \t<>\"'")
	address, fragment, found := strings.Cut(pasted, "#")
	switch {
	case found, strings.Contains(address, "://"): // a link to the defaults has no fragment
	case strings.Contains(address, "="):
		fragment = address
	default:
		p.Tell(ui.Bad, "That is not a toolmerge link. Paste a whole address, or the part from its # on.")
		return
	}
	p.Open(fragment)
	if len(p.Notices) == 0 && fragment == "" {
		p.Warn("That link carries no set-up after a #, so it opens the defaults.")
	}
	p.Out.Push, p.Out.Arrived = true, true
}

// set changes one input, and keeps the learner's place in the trace.
func (p navigation) set(r loop.Request) {
	if t := p.Task(); t != nil && t.WhyLocked(r.Name) != "" {
		p.Tell(ui.Warn, t.WhyLocked(r.Name))
	} else if own := p.view().Set; own != nil {
		own(r)
	} else {
		was := p.Moment()
		if p.Set(p.State, r) {
			p.OnlyLooks() // the address holds the inputs
			p.carry(was)
			p.Out.Push = p.Out.Push && p.State.View != link.Present // so that one Back returns to the lesson that was being shown
		}
	}
}

// Replay goes to other inputs of the same scenario, and keeps the learner's place in the trace.
func (p *Page) Replay(next link.State) {
	was := p.Moment()
	p.GoTo(next)
	p.carry(was)
}

func (p *Page) carry(was stage.Moment) { p.Seek(link.Carry(was.Run, was.Step, p.Side().Run)) }

// Set goes to a state with the request's input changed, or says why it cannot.
func (p *Page) Set(next link.State, r loop.Request) (ok bool) {
	if err := next.Set(sim.Setting{Name: r.Name, Value: r.Value}); err != nil {
		p.Tell(ui.Bad, err.Error())
		return false
	}
	if prefix, isPolicy := strings.CutSuffix(r.Name, "policy"); isPolicy && (prefix == "" || prefix == link.OtherPrefix) {
		loop.Check(next.Set(sim.Setting{Name: prefix + "host", Value: sim.Choices("host")[0]})) // a real host would override it
	}
	p.GoTo(next)
	return true
}

// GoTo changes the state, as a new entry in the browser's history.
func (p *Page) GoTo(next link.State) {
	p.Out.Push = p.State.Fragment() != next.Fragment() // present state first: link caches the last set-up that it wrote
	p.State, p.Notices = next, nil
}

func (p navigation) chooseScenario(r loop.Request) {
	next, _ := link.Parse("scenario="+r.Value, p.byKey)
	p.GoTo(next)
}

func (p navigation) reset(loop.Request) {
	home := p.Home
	home.View = p.State.View
	if t := p.Task(); t != nil {
		home = p.State
		home.Inputs, home.At = t.Start, link.Position{}
	}
	p.GoTo(home)
	p.Opened = ui.Opened{}
	p.borrowed.giveBack(&p.Signature)
}
