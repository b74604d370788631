package page

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A serversSlot leaves room in the page for the views that the servers' module draws.
type serversSlot struct {
	page *Page
	// simulated has the keys of the scenarios that Simulate has made.
	simulated []string
}

func addServersSlot(p *Page) {
	v := &serversSlot{page: p}
	draw := func() templ.Component { return tabs(p.State) }
	p.Add(link.Servers, View{Name: "Your servers", Draw: draw})
	p.Add(link.OpenAPI, View{Name: "OpenAPI", Draw: draw})
	p.Keep("simulated", &v.simulated, nil)
	p.On(loop.Actions{"simulate": v.simulate, "forget-simulated": v.forget, "open-servers": v.openServers})
}

// simulate takes a scenario as the file, and the host's settings as the value.
func (v *serversSlot) simulate(r loop.Request) {
	p := v.page
	sc, err := sim.ParseScenario(loop.Must(p.Read(r.Files[0])))
	if err != nil {
		p.Tell(ui.Bad, "Nothing was simulated: "+err.Error()+".")
		return
	}
	p.GoTo(link.To(p.Adopt(sc), loop.Must(sc.Apply(sc.Defaults(), loop.Decode[[]sim.Setting](r.Value)...))))
	p.Out.Arrived = true
	v.simulated = append(v.simulated, link.Key(p.State.Scenario))
	p.Tell(ui.Good, "Your tools are not in the address, so a reload takes them away. Only Copy link puts them in a link.")
}

func (v *serversSlot) forget(loop.Request) {
	p := v.page
	for _, key := range v.simulated {
		sc, err := p.Scenario(key)
		if err != nil || sc == p.Home.Scenario {
			continue
		}
		p.Forget(sc)
		if sc == p.State.Scenario {
			home := p.Home
			home.View = p.State.View
			p.State = home
		}
	}
	v.simulated = nil
}

func (v *serversSlot) openServers(r loop.Request) {
	next := v.page.State
	next.View = link.Servers
	if r.Value == string(link.OpenAPI) {
		next.View = link.OpenAPI
	}
	v.page.GoTo(next)
}
