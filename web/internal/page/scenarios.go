package page

import (
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// Scenarios are those that the page has from files and links.
type Scenarios struct {
	// Drafted has the keys of those that the user has written or opened.
	Drafted []string

	browser loop.Browser
	byKey   map[string]*sim.Scenario
	// held has the id under which the script holds each one's text, for the engine that takes over after a crash.
	held     map[string]string
	lastRead loop.Memo[readScenario]
	lastPack loop.Memo[string]
}

type readScenario struct {
	scenario *sim.Scenario
	fault    error
}

func newScenarios(c *loop.Core) *Scenarios {
	s := &Scenarios{browser: c.Browser, byKey: map[string]*sim.Scenario{}, held: map[string]string{}}
	c.Keep("scenarios", &s.held, s.readHeld)
	return s
}

// Scenario finds the one that has a [link.Key].
func (s *Scenarios) Scenario(key string) (*sim.Scenario, error) { return link.Scenario(key, s.byKey) }

// Adopt makes a scenario known to links, and returns the one copy of it that the page keeps.
func (s *Scenarios) Adopt(sc *sim.Scenario) *sim.Scenario {
	if sc.Student != "" { // a link names a variant by its base and the student
		s.Adopt(sc.Base())
		return sc
	}
	key := link.Key(sc)
	if known, err := s.Scenario(key); err == nil && known.SHA256 == sc.SHA256 {
		return known
	}
	s.byKey[key], s.held[key] = sc, s.browser.Hold(sc.JSON())
	return sc
}

// ReadScenario is [sim.ParseScenario], but does not read the same text twice in a row. A large one takes seconds.
func (s *Scenarios) ReadScenario(file string) (*sim.Scenario, error) {
	r := s.lastRead.Get("file:"+file, func() (r readScenario) {
		r.scenario, r.fault = sim.ParseScenario([]byte(file))
		return r
	})
	return r.scenario, r.fault
}

// Forget lets an adopted scenario go.
func (s *Scenarios) Forget(sc *sim.Scenario) {
	delete(s.byKey, link.Key(sc))
	delete(s.held, link.Key(sc))
}

func (s *Scenarios) readHeld() {
	for key, id := range s.held {
		if s.byKey[key] == nil {
			s.byKey[key] = loop.Must(sim.ParseStored(loop.Must(s.browser.Read(id))))
		}
	}
}

// packed is the part of a link that carries a scenario.
func (s *Scenarios) packed(sc *sim.Scenario) string {
	return s.lastPack.Get(sc.SHA256, func() string { return link.Pack(sc) })
}
