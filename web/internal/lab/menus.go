package lab

import (
	"slices"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// Presets are the links to a scenario's presets.
type Presets []ui.Link

// NewPresets writes the links, none of them as the current one.
func NewPresets(sc *sim.Scenario) Presets {
	var items Presets
	for _, p := range sc.Presets {
		items = append(items, ui.Link{Label: p.Title, Hint: p.Description, Href: link.To(sc, p.Inputs).Fragment()})
	}
	return items
}

func (all Presets) at(fragment string) []ui.Link {
	items := slices.Clone(all)
	for i := range items {
		items[i].Current = items[i].Href == fragment
	}
	return items
}

func scenarios(current *sim.Scenario, own []*sim.Scenario) ui.Control {
	c := ui.Control{Name: "scenario", Action: "scenario", Label: "Scenario", Help: "The servers and the script of calls.", Value: link.Key(current)}
	for _, id := range fixtures.IDs() {
		if sc, err := fixtures.Scenario(id); err == nil {
			c.Options = append(c.Options, ui.Option{Value: id, Label: sc.Title})
		}
	}
	for _, sc := range append(slices.Clip(own), current) {
		if key := link.Key(sc); !slices.ContainsFunc(c.Options, func(o ui.Option) bool { return o.Value == key }) {
			c.Options = append(c.Options, ui.Option{Value: key, Label: text.Clip(sc.Title, 60) + " (yours)"})
		}
	}
	return c
}
