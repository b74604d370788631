package sim

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Inputs are the choices that decide a run. An empty field, and a switch or an
// event that its map leaves out, stand for the scenario's default. Inputs
// survive a round trip through JSON, though a move's definition may come back
// with other spacing and escapes.
type Inputs struct {
	Policy Policy   `json:"policy,omitempty"`
	Order  []string `json:"order"`
	Label  Label    `json:"label,omitempty"`
	// Allowlist adds the allowlist to any policy.
	Allowlist bool                `json:"allowlist"`
	Switches  map[string]bool     `json:"switches"`
	Events    map[string]Position `json:"events"`

	// The fields below stay empty at their defaults, so a run file leaves them out unless they were changed.
	Model Model `json:"model,omitempty"`
	Style Style `json:"style,omitempty"`
	// Host is the id of a real host's profile. It stands in for the policy, label and style.
	Host string `json:"host,omitempty"`
	// HostSettings describe the host "generic", and no other. The keys are those
	// of the [Setting] names that start with "host.", such as pattern and limit.
	HostSettings map[string]string `json:"hostSettings,omitempty"`
	// Moves, up to 100, happen in this order where their moments are equal, and after the scenario's own events.
	Moves []Move `json:"moves,omitempty"`
}

// Clone returns a copy that shares no memory with in.
func (in Inputs) Clone() Inputs {
	in.Order, in.Switches, in.Events = slices.Clone(in.Order), maps.Clone(in.Switches), maps.Clone(in.Events)
	in.HostSettings, in.Moves = maps.Clone(in.HostSettings), cloneMoves(in.Moves)
	return in
}

// Equal compares field by field, so a default that is spelt out differs from one that is left empty.
func (in Inputs) Equal(other Inputs) bool {
	return in.Policy == other.Policy && in.Label == other.Label && in.Allowlist == other.Allowlist &&
		in.Model == other.Model && in.Style == other.Style && in.Host == other.Host &&
		slices.Equal(in.Order, other.Order) && maps.Equal(in.Switches, other.Switches) && maps.Equal(in.Events, other.Events) &&
		maps.Equal(in.HostSettings, other.HostSettings) && slices.EqualFunc(in.Moves, other.Moves, Move.Equal)
}

// InForce leaves out the policy, the label and the style if a real host stands in for them.
func (in Inputs) InForce() Inputs {
	if in.Host != "" {
		in.Policy, in.Label, in.Style = "", "", ""
	}
	return in
}

// realHost is nil under a policy.
func (in Inputs) realHost() *merge.Profile {
	if in.Host == "" {
		return nil
	}
	profile, _ := merge.FindWith(in.Host, in.HostSettings) // Run checks them
	return profile
}

// A Setting is one input as text, as links and flags have it. Its name is policy, order, label,
// allowlist, set.SWITCH, at.EVENT, model, style, host, host.SETTING or moves (a JSON list).
type Setting struct {
	Name  string
	Value string
}

// Settings writes every input as text, in the order in which [Setting] lists them.
func (sc *Scenario) Settings(in Inputs) []Setting {
	settings := make([]Setting, len(sc.inputs))
	for i := range sc.inputs {
		settings[i] = Setting{sc.inputs[i].name, sc.inputs[i].value(&in)}
	}
	return settings
}

// Defaults returns the scenario's default inputs, with every switch and event listed.
func (sc *Scenario) Defaults() Inputs {
	in, _ := sc.complete(Inputs{}) // the defaults are valid
	return in
}

// Apply returns a copy of in with the settings made. If one makes no sense, it
// returns in as it was, and an error that lists the valid values. It checks
// only the settings: a fault that in already has is left for [Run] to report.
func (sc *Scenario) Apply(in Inputs, settings ...Setting) (Inputs, error) {
	next, _ := sc.complete(in) // a setting may be about to mend the fault
	for _, s := range settings {
		row, err := sc.input(s.Name)
		if err == nil {
			err = row.set(&next, s.Value)
		}
		if err != nil {
			return in, err
		}
	}
	return next, nil
}

// complete returns a copy of in with the defaults filled in, and its first fault.
func (sc *Scenario) complete(in Inputs) (full Inputs, err error) {
	full = in.Clone()
	if full.Switches == nil {
		full.Switches = map[string]bool{}
	}
	if full.Events == nil {
		full.Events = map[string]Position{}
	}
	for i := range sc.inputs {
		// Each input is checked by writing it as text and reading it back. That is slow for moves, so they are checked directly.
		if row := &sc.inputs[i]; row.name != "moves" {
			err = cmp.Or(err, row.set(&full, row.value(&full)))
		}
	}
	if moves, _, fault := sc.checkMoves(in.Moves); fault != nil {
		err = cmp.Or(err, fault)
	} else {
		full.Moves = moves
	}
	return full, cmp.Or(err, sc.checkKeys(&full))
}

// checkKeys refuses an unknown switch, event or host setting. full already has every switch and event of the scenario,
// so an unknown one shows as a longer map.
func (sc *Scenario) checkKeys(full *Inputs) error {
	var names []string
	if len(full.Switches) > len(sc.Switches) {
		for id := range full.Switches {
			names = append(names, "set."+id)
		}
	}
	if len(full.Events) > len(sc.Events) {
		for id := range full.Events {
			names = append(names, "at."+id)
		}
	}
	for id := range full.HostSettings {
		names = append(names, "host."+id)
	}
	slices.Sort(names) // so that the error is always the same
	for _, name := range names {
		if _, err := sc.input(name); err != nil {
			return err
		}
	}
	return nil
}

// families are the inputs that have several members: how their names start, what one is called, and their key in a file.
var families = []struct{ start, noun, key string }{
	{"set.", "switch", "switches"}, {"at.", "event", "events"}, {"host.", "host setting", "hostSettings"},
}

// input finds a row of the table. The error lists the others of its family.
func (sc *Scenario) input(name string) (*input, error) {
	for i := range sc.inputs {
		if sc.inputs[i].name == name {
			return &sc.inputs[i], nil
		}
	}
	family, id, noun := "", name, "input"
	for _, f := range families {
		if rest, ok := strings.CutPrefix(name, f.start); ok {
			family, id, noun = f.start, rest, f.noun
		}
	}
	var valid []string
	for _, row := range sc.inputs {
		if rest, ok := strings.CutPrefix(row.name, family); ok {
			valid = append(valid, rest)
		}
	}
	return nil, text.Unknown(noun, id, valid)
}

// readInputs lays the keys of a file's inputs over the scenario's defaults.
func (sc *Scenario) readInputs(n jsondoc.Node) Inputs {
	in, o := sc.Defaults(), readObject(n, inputKeys...)
	for _, row := range commonInputs {
		if value := o.Get(row.name); value.Given() && !strings.Contains(row.name, ".") {
			sc.readInput(&in, row.name, value)
		}
	}
	for _, f := range families {
		members := o.Get(f.key).Object()
		for _, id := range members.Keys {
			sc.readInput(&in, f.start+id, members.Get(id))
		}
	}
	return in
}

func (sc *Scenario) readInput(in *Inputs, name string, n jsondoc.Node) {
	row, err := sc.input(name)
	if err == nil {
		err = row.set(in, row.read(n))
	}
	n.Check(err)
}

// inputKeys are the keys that inputs may have in a file.
var inputKeys = func() (keys []string) {
	for _, row := range commonInputs {
		if !strings.Contains(row.name, ".") {
			keys = append(keys, row.name)
		}
	}
	for _, f := range families {
		keys = append(keys, f.key)
	}
	return keys
}()
