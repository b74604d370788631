package servers

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// place adds files, and names those that they replaced. If a file may be a new version of an earlier one, it waits until
// the user says which it is, unless a scan can have only one of the two.
func (v *scanView) place(s *sources, taken []source) (replaced []string) {
	earlier, count := v.byMark(s.Files), len(s.Files)
	for _, f := range taken {
		kind := v.opened[f.ID].kind
		if kind == settingsKind {
			s.Options = nil
		}
		s.Unread = slices.DeleteFunc(s.Unread, func(name string) bool { return name == f.baseName() })
		if old := slices.IndexFunc(s.Files, func(other source) bool { return v.excludes(f, other) }); old >= 0 {
			replaced = append(replaced, s.Files[old].baseName())
			v.swap(s, old, f)
			continue
		}
		f.Repeats = earlier.take(v.marks(f))
		if f.Repeats != "" {
			s.Waiting = append(slices.DeleteFunc(s.Waiting, func(other source) bool { return other.Repeats == f.Repeats }), f)
			continue
		}
		s.Files = append(s.Files, f)
		if kind == configKind {
			s.Order = nil // a config has its own
		}
	}
	v.holdBackRenamed(s, count)
	return replaced
}

// excludes reports whether a scan can have only one of two files.
func (v *scanView) excludes(f, other source) bool {
	kind := v.opened[f.ID].kind
	isSameSpec := f.Derived && other.Derived && f.Name == other.Name
	return v.opened[other.ID].kind == kind && (kind == baselineKind || kind == settingsKind || isSameSpec)
}

// marks are what a file and its new version would have in common, the surest first.
func (v *scanView) marks(f source) []string {
	o := v.opened[f.ID]
	if o.catalogs == nil {
		return nil
	}
	marks := []string{string(o.kind) + " at " + f.Name, string(o.kind) + " named " + f.baseName()}
	if f.Pasted && o.kind == configKind {
		marks = append(marks, "pasted config")
	}
	// A list that is not whole may be waiting for its next page.
	set, err := catalog.Join([]*catalog.File{o.catalogs}, config.Choice{})
	if err != nil || slices.ContainsFunc(set.Servers, func(s *catalog.Server) bool { return s.State == catalog.Incomplete }) {
		return marks
	}
	return append(marks, string(o.kind)+" of "+strings.Join(slices.Sorted(slices.Values(keysOf(set))), "\n"))
}

// markedFiles finds the IDs of files by their marks.
type markedFiles struct {
	ids   map[string][]string
	taken map[string]bool
}

func (v *scanView) byMark(files []source) markedFiles {
	m := markedFiles{map[string][]string{}, map[string]bool{}}
	for _, f := range files {
		for _, mark := range v.marks(f) {
			m.ids[mark] = append(m.ids[mark], f.ID)
		}
	}
	return m
}

// take returns the ID of a file that has one of the marks, or "". It never returns the same file twice.
func (m markedFiles) take(marks []string) string {
	for _, mark := range marks {
		for _, id := range m.ids[mark] {
			if !m.taken[id] {
				m.taken[id] = true
				return id
			}
		}
	}
	return ""
}

// swap gives a new version the place and the keys of the old one.
func (v *scanView) swap(s *sources, old int, f source) {
	if !f.Renamed {
		f.Keys = s.Files[old].Keys
	}
	f.Repeats = ""
	s.Files[old] = f
	if v.opened[f.ID].kind == configKind {
		s.Order = nil
	}
}

// repeated names the files that the waiting ones may replace.
func (s sources) repeated() (names []string) {
	for _, f := range s.Waiting {
		names = append(names, s.Files[s.index(f.Repeats)].baseName())
	}
	return names
}

func (v *scanView) replace(loop.Request) {
	if len(v.sources.Waiting) == 0 {
		return
	}
	told, advised := "Replaced "+names(v.sources.repeated())+".", v.advisedKeys()
	v.change(func(s *sources) {
		for _, f := range s.Waiting {
			v.swap(s, s.index(f.Repeats), f)
		}
		s.Waiting = nil
	})
	if followed := v.followConfig(advised); followed != nil {
		told += " On this page, the catalog has your config's new key too: " + names(followed) + "."
		v.rescan()
	}
	v.offerUndo(told)
	v.core.Out.Arrived = true
}

// followConfig gives a catalog its new key, once the config has the key that a fix advised.
func (v *scanView) followConfig(advised map[string]string) (followed []string) {
	r := v.result
	for _, s := range r.base.Servers {
		entry := r.server(advised[s.Key])
		if entry != nil && entry.State == catalog.Missing && s.Checked() && s.Entry == nil {
			put(&v.sources.Files[v.sources.index(r.fileIDs[s.File])].Keys, s.Place, entry.Key)
			followed = append(followed, entry.Key)
		}
	}
	return followed
}

func (v *scanView) keepBoth(loop.Request) {
	v.change(func(s *sources) { s.Files, s.Waiting = s.all(), nil })
	v.core.Out.Arrived = true
}

func (v *scanView) keepOld(loop.Request) {
	v.sources.Waiting, v.core.Notices = nil, nil
}
