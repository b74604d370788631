package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Fix is the smallest change to a config that makes a finding go away, or says why there is none.
type Fix struct {
	Kind     FixKind
	Sentence text.Sentence
	// Edits were made, in this order, to a copy of the config. That was read and scanned again, and nothing was worse.
	Edits []Edit
}

// A FixKind says what a fix asks for. Only the first two have edits.
type FixKind string

// The kinds.
const (
	NewKey     FixKind = "key"
	Filter     FixKind = "filter"
	AuthorOnly FixKind = "author"
	// Untested means that the host is not known, or that no change could be tried.
	Untested FixKind = "untested"
)

// An Edit gives a server another key, or turns some of its tools off. It quotes nothing of a config but keys and names.
type Edit struct {
	Server string `json:"server"`
	// NewKey is set, or else the Tools to turn off.
	NewKey string   `json:"newKey,omitempty"`
	Tools  []string `json:"tools,omitempty"`
	// File is the config's base name, and is empty if no config was given. Before starts at Line and Column.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
	// After takes the place of Before. With no Before, it is the whole of a new file.
	Before string `json:"before,omitempty"`
	After  string `json:"after"`
}

// Lines shows the edits as a diff does.
func (f *Fix) Lines() (lines []string) {
	add := func(mark, text string) {
		for line := range strings.Lines(text) {
			lines = append(lines, mark+strings.TrimRight(line, "\r\n"))
		}
	}
	for _, e := range f.Edits {
		add("- ", e.Before)
		add("+ ", e.After)
	}
	return lines
}

// Without is the set with some tools switched off, as a config's filter would do. It leaves the set as it is.
func Without(set *catalog.Set, off []sim.Ref) *catalog.Set { return Apply(set, TurningOff(off)) }

// TurningOff gives an edit, with no text, for each server of some tools.
func TurningOff(tools []sim.Ref) []Edit {
	return convert(partition(tools, func(r sim.Ref) string { return r.Server }), func(group []sim.Ref) Edit {
		repeats := partition(group, func(r sim.Ref) string { return r.Tool })
		return Edit{Server: group[0].Server, Tools: convert(repeats, func(same []sim.Ref) string { return same[0].Tool })}
	})
}

// Apply is the set as some edits would leave it. There may be one edit at most for each server.
func Apply(set *catalog.Set, edits []Edit) *catalog.Set {
	byKey := map[string]Edit{}
	for _, e := range edits {
		byKey[e.Server] = e
	}
	changed := *set
	changed.Servers = convert(set.Servers, func(old *catalog.Server) *catalog.Server {
		e, ok := byKey[old.Key]
		if !ok {
			return old
		}
		s := *old
		if e.NewKey != "" {
			s.Key, s.Claimed = e.NewKey, e.NewKey
			return &s
		}
		isOff := setOf(e.Tools)
		if off := s.Withhold(func(i int) bool { return isOff[old.Tools[i].Name] }); off != nil {
			s.Remarks = append(slices.Clip(s.Remarks), Text(say("Switched off for this scan: {}.", several(off, Name))))
		}
		return &s
	})
	return &changed
}

// switchedOff has the tools that a server lists and the model does not get.
func (v *inventory) switchedOff() map[sim.Ref]bool {
	off := map[sim.Ref]bool{}
	for _, s := range v.servers {
		for _, t := range s.Withheld {
			off[sim.Ref{Server: s.Key, Tool: t.Name}] = true
		}
	}
	return off
}
