package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Inputs are the choices that decide a run. An empty field, and a switch or an
// event that its map leaves out, stand for the scenario's default.
type Inputs struct {
	Policy Policy   `json:"policy"`
	Order  []string `json:"order"`
	Label  Label    `json:"label"`
	// Allowlist adds the allowlist to any policy.
	Allowlist bool                `json:"allowlist"`
	Switches  map[string]bool     `json:"switches"`
	Events    map[string]Position `json:"events"`

	// These three stay empty at their defaults, so a run file names them only otherwise.
	Model Model `json:"model,omitempty"`
	Style Style `json:"style,omitempty"`
	// Host is the id of a real host's profile. It stands in for the policy, label and style.
	Host string `json:"host,omitempty"`
}

// A Label says where a prefix comes from.
type Label string

// The sources of a label.
const (
	ConfigKey  Label = "config-key"
	ServerInfo Label = "server-info"
)

var labels = []Label{ConfigKey, ServerInfo}

// A Position is the number of calls after which an event happens, or [Off].
type Position int

// Off is the position of an event that does not happen.
const Off Position = -1

// String writes the number, or "off".
func (p Position) String() string {
	if p == Off {
		return "off"
	}
	return strconv.Itoa(int(p))
}

// MarshalJSON writes the number, or null.
func (p Position) MarshalJSON() ([]byte, error) {
	if p == Off {
		return []byte("null"), nil
	}
	return []byte(p.String()), nil
}

const (
	defaultPolicy = LastWins
	defaultLabel  = ConfigKey
	defaultModel  = ModelNames
	defaultStyle  = StyleDoubleUnderscore
	noHost        = "none"
)

// Defaults returns the scenario's default inputs, with every switch and event listed.
func (sc *Scenario) Defaults() Inputs {
	in := Inputs{
		Policy:   defaultPolicy,
		Order:    slices.Clone(sc.Servers),
		Label:    defaultLabel,
		Switches: make(map[string]bool, len(sc.Switches)),
		Events:   make(map[string]Position, len(sc.Events)),
	}
	for _, s := range sc.Switches {
		in.Switches[s.ID] = s.Default
	}
	for _, e := range sc.Events {
		in.Events[e.ID] = e.Default
	}
	return in
}

// complete returns a copy of in with the defaults filled in.
func (sc *Scenario) complete(in Inputs) Inputs {
	full := sc.Defaults()
	full.Policy = cmp.Or(in.Policy, full.Policy)
	full.Label = cmp.Or(in.Label, full.Label)
	full.Allowlist = in.Allowlist
	full.Model, full.Style, full.Host = unless(in.Model, defaultModel), unless(in.Style, defaultStyle), unless(in.Host, noHost)
	if len(in.Order) > 0 {
		full.Order = slices.Clone(in.Order)
	}
	maps.Copy(full.Switches, in.Switches)
	maps.Copy(full.Events, in.Events)
	return full
}

func unless[T ~string](value, standard T) T {
	if value == standard {
		return ""
	}
	return value
}

// check reports the first fault in completed inputs.
func (sc *Scenario) check(in Inputs) error {
	err := sc.checkOrder(in.Order)
	for _, c := range choices {
		err = cmp.Or(err, c.check(c.get(&in)))
	}
	for _, id := range slices.Sorted(maps.Keys(in.Switches)) {
		err = cmp.Or(err, sc.checkSwitch(id))
	}
	for _, id := range slices.Sorted(maps.Keys(in.Events)) {
		err = cmp.Or(err, sc.checkEvent(id))
		if at := in.Events[id]; at < Off || int(at) > len(sc.Script) {
			err = cmp.Or(err, sc.badPosition(id, at.String()))
		}
	}
	return err
}

func (sc *Scenario) checkOrder(order []string) error {
	valid := "(name each of these once: " + strings.Join(sc.Servers, ", ") + ")"
	for i, key := range order {
		if err := text.OneOf("server", key, sc.Servers); err != nil {
			return err
		}
		if slices.Contains(order[:i], key) {
			return fmt.Errorf("the order names %q twice %s", key, valid)
		}
	}
	for _, key := range sc.Servers {
		if !slices.Contains(order, key) {
			return fmt.Errorf("the order leaves out %q %s", key, valid)
		}
	}
	return nil
}

func (sc *Scenario) checkSwitch(id string) error {
	ids := make([]string, len(sc.Switches))
	for i, s := range sc.Switches {
		ids[i] = s.ID
	}
	return text.OneOf("switch", id, ids)
}

func (sc *Scenario) checkEvent(id string) error {
	ids := make([]string, len(sc.Events))
	for i, e := range sc.Events {
		ids[i] = e.ID
	}
	return text.OneOf("event", id, ids)
}

func (sc *Scenario) badPosition(event, got string) error {
	return fmt.Errorf("%s cannot happen after call %q (valid: 0 to %d, or off)", event, text.Clip(got, 80), len(sc.Script))
}
