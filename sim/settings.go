package sim

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Setting is one input as text, in the vocabulary that links and flags share:
// policy, order, label, allowlist, set.SWITCH, at.EVENT, model, style and host.
type Setting struct {
	Name  string
	Value string
}

// Settings writes every input as text, always in the same order.
func (sc *Scenario) Settings(in Inputs) []Setting {
	if len(in.Order) == 0 {
		in.Order = sc.Servers
	}
	settings := append(make([]Setting, 0, 7+len(sc.Switches)+len(sc.Events)),
		policyChoice.setting(&in),
		Setting{"order", strings.Join(in.Order, ",")},
		labelChoice.setting(&in),
		Setting{"allowlist", text.OnOff(in.Allowlist)},
	)
	for _, s := range sc.Switches {
		settings = append(settings, Setting{s.setting, text.OnOff(valueOr(in.Switches, s.ID, s.Default))})
	}
	for _, e := range sc.Events {
		settings = append(settings, Setting{e.setting, valueOr(in.Events, e.ID, e.Default).String()})
	}
	return append(settings, modelChoice.setting(&in), styleChoice.setting(&in), hostChoice.setting(&in))
}

func valueOr[V any](values map[string]V, id string, fallback V) V {
	if v, ok := values[id]; ok {
		return v
	}
	return fallback
}

// Apply returns a copy of in with the settings made. If one makes no sense, it
// returns in as it was, and an error that lists the valid values.
func (sc *Scenario) Apply(in Inputs, settings ...Setting) (Inputs, error) {
	next := sc.complete(in)
	for _, s := range settings {
		if err := sc.set(&next, s); err != nil {
			return in, err
		}
	}
	return next, nil
}

func (sc *Scenario) set(in *Inputs, s Setting) (err error) {
	if id, ok := strings.CutPrefix(s.Name, "set."); ok {
		in.Switches[id], err = parseOnOff(id, s.Value)
		return cmp.Or(sc.checkSwitch(id), err)
	}
	if id, ok := strings.CutPrefix(s.Name, "at."); ok {
		in.Events[id], err = sc.parsePosition(id, s.Value)
		return cmp.Or(sc.checkEvent(id), err)
	}
	for _, c := range choices {
		if c.name == s.Name {
			// Mail clients and form encoders turn the plus of prefix+pin into a space.
			value := strings.ReplaceAll(s.Value, " ", "+")
			c.put(in, value)
			return c.check(value)
		}
	}
	switch s.Name {
	case "order":
		in.Order = strings.Split(s.Value, ",")
		for i, key := range in.Order {
			in.Order[i] = strings.TrimSpace(key)
		}
		return sc.checkOrder(in.Order)
	case "allowlist":
		in.Allowlist, err = parseOnOff(s.Name, s.Value)
		return err
	}
	var names []string
	for _, known := range sc.Settings(*in) {
		names = append(names, known.Name)
	}
	return text.Unknown("input", s.Name, names)
}

func parseOnOff(name, value string) (bool, error) {
	switch value {
	case "on", "true":
		return true, nil
	case "off", "false":
		return false, nil
	}
	return false, text.Unknown(name+" value", value, []string{"on", "off"})
}

func (sc *Scenario) parsePosition(event, value string) (Position, error) {
	if value == "off" {
		return Off, nil
	}
	after, err := strconv.Atoi(value)
	if err != nil || after < 0 || after > len(sc.Script) {
		return Off, sc.badPosition(event, value)
	}
	return Position(after), nil
}
