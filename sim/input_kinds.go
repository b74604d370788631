package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Each function here makes a row of the input table, with the rule for one kind of value.

// choice takes one of some values. The first is the default.
func choice(name string, field func(*Inputs) *string, values ...string) input {
	return input{
		name: name, defaultValue: values[0], choices: values, read: jsondoc.Node.Text,
		get: func(in *Inputs) string { return *field(in) },
		set: func(in *Inputs, value string) error {
			// Mail clients and form encoders turn the plus of prefix+pin into a space.
			value = strings.ReplaceAll(value, " ", "+")
			if err := text.OneOf(name, value, values); err != nil {
				return err
			}
			*field(in) = value
			return nil
		},
	}
}

// optionalChoice leaves its field empty at the default, so that files do not name it and their hashes stay valid.
func optionalChoice(name string, field func(*Inputs) *string, values ...string) input {
	row := choice(name, field, values...)
	set := row.set
	row.set = func(in *Inputs, value string) error {
		if value == values[0] {
			*field(in) = ""
			return nil
		}
		return set(in, value)
	}
	return row
}

func onOff(name string, byDefault bool, get func(*Inputs) (on, given bool), put func(*Inputs, bool)) input {
	return input{
		name: name, defaultValue: text.OnOff(byDefault),
		read: func(n jsondoc.Node) string { return text.OnOff(n.Bool()) },
		get: func(in *Inputs) string {
			if on, given := get(in); given {
				return text.OnOff(on)
			}
			return ""
		},
		set: func(in *Inputs, value string) error {
			on := value == "on" || value == "true"
			if !on && value != "off" && value != "false" {
				return text.Unknown(strings.TrimPrefix(name, "set.")+" value", value, []string{"on", "off"})
			}
			put(in, on)
			return nil
		},
	}
}

func switchInput(s Switch) input {
	get := func(in *Inputs) (on, given bool) {
		on, given = in.Switches[s.ID]
		return on, given
	}
	return onOff("set."+s.ID, s.Default, get, func(in *Inputs, on bool) { in.Switches[s.ID] = on })
}

func (sc *Scenario) eventInput(e Event) input {
	return input{
		name: "at." + e.ID, defaultValue: e.Default.String(),
		read: func(n jsondoc.Node) string { return readPosition(n, len(sc.Script)).String() },
		get: func(in *Inputs) string {
			if at, given := in.Events[e.ID]; given {
				return at.String()
			}
			return ""
		},
		set: func(in *Inputs, value string) error {
			if value == "off" {
				in.Events[e.ID] = Off
				return nil
			}
			after, err := strconv.Atoi(value)
			if err != nil || after < 0 || after > len(sc.Script) {
				return fmt.Errorf("%s cannot happen after call %q (valid: 0 to %d, or off)", e.ID, text.Clip(value, 80), len(sc.Script))
			}
			in.Events[e.ID] = Position(after)
			return nil
		},
	}
}

func (sc *Scenario) orderInput() input {
	row := input{name: "order", defaultValue: strings.Join(sc.Servers, ",")}
	row.get = func(in *Inputs) string { return strings.Join(in.Order, ",") }
	row.read = func(n jsondoc.Node) string {
		var keys []string
		for _, key := range n.List() {
			keys = append(keys, key.Text())
		}
		n.Check(sc.checkOrder(keys))
		return strings.Join(keys, ",")
	}
	row.set = func(in *Inputs, value string) error {
		keys := strings.Split(value, ",")
		for i, key := range keys {
			keys[i] = strings.TrimSpace(key)
		}
		err := sc.checkOrder(keys)
		if err == nil {
			in.Order = keys
		}
		return err
	}
	return row
}

func (sc *Scenario) checkOrder(order []string) error {
	fault := func(format, key string) error {
		return fmt.Errorf("the order "+format+" (name each of these once: %s)", key, strings.Join(sc.Servers, ", "))
	}
	for i, key := range order {
		if err := text.OneOf("server", key, sc.Servers); err != nil {
			return err
		}
		if slices.Contains(order[:i], key) {
			return fault("names %q twice", key)
		}
	}
	for _, key := range sc.Servers {
		if !slices.Contains(order, key) {
			return fault("leaves out %q", key)
		}
	}
	return nil
}

func hostSettingInput(s merge.Setting) input {
	standard := merge.DefaultSettings().Get(s.Name)
	return input{
		name: "host." + s.Name, defaultValue: standard, choices: s.Choices,
		get: func(in *Inputs) string { return in.HostSettings[s.Name] },
		read: func(n jsondoc.Node) string {
			if n.Given() && n.Raw()[0] != '"' {
				return n.Number()
			}
			return cmp.Or(n.Text(), standard)
		},
		set: func(in *Inputs, value string) error {
			if value != standard {
				settings := merge.DefaultSettings()
				if err := settings.Set(s.Name, value); err != nil {
					return err
				}
				value = settings.Get(s.Name)
			}
			if value == standard {
				delete(in.HostSettings, s.Name)
			} else {
				put(&in.HostSettings, s.Name, value)
			}
			return nil
		},
	}
}
