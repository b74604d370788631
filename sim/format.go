package sim

import (
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/words"
)

// A format is a kind of stored file, at the newest version that this release reads.
type format struct {
	kind    string
	version int
}

var (
	scenarioFormat = format{"scenario", 1}
	runFormat      = format{"run", 1}
)

func (f format) prefix() string { return "toolmerge-" + f.kind + "/" }

func (f format) String() string { return f.prefix() + strconv.Itoa(f.version) }

// check tells a file of this format from a newer or a foreign one.
func (f format) check(n jsondoc.Node) bool {
	if !n.IsObject() || !n.Object().Get("format").Given() {
		n.Fail(`not a toolmerge %s file: it has no "format": %q`, f.kind, f)
		return false
	}
	field := n.Object().Get("format")
	got := field.Text()
	suffix, sameKind := strings.CutPrefix(got, f.prefix())
	switch version, _ := strconv.Atoi(suffix); {
	case got == f.String():
		return true
	case sameKind && version > f.version:
		field.Fail("%q is newer than this toolmerge, which reads %q; upgrade to open the file", got, f)
	default:
		field.Fail("not a toolmerge %s file: found %q, expected %q", f.kind, words.Clip(got, 80), f)
	}
	return false
}
