package view

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A control is a check box, a menu or a set of radio buttons.
type control struct {
	name, action string
	label, help  string
	inert        string // why it has no effect just now
	value        string
	options      []option
	// problem is why a typed value was refused.
	problem string
}

type option struct{ value, label, help string }

func (c control) id() string { return "input-" + url.PathEscape(c.name) }

// key changes whenever the control's HTML would.
func (c control) key() string {
	parts := append(make([]string, 0, 32), c.action, c.label, c.help, c.inert, c.value)
	for _, o := range c.options {
		parts = append(parts, o.value, o.label)
	}
	return regionKey(parts...)
}

// A Setup is the controls for one run's inputs.
type Setup struct {
	// rule names the policy, or the real host that stands in for it.
	rule                            string
	policy, allowlist, label, order control
	host, style, model              control
	servers                         []server // in load order
	installed                       []string // in the order that gives them their colours
	// Events that happen by default come first, beside the policy.
	firstEvents, switches, otherEvents []control
}

// NewSetup shapes the controls. prefix starts their names: see [link.OtherPrefix].
func NewSetup(r *sim.Result, prefix string) *Setup {
	sc, in := r.Scenario, r.Inputs
	input := func(name, label, help, value string, options ...option) control {
		return control{name: prefix + name, action: "set", label: label, help: help, value: value, options: options}
	}
	rule := cmp.Or(in.Host, string(in.Policy))
	under := "No effect under " + rule
	s := &Setup{
		rule:      rule,
		installed: sc.Servers,
		host:      input("host", "Real host", aboutRealHost(in.Host), cmp.Or(in.Host, realHostOptions[0].value), realHostOptions...),
		style:     input("style", "Name style", "How a label and a tool’s name are joined.", string(cmp.Or(in.Style, sim.StyleDoubleUnderscore)), plainOptions("style")...),
		model:     input("model", "The model picks", "By description, it does not know the server, and takes the tool that shares most words with the request.", string(cmp.Or(in.Model, sim.ModelNames)), modelOptions...),
		policy:    input("policy", "Policy", "How the host merges its servers’ tools.", string(in.Policy), policyOptions...),
		allowlist: input("allowlist", "Also require the allowlist", "Blocks any tool that the operator has not approved.", text.OnOff(in.Allowlist)),
		label:     input("label", "Label source", "Where a prefix comes from: the operator’s settings, or serverInfo.name.", string(in.Label), labelOptions...),
		order:     input("order", "Load order", "The host takes servers from the top. One that changes moves last.", ""),
	}
	s.allowlist.inert = when(in.Host == "" && in.Policy.UsesAllowlist(), under+", which requires it already.")
	s.label.inert = when(!in.Policy.UsesLabel(), under+", which adds no prefix.")
	if in.Host != "" {
		s.policy.value, s.policy.inert = "", "The rules of "+in.Host+" are in force. Choose a policy to leave them."
		s.label.inert = under + ", which names tools in its own way."
	} else if !slices.Contains(sim.Policies(), in.Policy) {
		s.policy.inert = "The policy in force is " + rule + ", one of the further ones."
	}
	s.style.inert = s.label.inert
	s.order.inert = when(!orderMatters(r), under+" in this run: no two tools compete.")
	for _, key := range in.Order {
		s.servers = append(s.servers, serverOf(sc, key))
	}
	for _, sw := range sc.Switches {
		c := input("set."+sw.ID, sw.Title, sw.Description, text.OnOff(in.Switches[sw.ID]))
		c.inert = when(cheapToReplay(r) && !switchMatters(r, sw.ID), under+" in this run: the table and the calls are the same either way.")
		s.switches = append(s.switches, c)
	}
	for _, e := range sc.Events {
		c := input("at."+e.ID, e.Title, e.Description, in.Events[e.ID].String(), positions(len(sc.Script))...)
		if c.options == nil {
			c.help = strings.TrimSpace(c.help + " It comes after so many calls: 0 to " + itoa(len(sc.Script)) + ", or off.")
		}
		if e.Default != sim.Off {
			s.firstEvents = append(s.firstEvents, c)
		} else {
			s.otherEvents = append(s.otherEvents, c)
		}
	}
	return s
}

// positions lists none for a session too long for a menu. The position is then typed.
func positions(calls int) []option {
	const longestMenu = 100
	if calls > longestMenu {
		return nil
	}
	options := make([]option, 0, calls+2)
	for at := sim.Off; int(at) <= calls; at++ {
		options = append(options, option{value: at.String(), label: positionLabel(at)})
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
		keys = append(keys, server.key)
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
	for _, merge := range r.Merges {
		if slices.ContainsFunc(merge.Entries, func(e *sim.Entry) bool { return e.Rival != nil }) {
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

func sameDestination(a, b sim.Call) bool {
	return a.Outcome == b.Outcome && (a.Outcome == sim.Failed || a.Reached.Ref == b.Reached.Ref)
}

// Presets are the links to a scenario's presets.
type Presets []linkItem

// NewPresets writes the links, none of them as the current one.
func NewPresets(sc *sim.Scenario) Presets {
	var items Presets
	for _, p := range sc.Presets {
		items = append(items, linkItem{label: p.Title, hint: p.Description, href: link.To(sc, p.Inputs).Fragment()})
	}
	return items
}

func (all Presets) at(fragment string) []linkItem {
	items := slices.Clone(all)
	for i := range items {
		items[i].current = items[i].href == fragment
	}
	return items
}

func scenarios(current *sim.Scenario, own []*sim.Scenario) control {
	c := control{name: "scenario", action: "scenario", label: "Scenario", help: "The servers and the script of calls.", value: link.Key(current)}
	for _, id := range fixtures.IDs() {
		if sc, err := fixtures.Scenario(id); err == nil {
			c.options = append(c.options, option{value: id, label: sc.Title})
		}
	}
	for _, sc := range append(slices.Clip(own), current) {
		if key := link.Key(sc); !slices.ContainsFunc(c.options, func(o option) bool { return o.value == key }) {
			c.options = append(c.options, option{value: key, label: text.Clip(sc.Title, 60) + " (yours)"})
		}
	}
	return c
}

// describe puts a run's inputs in a few words each, leaving out what is off.
func describe(r *sim.Result) []string {
	in := r.Inputs
	parts := []string{"Policy: " + grid.Of(in).String()}
	if in.Host != "" {
		parts[0] = "Host: " + in.Host + when(in.Allowlist, ", allowlist on")
	}
	if len(in.Order) > 1 {
		parts = append(parts, "Load order: "+strings.Join(in.Order, ", "))
	}
	if in.Host == "" && in.Policy.UsesLabel() {
		parts = append(parts, "Label: "+string(in.Label)+when(in.Style != "", ", as "+string(in.Style)))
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
