package report

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/sim"
)

// A Control is one input as a person chooses it, in the page or by a flag.
type Control struct {
	// Name and Value are those of its [sim.Setting].
	Name, Value string
	Default     string
	// Title and Help are for the page. Usage is for a flag, if there is one, with the value's name in back quotes.
	Title, Help, Usage string
	// Options is nil unless the value is one of a few words.
	Options []Option
	// IsSwitch says that the value is on or off.
	IsSwitch bool
	// Optional inputs are left out of files and reports while they have the default.
	Optional bool
}

// An Option is one of a control's values.
type Option struct {
	Value, Title, Help string
	// Unlisted options are accepted, so that stored runs replay, but no menu offers them.
	Unlisted bool
}

// CommonControls are those that every scenario has, in order: all but switches and events. They have no Value.
var CommonControls = commonControls()

func commonControls() []Control {
	controls := []Control{
		{Name: "policy", Title: "Policy", Help: "How the host merges its servers’ tools.", Usage: "the merge `POLICY`", Options: policyOptions()},
		{
			Name: "order", Title: "Load order", Help: "The host takes the servers in this order.",
			Usage: "the load order: every server's key, as `a,b,c`",
		},
		{
			Name: "label", Title: "Label source", Help: "Where a prefix comes from: the operator’s settings, or serverInfo.name.",
			Usage: "the `SOURCE` of a prefix",
			Options: []Option{
				{Value: string(sim.ConfigKey), Title: "The config key"},
				{Value: string(sim.ServerInfo), Title: "The server’s own name"},
			},
		},
		{
			Name: "allowlist", Title: "Also require the allowlist", Help: "Blocks any tool that the operator has not approved.",
			Usage: "also require the allowlist", IsSwitch: true,
		},
		{
			Name: "model", Title: "The model picks", Usage: "the `MODE` in which the model picks a tool", Optional: true,
			Help:    "By description, it does not know the server, and takes the tool that shares most words with the request.",
			Options: []Option{{Value: string(sim.ModelNames), Title: "By name"}, {Value: string(sim.ModelDescriptions), Title: "By description"}},
		},
		{
			Name: "style", Title: "Name style", Help: "How a label and a tool’s name are joined.",
			Usage: "the `STYLE` of a prefixed name", Optional: true, Options: plainOptions(sim.Choices("style")),
		},
		{
			Name: "host", Title: "Real host", Help: "Follows one host’s own rules for names, duplicates and refreshing.",
			Usage: "follow a real host in place of a policy, by `ID`", Optional: true, Options: hostOptions(),
		},
	}
	for _, s := range merge.SettingList {
		controls = append(controls, Control{
			Name: "host." + s.Name, Title: s.Title, Help: s.Usage, Usage: "for the generic host: " + s.Usage,
			Default: merge.DefaultSettings().Get(s.Name), Optional: true, Options: plainOptions(s.Choices),
		})
	}
	return append(controls, Control{Name: "moves", Title: "Moves", Help: "What you make a server, or the operator, do.", Optional: true})
}

func plainOptions(values []string) (options []Option) {
	for _, value := range values {
		options = append(options, Option{Value: value, Title: value})
	}
	return options
}

func policyOptions() (options []Option) {
	for _, p := range merge.Policies {
		options = append(options, Option{Value: p.ID, Title: p.Title, Help: p.Help})
	}
	return options
}

func hostOptions() []Option {
	options := []Option{{Value: "none", Title: "None: use the policy"}}
	for _, p := range merge.All() {
		help := "Names are " + p.Pattern + ". If two are equal, " + p.Duplicates + "."
		options = append(options, Option{Value: p.ID, Title: p.Title, Help: help, Unlisted: p.Partial()})
	}
	return options
}

// Controls has one for each of [sim.Scenario.Settings], in the same order.
func Controls(sc *sim.Scenario, in sim.Inputs) []Control {
	settings, defaults := sc.Settings(in), sc.Settings(sim.Inputs{})
	controls := make([]Control, len(settings))
	common, switches, events := CommonControls, sc.Switches, sc.Events
	for i, s := range settings {
		c := &controls[i]
		switch {
		case strings.HasPrefix(s.Name, "set."):
			*c, switches = Control{Title: switches[0].Title, Help: switches[0].Description, IsSwitch: true}, switches[1:]
		case strings.HasPrefix(s.Name, "at."):
			*c, events = Control{Title: events[0].Title, Help: events[0].Description}, events[1:]
		default:
			*c, common = common[0], common[1:]
		}
		c.Name, c.Value, c.Default = s.Name, s.Value, defaults[i].Value
	}
	return controls
}

// NoEffect says why the other inputs leave the control without effect, or is "".
func (c *Control) NoEffect(in sim.Inputs) string {
	underHost, policy := in.Host != "", merge.FindPolicy(in.Policy)
	shapesPrefix := c.Name == "label" || c.Name == "style"
	var why string
	switch {
	case c.Name == "policy" && underHost:
		why = "which has rules of its own"
	case shapesPrefix && underHost:
		why = "which names tools in its own way"
	case shapesPrefix && !policy.Prefixes():
		why = "which adds no prefix"
	case c.Name == "label" && !policy.UsesLabel():
		why = "which always takes the config key"
	case c.Name == "allowlist" && !underHost && policy.Allowlist:
		why = "which requires it already"
	case strings.HasPrefix(c.Name, "host.") && in.Host != merge.GenericID:
		why = "because it describes the generic host"
	default:
		return ""
	}
	return "No effect under " + grid.RulesName(in) + ", " + why + "."
}

// isStated is false for an optional input at its default.
func (c *Control) isStated() bool { return !c.Optional || c.Value != c.Default }
