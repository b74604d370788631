package report

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// FileName describes a run in a name that every file system takes.
func FileName(r *sim.Result, learner string) string {
	in := r.Inputs
	parts, moves := []string{r.Scenario.ID, cmp.Or(in.Host, string(in.Policy))}, len(in.Moves)
	in.Moves = nil // too long for a name
	for _, s := range Changes(r.Scenario, r.Scenario.Defaults(), in) {
		parts = append(parts, strings.TrimPrefix(strings.TrimPrefix(s.Name, "set."), "at.")+"-"+s.Value)
	}
	if moves > 0 {
		parts = append(parts, text.Count(moves, "move"))
	}
	return SignedName(strings.Join(parts, "_"), learner)
}

// SignedName names a JSON file by what it holds, and by who made it.
func SignedName(what, learner string) string {
	name := slug("toolmerge_"+what, 140)
	if signed := slug(learner, 60); signed != "" {
		name += "_" + signed
	}
	return name + ".json"
}

// PlainName makes an id fit to start a file's name.
func PlainName(id string) string { return cmp.Or(slug(id, 140), "toolmerge") }

// slug keeps letters, digits and underscores, joins the rest with hyphens, and stops at maxBytes.
func slug(s string, maxBytes int) string {
	kept := strings.Join(strings.FieldsFunc(s, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}), "-")
	return strings.ToValidUTF8(kept[:min(len(kept), maxBytes)], "")
}
