package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
)

// An input is a row of the table through which flags, links and files read and write [Inputs] as text.
type input struct {
	name         string // of its Setting
	defaultValue string
	choices      []string // nil unless the value is one of a few words

	get  func(*Inputs) string        // "" for the default
	set  func(*Inputs, string) error // changes nothing if it fails
	read func(jsondoc.Node) string   // from a file, as set takes it
}

func (i *input) value(in *Inputs) string {
	if value := i.get(in); value != "" {
		return value
	}
	return i.defaultValue
}

// commonInputs are those that every scenario has: all but switches and events.
var commonInputs = newInputTable(new(Scenario))

// Choices lists the values of a [Setting] such as policy, label, model, style or
// host, the default first. It is nil for one that is not a choice among words.
func Choices(name string) []string {
	for i := range commonInputs {
		if commonInputs[i].name == name {
			return slices.Clone(commonInputs[i].choices)
		}
	}
	return nil
}

func newInputTable(sc *Scenario) []input {
	var policies []string
	for _, p := range merge.Policies {
		policies = append(policies, p.ID)
	}
	hosts := []string{"none"}
	for _, p := range merge.All() {
		hosts = append(hosts, p.ID)
	}
	table := []input{
		choice("policy", func(in *Inputs) *string { return (*string)(&in.Policy) }, policies...),
		sc.orderInput(),
		choice("label", func(in *Inputs) *string { return (*string)(&in.Label) }, string(ConfigKey), string(ServerInfo)),
		onOff("allowlist", false,
			func(in *Inputs) (on, given bool) { return in.Allowlist, true },
			func(in *Inputs, on bool) { in.Allowlist = on }),
	}
	for _, s := range sc.Switches {
		table = append(table, switchInput(s))
	}
	for _, e := range sc.Events {
		table = append(table, sc.eventInput(e))
	}
	table = append(table,
		optionalChoice("model", func(in *Inputs) *string { return (*string)(&in.Model) }, string(ModelNames), string(ModelDescriptions)),
		optionalChoice("style", func(in *Inputs) *string { return (*string)(&in.Style) }, styles...),
		optionalChoice("host", func(in *Inputs) *string { return &in.Host }, hosts...),
	)
	for _, s := range merge.SettingList {
		table = append(table, hostSettingInput(s))
	}
	return append(table, sc.movesInput())
}
