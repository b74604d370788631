package sim

import (
	"cmp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A choice is an input that takes one of a few words, whatever the scenario.
type choice struct {
	name   string
	values []string // the first is the default
	get    func(*Inputs) string
	put    func(*Inputs, string)
}

func newChoice[T ~string](name string, values []T, field func(*Inputs) *T, emptyAtDefault bool) *choice {
	return &choice{
		name: name, values: text.Strings(values),
		get: func(in *Inputs) string { return string(cmp.Or(*field(in), values[0])) },
		put: func(in *Inputs, value string) {
			if *field(in) = T(value); emptyAtDefault {
				*field(in) = unless(T(value), values[0])
			}
		},
	}
}

var (
	policyChoice = newChoice("policy", allPolicies(), func(in *Inputs) *Policy { return &in.Policy }, false)
	labelChoice  = newChoice("label", labels, func(in *Inputs) *Label { return &in.Label }, false)
	modelChoice  = newChoice("model", models, func(in *Inputs) *Model { return &in.Model }, true)
	styleChoice  = newChoice("style", styles, func(in *Inputs) *Style { return &in.Style }, true)
	hostChoice   = newChoice("host", hostIDs(), func(in *Inputs) *string { return &in.Host }, true)

	choices = []*choice{policyChoice, labelChoice, modelChoice, styleChoice, hostChoice}
)

func (c *choice) check(value string) error { return text.OneOf(c.name, value, c.values) }

func (c *choice) setting(in *Inputs) Setting { return Setting{c.name, c.get(in)} }

// Choices lists the values of the [Setting] policy, label, model, style or host,
// the default first. For any other name it is nil.
func Choices(name string) []string {
	for _, c := range choices {
		if c.name == name {
			return slices.Clone(c.values)
		}
	}
	return nil
}
