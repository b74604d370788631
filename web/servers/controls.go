package servers

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// mainControls are the host and, if a config has several, the project.
func (p page) mainControls() []ui.Control {
	host := p.hostControl()
	project := ui.Control{Name: "project", Action: "servers-option", Label: "Project", Value: p.project}
	project.Options = []ui.Option{{Label: "None chosen"}}
	folders, _ := ui.FirstOf(p.base.Projects, mostFiles)
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(append([]string{p.project}, folders...)))) {
		if folder != "" {
			project.Options = append(project.Options, ui.Option{Value: folder, Label: shortName(folder)})
		}
	}
	if len(project.Options) == 1 {
		return []ui.Control{host}
	}
	return []ui.Control{host, project}
}

// hostControl leaves the choice to the configs, until the user makes one.
func (p page) hostControl() ui.Control {
	host := ui.Control{Name: "host", Action: "servers-option", Label: "Host", Value: p.host, Options: []ui.Option{{Label: "None chosen"}}}
	if len(p.base.Configs.Hosts) > 0 || p.host == scan.NoHostID {
		host.Options = append(host.Options, ui.Option{Value: scan.NoHostID, Label: "None, whatever the config shows"})
	}
	if p.report.HostIsShown {
		host.Options[0].Label = p.report.Host.Profile.Title + ", from your config"
	} else if p.host != "" {
		host.Options[0].Label = "The config’s, if it shows one"
	}
	for _, profile := range merge.All() {
		host.Options = append(host.Options, ui.Option{Value: profile.ID, Label: profile.Title})
	}
	return host
}

// furtherControls has the generic host's settings, if it is chosen, and then the thresholds.
func (p page) furtherControls() (controls []ui.Control) {
	add := func(name, label, value, help string, choices ...string) {
		c := ui.Control{Name: name, Action: "servers-option", Label: label, Value: value, Help: help}
		for _, choice := range choices {
			c.Options = append(c.Options, ui.Option{Value: choice, Label: choice})
		}
		controls = append(controls, p.asTyped(c))
	}
	if p.options.Host != nil && p.options.Host.ID == merge.GenericID {
		for _, s := range merge.SettingList {
			add(s.Name, s.Title, p.settings.Get(s.Name), ui.Capitalised(s.Usage)+".", s.Choices...)
		}
	}
	add("similarity", "Similarity", strconv.FormatFloat(p.options.Similarity, 'f', -1, 64),
		"Two tools have nearly the same purpose if they share this part of their words. 1 means all.")
	add("budget", "Token budget", strconv.Itoa(p.options.Budget), "The most tokens that all the tools may take together.")
	return controls
}

// asTyped gives a text control the value that was refused, if one was, and the reason.
func (p page) asTyped(c ui.Control) ui.Control {
	if p.refused.name == c.Name {
		c.Value, c.Problem = p.refused.value, ui.Capitalised(p.refused.why)+". The scan still uses "+cmp.Or(c.Value, "none")+"."
	}
	return c
}
