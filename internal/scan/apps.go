package scan

import (
	"bytes"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// withoutAppTools withholds the tools that only an app's own page may call, if the host keeps those from the model.
func withoutAppTools(set *catalog.Set, host *merge.Profile) *catalog.Set {
	if host == nil || !host.HidesAppTools {
		return set
	}
	return hideAppTools(set)
}

// hideAppTools withholds the tools that are only for an app. If there are none, it returns set itself.
func hideAppTools(set *catalog.Set) *catalog.Set {
	if !slices.ContainsFunc(set.Servers, hasAppTools) {
		return set
	}
	changed := *set
	changed.Servers = convert(set.Servers, func(old *catalog.Server) *catalog.Server {
		if !hasAppTools(old) {
			return old
		}
		s := *old
		hidden := s.Withhold(func(i int) bool { return isOnlyForApps(old.Tools[i]) })
		s.Remarks = append(slices.Clip(s.Remarks), Text(say("Only for an app, so the model does not get: {}.", several(hidden, Name))))
		return &s
	})
	return &changed
}

func hasAppTools(s *catalog.Server) bool { return slices.ContainsFunc(s.Tools, isOnlyForApps) }

// inventoryFor gives the tools that another host would take from the files. Hosts differ only in whether they hide an app's tools.
func (r *Report) inventoryFor(host *merge.Profile) *inventory {
	set := withoutAppTools(r.given, host)
	if set == r.Set {
		return r.inventory
	}
	return newInventory(set.Servers)
}

func isOnlyForApps(t tool.Tool) bool {
	visibility := t.Get("_meta").Get("ui").Get("visibility")
	return visibility.IsArray() && !bytes.Contains(visibility, []byte(`"model"`))
}
