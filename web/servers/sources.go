package servers

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// sources are all that decides a scan.
type sources struct {
	Files []source
	// Waiting has the files that may be new versions of others, until the user says.
	Waiting []source
	// Unread names the files that could not be read, though others that came with them were. The scan is not whole without them.
	Unread []string
	// Options has those that the user changed, as typed.
	Options map[string]string
	// Order has the servers' keys, once the user has moved one.
	Order []string
	// Off and NewKeys are changes to a config that are only tried here. Both go by the keys that the files give.
	Off     []sim.Ref
	NewKeys map[string]string
	Pastes  int
}

type source struct {
	loop.File
	// Keys has the keys that the user gave, by the server's place in the file.
	Keys map[int]string
	// Pasted and Derived, from an OpenAPI document, say where a file came from.
	Pasted, Derived bool
	// Repeats is, for a file that waits, the ID of the one that it may replace.
	Repeats string
	// Renamed means that its name gives it a new key, so it does not take over the old one.
	Renamed bool
}

func (f source) baseName() string { return config.BaseName(f.Name) }

// isExample goes by the bytes, which only an example carries itself: the script holds those of the user's files.
func (f source) isExample() bool { return f.Data != nil }

func (s sources) clone() sources { return loop.Decode[sources](loop.Encode(s)) }

func (s sources) all() []source { return slices.Concat(s.Files, s.Waiting) }

func (s sources) index(id string) int {
	return slices.IndexFunc(s.Files, func(f source) bool { return f.ID == id })
}

// isOutdated reports whether a file waits to replace this one.
func (s sources) isOutdated(f source) bool {
	return slices.ContainsFunc(s.Waiting, func(next source) bool { return next.Repeats == f.ID })
}

// put makes the map if there is none.
func put[K comparable](m *map[K]string, key K, value string) {
	if *m == nil {
		*m = map[K]string{}
	}
	(*m)[key] = value
}
