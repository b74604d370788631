package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// followConfigs adds a server for each entry that is in force: its catalog, or else a Missing one.
// It gives the catalogs that are left, but for those of servers that are off or gone.
func (s *Set) followConfigs(entries map[*config.Entry]*member, catalogs []*member) []*member {
	chosen := s.Configs
	waiting := byKey(chosen.Configs, catalogs)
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
			m.filter(&server)
		case seen[key]:
			e.Why = "the config has this key twice, and a host will start only one of the two; rename or remove one"
		case server.Launch == nil:
			e.Why = "the config has no command or URL for it, as when an extension provides it; " +
				"save its catalog yourself, and add that file"
		case server.MaybeOff:
			e.Why = "it is marked as off, which only some hosts heed; choose your host, or save its tools too"
			missing = append(missing, server.Key)
		default:
			e.Why = "a config holds no tools, so none were checked; save them with toolmerge capture, and add those files"
			missing = append(missing, server.Key)
		}
		seen[key], s.Servers = true, append(s.Servers, &m.Server)
	}
	s.writeCommands(missing)
	if warning := chosen.LeftOut(func(key string) bool { return len(waiting[key]) > 0 }); warning != "" {
		s.Warnings = append(s.Warnings, warning)
		if chosen.Choice.Project == "" {
			s.Doubts = append(s.Doubts, warning)
		}
	}
	isWhole := map[string]bool{}
	for _, server := range s.Servers {
		isWhole[server.Claimed] = isWhole[server.Claimed] || server.State == Complete
	}
	s.Idle = chosen.Idle(func(key string) bool { return isWhole[key] })
	return s.withoutLeftOvers(slices.DeleteFunc(catalogs, func(m *member) bool { return m.placed || chosen.Off[m.Claimed] }))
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
func (m *member) filter(server *config.Server) {
	offered := server.Offers(m.Listed())
	if !slices.Contains(offered[:len(m.Tools)], false) {
		return
	}
	off := m.Withhold(func(i int) bool { return !offered[i] })
	m.remark("%s %s filtered out by the config: %s.",
		text.Count(len(off), "tool"), text.Pick(len(off), "is", "are"), text.Clip(text.List(off), 200))
}

// whyNone explains configs that leave no server to check.
func whyNone(chosen *config.Selection) error {
	if leftOut := chosen.LeftOut(func(string) bool { return false }); leftOut != "" {
		return fmt.Errorf("there is no server for all projects. %s", leftOut[:len(leftOut)-1])
	}
	if len(chosen.Off) > 0 {
		return fmt.Errorf("%w\n%s", errAllOff, strings.Join(chosen.Remarks, "\n"))
	}
	if len(chosen.Warnings) > 0 {
		return fmt.Errorf("%w\n%s", errNoServers, chosen.Warnings[0])
	}
	return errNoServers
}
