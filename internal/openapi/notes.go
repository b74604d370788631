package openapi

import (
	"fmt"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

const (
	maxNotes     = 200
	maxFlawNotes = 20
)

// noteFlaw says once what was passed over at a value, and where that is.
func (r *reader) noteFlaw(v *jsondoc.Tree, format string, args ...any) {
	if r.flawed[v] {
		return
	}
	r.flawed[v] = true
	if len(r.flawed) > maxFlawNotes {
		return
	}
	place := "#" + v.Pointer()
	if v.Root() != r.root {
		place = r.fileOf(v).name + place
	}
	r.note("At " + text.Clip(place, 240) + ", " + fmt.Sprintf(format, args...) + ".")
}

// brief is the start of a value, for a note.
func brief(v *jsondoc.Tree) string {
	json := v.JSON()
	return text.Clip(strings.Join(strings.Fields(string(json[:min(len(json), 200)])), " "), 40)
}

func (r *reader) note(sentence string) {
	if !r.noted[sentence] && r.spend(len(sentence)) {
		r.noted[sentence] = true
		if len(r.spec.Notes) < maxNotes {
			r.spec.Notes = append(r.spec.Notes, sentence)
		}
	}
}
