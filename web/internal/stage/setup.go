package stage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Setup is the controls for one run's inputs.
type Setup struct {
	Policy ui.Control
	// FirstEvents happen by default, and stand beside the policy. Rare are the inputs that files leave out at their defaults.
	FirstEvents, Usual, Rare []ui.Control

	order   ui.Control
	servers []ui.Server // in load order
}

// Policies are the six main ones, and FurtherPolicies the rest.
var Policies, FurtherPolicies = func() (main, further []ui.Option) {
	all := options(sim.CommonInputs()[0])
	return all[:len(sim.Policies())], all[len(sim.Policies()):]
}()

func options(row sim.Input) (all []ui.Option) {
	for _, o := range row.Options {
		all = append(all, ui.Option{Value: o.Value, Label: cmp.Or(o.Title, o.Value), Help: o.Help})
	}
	return all
}

// NewSetup makes a control of each row of the table of inputs. prefix starts their names: see [link.OtherPrefix].
func NewSetup(r *sim.Result, prefix string) *Setup {
	sc, in, s := r.Scenario, r.Inputs, new(Setup)
	inThisRun := "No effect under " + in.MergedBy() + " in this run: "
	for _, row := range sc.InputTable() {
		c := ui.Control{
			Name: prefix + row.Name, Action: "set", Label: row.Title, Help: row.Help,
			Value: row.Value(in), Options: options(row), Inert: row.NoEffect(in),
		}
		group := &s.Usual
		if row.Optional {
			group = &s.Rare
		}
		switch kind, id, _ := strings.Cut(row.Name, "."); kind {
		case "policy":
			s.Policy = policyControl(c, in)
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
				c.Help = "Names are " + p.Pattern + ". If two are equal, " + p.Duplicates + ". Read from: " + p.Version + ". Assumed: " + p.Assumes
			}
		case "set":
			c.Inert = ui.When(cheapToReplay(r) && !switchMatters(r, id), inThisRun+"the table and the calls are the same either way.")
		case "at":
			if c.Options = Positions(len(sc.Script)); c.Options == nil {
				c.Help = strings.TrimSpace(c.Help + " It comes after so many calls: 0 to " + strconv.Itoa(len(sc.Script)) + ", or off.")
			}
			if row.Default != sim.Off.String() {
				group = &s.FirstEvents
			}
		}
		c.IsSwitch = row.Name == "allowlist" || strings.HasPrefix(row.Name, "set.")
		*group = append(*group, c)
	}
	for _, key := range in.Order {
		s.servers = append(s.servers, ServerOf(sc, key))
	}
	return s
}

func policyControl(c ui.Control, in sim.Inputs) ui.Control {
	if c.Options = Policies; in.Host != "" {
		c.Value, c.Inert = "", "The rules of "+in.Host+" are in force. Choose a policy to leave them."
	} else if !slices.Contains(sim.Policies(), in.Policy) {
		c.Inert = "The policy in force is " + c.Value + ", one of the further ones."
	}
	return c
}

// Positions lists none for a session too long for a menu. The position is then typed.
func Positions(calls int) []ui.Option {
	const longestMenu = 100
	if calls > longestMenu {
		return nil
	}
	options := make([]ui.Option, 0, calls+2)
	for at := sim.Off; int(at) <= calls; at++ {
		options = append(options, ui.Option{Value: at.String(), Label: positionLabel(at)})
	}
	return options
}

func positionLabel(at sim.Position) string {
	switch at {
	case sim.Off:
		return "Off"
	case 0:
		return "Before call 1"
	}
	return "After call " + at.String()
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

// orderMatters reports whether some name or call went to whichever tool came first or last.
func orderMatters(r *sim.Result) bool {
	if r.Inputs.Host != "" {
		return true // some hosts number their prefixes by it
	}
	for _, m := range r.Merges {
		if slices.ContainsFunc(m.Entries, func(e *sim.Entry) bool { return e.Rival != nil }) {
			return true
		}
	}
	return slices.ContainsFunc(r.Calls, func(c sim.Call) bool { return c.Rule != sim.ByName && c.Rule != "" })
}

// cheapToReplay reports whether the run can be played again for each switch without a wait.
func cheapToReplay(r *sim.Result) bool {
	const mostRowsVisited = 5_000_000
	return len(r.Scenario.Switches)*len(r.Merges[0].Entries)*(len(r.Merges)+len(r.Calls)) <= mostRowsVisited
}

func switchMatters(r *sim.Result, id string) bool {
	matters, err := r.Matters(sim.Setting{Name: "set." + id, Value: text.OnOff(!r.Inputs.Switches[id])})
	return matters || err != nil
}

// describe puts a run's inputs in a few words each, leaving out what is off.
func describe(r *sim.Result) []string {
	in := r.Inputs
	parts := []string{"Policy: " + grid.Of(in).String()}
	if in.Host != "" {
		parts[0] = "Host: " + in.Host + ui.When(in.Allowlist, ", allowlist on")
	}
	if len(in.Order) > 1 {
		parts = append(parts, "Load order: "+strings.Join(in.Order, ", "))
	}
	if in.Host == "" && in.Policy.UsesLabel() {
		parts = append(parts, "Label: "+string(in.Label)+ui.When(in.Style != "", ", as "+string(in.Style)))
	}
	if in.Model != "" {
		parts = append(parts, "Model: "+string(in.Model))
	}
	for _, sw := range r.Scenario.Switches {
		if in.Switches[sw.ID] {
			parts = append(parts, sw.Title)
		}
	}
	for _, e := range r.Scenario.Events {
		if at := in.Events[e.ID]; at != sim.Off {
			parts = append(parts, e.Title+" "+strings.ToLower(positionLabel(at)))
		}
	}
	return parts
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
