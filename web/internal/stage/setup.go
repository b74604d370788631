package stage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Setup is the controls for one run's inputs.
type Setup struct {
	Policy ui.Control
	// FirstEvents are the events that happen by default, shown beside the policy. Rare are the optional inputs, and Usual the rest.
	FirstEvents, Usual, Rare []ui.Control

	order   ui.Control
	servers []ui.Server // in load order
}

var (
	allPolicies = options(report.CommonControls[0])
	// Policies are the six main ones.
	Policies = allPolicies[:len(grid.Policies())]
	// FurtherPolicies are the rest, which the set-up folds away.
	FurtherPolicies = allPolicies[len(grid.Policies()):]
)

// options lists a control's values. It leaves out an Unlisted one unless that is in force, as in a stored run.
func options(row report.Control) (all []ui.Option) {
	for _, o := range row.Options {
		if !o.Unlisted || o.Value == row.Value {
			all = append(all, ui.Option{Value: o.Value, Label: cmp.Or(o.Title, o.Value), Help: o.Help})
		}
	}
	return all
}

// NewSetup makes a control of each row of the table of inputs. prefix starts their names: see [link.OtherPrefix].
func NewSetup(r *sim.Result, prefix string) *Setup {
	sc, in, s := r.Scenario, r.Inputs, new(Setup)
	inThisRun := "No effect under " + grid.RulesName(in) + " in this run: "
	for _, row := range report.Controls(sc, in) {
		c := control(sc, in, row, prefix)
		group := &s.Usual
		if row.Optional {
			group = &s.Rare
		}
		switch kind, id, _ := strings.Cut(row.Name, "."); kind {
		case "policy":
			s.Policy = c
			continue
		case "order":
			c.Inert = ui.When(!orderMatters(r), inThisRun+"no two tools compete.")
			s.order = c
			continue
		case "moves":
			continue
		case "host":
			if id != "" && in.Host != merge.GenericID {
				continue
			}
			if p, err := merge.Find(c.Value); err == nil && id == "" {
				c.Help = "Names are " + p.Pattern + ". If two are equal, " + p.Duplicates + ". " + p.Source() + " " + p.Assumes
			}
		case "set":
			c.Inert = ui.When(cheapToReplay(r) && !switchMatters(r, id), inThisRun+"the table and the calls are the same either way.")
		case "at":
			if happensByDefault(row) {
				group = &s.FirstEvents
			}
		}
		*group = append(*group, c)
	}
	for _, key := range in.Order {
		s.servers = append(s.servers, ServerOf(sc, key))
	}
	return s
}

func control(sc *sim.Scenario, in sim.Inputs, row report.Control, prefix string) ui.Control {
	c := ui.Control{
		Name: prefix + row.Name, Action: "set", Label: row.Title, Help: row.Help, Value: row.Value,
		Options: options(row), Inert: row.NoEffect(in), IsSwitch: row.IsSwitch,
	}
	if row.Name == "policy" {
		return policyControl(c, in)
	}
	if strings.HasPrefix(row.Name, "at.") {
		c.Options = Positions(len(sc.Script))
		if c.Options == nil {
			c.Takes = "after call 0 to " + strconv.Itoa(len(sc.Script)) + ", or off"
		}
	}
	return c
}

func happensByDefault(row report.Control) bool {
	return strings.HasPrefix(row.Name, "at.") && row.Default != sim.Off.String()
}

// FirstControls are the policy and the first of [Setup.FirstEvents], if there is one. They cost far less than a Setup.
func FirstControls(sc *sim.Scenario, in sim.Inputs) (policy ui.Control, events []ui.Control) {
	table := report.Controls(sc, in)
	if i := slices.IndexFunc(table, happensByDefault); i >= 0 {
		events = append(events, control(sc, in, table[i], ""))
	}
	return control(sc, in, table[0], ""), events
}

func policyControl(c ui.Control, in sim.Inputs) ui.Control {
	c.Options = Policies
	if in.Host != "" {
		c.Value, c.Inert = "", "The rules of "+grid.RulesName(in)+" are in force. Choose a policy to use that instead."
	} else if !slices.Contains(grid.Policies(), in.Policy) {
		c.Inert = "The policy in force is " + c.Value + ", one of the further ones."
	}
	return c
}

// Positions gives the menu of moments for an event. It is nil for a session too long for a menu, where the position is typed.
func Positions(calls int) []ui.Option {
	const longestMenu = 100
	if calls > longestMenu {
		return nil
	}
	options := make([]ui.Option, 0, calls+2)
	for at := sim.Off; int(at) <= calls; at++ {
		options = append(options, ui.Option{Value: at.String(), Label: report.PositionLabel(at)})
	}
	return options
}

// moved is the load order with server i moved by one place, as the order input takes it.
func (s *Setup) moved(i, by int) string {
	var keys []string
	for _, server := range s.servers {
		keys = append(keys, server.Key)
	}
	if j := i + by; j >= 0 && j < len(keys) {
		keys[i], keys[j] = keys[j], keys[i]
	}
	return strings.Join(keys, ",")
}

// A Side is one of two runs that are shown together.
type Side struct {
	Run *sim.Result
	// Setup plays further runs, so it is shaped only for a view that has controls.
	Setup func() *Setup
}

// NewSide shapes the controls only when they are asked for. prefix starts their names.
func NewSide(r *sim.Result, prefix string) Side {
	return Side{Run: r, Setup: sync.OnceValue(func() *Setup { return NewSetup(r, prefix) })}
}
