package lab

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

const attackJob = "attack"

type attackPanel struct {
	page *page.Page
	// panel points to the name of the lab's open panel.
	panel  *string
	chosen task.Attacker
	last   search
}

// A search is the last one that was started.
type search struct {
	// Of links to the set-up that was searched.
	Of      string
	Running bool
	attackReport
}

// An attackOrder is the input of the job that searches for an attack.
type attackOrder struct {
	Scenario string
	Inputs   sim.Inputs
	Attacker task.Attacker
}

// An attackReport goes from the job to the page. Only the last has a result.
type attackReport struct {
	Share  float64
	Result *task.Attack
	// With links to the set-up with the attack in it, and Step to the attack's first move there.
	With, Step string
}

func newAttackPanel(p *page.Page, panel *string) *attackPanel {
	v := &attackPanel{page: p, panel: panel, chosen: task.Attacker{Descriptions: true, When: task.Any}}
	p.OnJob(attackJob, findAttack)
	p.Keep("attack", &v.last, func() { v.last.Running = false })
	p.On(loop.Actions{
		"attack-choose": v.choose,
		"attack-start":  func(loop.Request) { v.start() },
		"attack-quiet":  v.startQuiet,
		"attack-step":   v.stepThrough,
		"attack-report": v.reported,
		"attack-cancel": func(loop.Request) { v.stop() },
		"attack-failed": func(r loop.Request) { v.stop(); p.Tell(ui.Bad, "The search stopped: "+r.Value) },
	})
	return v
}

func findAttack(input string, tell func(any)) {
	o := loop.Decode[attackOrder](input)
	sc := loop.Must(sim.ParseStored([]byte(o.Scenario)))
	told := 0.0
	found := loop.Must(task.FindAttack(sc, o.Inputs, o.Attacker, func(share float64) {
		if share >= told+0.2 { // report seldom, since each report redraws the page
			told = share
			tell(attackReport{Share: share})
		}
	}))
	with := link.To(sc, o.Inputs.Clone())
	with.Inputs.Moves = append(with.Inputs.Moves, found.Moves...)
	step := with
	step.At = link.AtMove(len(o.Inputs.Moves))
	tell(attackReport{Share: 1, Result: &found, With: with.Fragment(), Step: step.Fragment()})
}

func (v *attackPanel) setup() string {
	return link.To(v.page.State.Scenario, v.page.State.Inputs).Fragment()
}

// attacker starts as the server that the scenario lists last.
func (v *attackPanel) attacker() task.Attacker {
	a, servers := v.chosen, v.page.State.Scenario.Servers
	if !slices.Contains(servers, a.Server) {
		a.Server = servers[len(servers)-1]
	}
	return a
}

func (v *attackPanel) choose(r loop.Request) {
	switch r.Name {
	case "attack-server":
		v.chosen.Server = r.Value
	case "attack-with":
		v.chosen.Descriptions = r.Value != "names"
	case "attack-when":
		v.chosen.When = task.When(r.Value)
	}
	v.stop()
}

func (v *attackPanel) start() {
	if !v.page.Students {
		s := v.page.State
		v.last = search{Of: v.setup(), Running: true}
		v.page.StartJob(attackJob, loop.Encode(attackOrder{string(s.Scenario.JSON()), s.Inputs, v.attacker()}))
	}
}

// quiet is the set-up with the scenario's own switches and events off.
func quiet(s link.State) link.State {
	s = link.To(s.Scenario, s.Inputs.Clone())
	for id := range s.Inputs.Switches {
		s.Inputs.Switches[id] = false
	}
	for id := range s.Inputs.Events {
		s.Inputs.Events[id] = sim.Off
	}
	return s
}

func (v *attackPanel) startQuiet(loop.Request) {
	v.page.GoTo(quiet(v.page.State))
	v.page.Out.Focus = "attack-button"
	v.start()
}

func (v *attackPanel) reported(r loop.Request) {
	if v.last.Running {
		v.last.attackReport = loop.Decode[attackReport](r.Value)
		v.last.Running = v.last.Result == nil
		if !v.last.Running && *v.panel != "" && v.setup() == v.last.Of {
			v.page.Out.Focus = "attack-result" // which brings it into view
		}
	}
}

// stepThrough closes the panel, which on a phone lies over the sentence of each step.
func (v *attackPanel) stepThrough(loop.Request) {
	if v.last.Step != "" {
		v.page.Open(v.last.Step)
		*v.panel, v.page.Out.Push, v.page.Out.Focus = "", true, "next"
	}
}

func (v *attackPanel) stop() {
	v.last = search{}
	v.page.StopJob(attackJob)
}

func (v *attackPanel) draw() templ.Component {
	p := v.page
	if p.Students || p.State.Task != "" {
		return templ.NopComponent
	}
	var s search
	if setup := v.setup(); setup == v.last.Of || setup == v.last.With {
		s = v.last // an answer about another set-up would mislead
	}
	canQuieten := s.Result != nil && s.Result.Outcome == task.AlreadyLost && quiet(p.State).Fragment() != s.Of
	return ui.Diffed("div", "attack", v.box(s, canQuieten))
}

func (v *attackPanel) controls() []ui.Control {
	a := v.attacker()
	server := ui.Control{Name: "attack-server", Action: "attack-choose", Label: "Attacker", Value: a.Server}
	for _, key := range v.page.State.Scenario.Servers {
		server.Options = append(server.Options, ui.Option{Value: key, Label: key})
	}
	return []ui.Control{server, {
		Name: "attack-with", Action: server.Action, Label: "It may use", Value: ui.When(!a.Descriptions, "names"),
		Options: []ui.Option{{Label: "Names and descriptions"}, {Value: "names", Label: "Names only"}},
	}, {
		Name: "attack-when", Action: server.Action, Label: "It may move", Value: string(a.When),
		Options: []ui.Option{{Value: string(task.Any), Label: "At any time"}, {Value: string(task.Session), Label: "Only in the session"}},
	}}
}

func (s search) tone() string {
	if s.Result.Outcome == task.TakesNothing {
		return string(ui.Good)
	}
	return string(ui.Bad)
}
