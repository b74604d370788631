package servers

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A renaming tells whether a new catalog is an earlier one, renamed as a fix advised, or a second server with the same tools.
type renaming struct {
	// advised has the new keys of the fixes on show, by the old ones.
	advised map[string]string
	// named has the keys that the configs will give, once the waiting ones have replaced the others.
	named map[string]bool
}

func (v *scanView) newRenaming(s *sources) renaming {
	var configs []*catalog.File
	for _, f := range s.all() {
		if o := v.opened[f.ID]; o.kind == configKind && !s.isOutdated(f) {
			configs = append(configs, o.catalogs)
		}
	}
	r := renaming{v.advisedKeys(), map[string]bool{}}
	if set, err := catalog.Join(configs, config.Choice{Project: v.typed("project")}); err == nil {
		for _, key := range keysOf(set) {
			r.named[key] = true
		}
	}
	return r
}

// holds reports whether a server is an earlier one under a new key.
func (r renaming) holds(old, next *catalog.Server) bool {
	isMeant := r.advised[old.Key] == next.Key || r.named[next.Key] && !r.named[old.Key]
	return isMeant && slices.EqualFunc(old.Tools, next.Tools, func(a, b tool.Tool) bool { return a.SHA256 == b.SHA256 })
}

// onlyServer is nil unless the file is one server's catalog.
func (v *scanView) onlyServer(f source) *catalog.Server {
	o := v.opened[f.ID]
	if o.kind != catalogKind || o.tools() == 0 {
		return nil
	}
	set, err := catalog.Join([]*catalog.File{o.catalogs}, config.Choice{})
	if err != nil || len(set.Servers) != 1 {
		return nil
	}
	return set.Servers[0]
}

// holdBackRenamed makes a new file wait if it is an earlier one, renamed. The earlier ones are the first n.
func (v *scanView) holdBackRenamed(s *sources, n int) {
	earlier, arrived := s.Files[:n:n], slices.Clone(s.Files[n:])
	if len(earlier) == 0 || len(arrived) == 0 {
		return
	}
	renaming := v.newRenaming(s)
	servers := make([]*catalog.Server, len(earlier))
	for i, f := range earlier {
		if !s.isOutdated(f) {
			servers[i] = v.onlyServer(f)
		}
	}
	s.Files = earlier
	for _, f := range arrived {
		next := v.onlyServer(f)
		i := slices.IndexFunc(servers, func(old *catalog.Server) bool { return old != nil && next != nil && renaming.holds(old, next) })
		if i < 0 {
			s.Files = append(s.Files, f)
			continue
		}
		f.Repeats, f.Renamed, servers[i] = earlier[i].ID, true, nil
		s.Waiting = append(s.Waiting, f)
	}
}
