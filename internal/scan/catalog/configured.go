package catalog

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// followConfigs adds a server for each entry that is in force: its catalog, or else a Missing one.
// It gives the catalogs that are left, but for those of servers that are off.
func (s *Set) followConfigs(chosen *config.Selection, configs []*config.Config, entries map[*config.Entry]*member, catalogs []*member) []*member {
	waiting := byKey(configs, catalogs)
	var missing []string
	seen := map[string]bool{}
	for _, server := range chosen.Servers {
		e := entries[server.Entry]
		key, m := e.Claimed, e
		switch {
		case len(waiting[key]) > 0:
			m, waiting[key] = waiting[key][0], waiting[key][1:]
			m.placed, m.Entry = true, server.Entry
			m.Remarks = slices.Concat(m.Remarks, e.Remarks)
			m.conclude()
			m.filter(server.Offers)
		case seen[key]:
			e.Why = "the config has this key twice, and a host will start only one of the two; rename or remove one"
		case server.Launch == nil:
			e.Why = "the config has no command or URL for it, as when an extension provides it; save its catalog yourself, and add that file"
		default:
			e.Why = "a config holds no tools, so none were checked; save them with toolmerge capture, and add those files"
			missing = append(missing, server.Key)
		}
		seen[key], s.Servers = true, append(s.Servers, &m.Server)
	}
	s.writeCommands(configs, chosen, missing)
	if warning := chosen.LeftOut(func(key string) bool { return len(waiting[key]) > 0 }); warning != "" {
		chosen.Warnings, s.NeedsProject = append(chosen.Warnings, warning), chosen.Project == ""
	}
	return slices.DeleteFunc(catalogs, func(m *member) bool { return m.placed || chosen.Off[m.Claimed] })
}

// byKey groups the catalogs. One that is in the file that a config's key is saved to gets that key.
func byKey(configs []*config.Config, catalogs []*member) map[string][]*member {
	savedFrom, isKey := map[string]string{}, map[string]bool{}
	for _, ext := range []string{".json", CaptureExt} { // the first release's commands wrote .json
		for key, name := range FileNames(configs, ext) {
			savedFrom[name], isKey[key] = key, true
		}
	}
	groups := map[string][]*member{}
	for _, m := range catalogs {
		if key := savedFrom[m.Source]; key != "" && !m.keyGiven && len(m.file.lists) == 1 && (!isKey[m.Claimed] || m.Claimed == m.file.stem()) {
			m.Claimed = key
		}
		groups[m.Claimed] = append(groups[m.Claimed], m)
	}
	return groups
}

// filter takes out the tools that the config does not let the host offer.
func (m *member) filter(offers func(tool string) bool) {
	tools, places := m.Tools, m.Places
	m.Tools, m.Places = make([]tool.Tool, 0, len(tools)), make([]Place, 0, len(tools))
	for i, t := range tools {
		if offers(t.Name) {
			m.Tools, m.Places = append(m.Tools, t), append(m.Places, places[i])
		} else {
			m.Filtered = append(m.Filtered, t.Name)
		}
	}
	if n := len(m.Filtered); n > 0 {
		m.remark("%s %s filtered out by the config: %s.", text.Count(n, "tool"), text.Pick(n, "is", "are"), text.Clip(text.List(m.Filtered), 200))
	}
}

// whyNone explains configs that leave no server to check.
func whyNone(chosen *config.Selection) error {
	if leftOut := chosen.LeftOut(func(string) bool { return false }); leftOut != "" {
		return fmt.Errorf("there is no server for all projects. %s", leftOut[:len(leftOut)-1])
	}
	if len(chosen.Off) > 0 {
		return errAllOff
	}
	if len(chosen.Warnings) > 0 {
		return fmt.Errorf("%w\n%s", errNoServers, chosen.Warnings[0])
	}
	return errNoServers
}
