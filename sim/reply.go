package sim

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// maxReply bounds a result, which could otherwise quote a large argument many times over.
const maxReply = 8000

// fillIn replaces each {name} that is an argument of the call. Other braces stay.
func fillIn(template string, arguments map[string]string) string {
	var b strings.Builder
	for piece := range strings.SplitAfterSeq(template, "}") {
		if open := strings.LastIndexByte(piece, '{'); open >= 0 && strings.HasSuffix(piece, "}") {
			if value, ok := arguments[piece[open+1:len(piece)-1]]; ok {
				piece = piece[:open] + value
			}
		}
		b.WriteString(text.Clip(piece, maxReply+1))
		if b.Len() > 4*maxReply {
			break
		}
	}
	return text.Clip(b.String(), maxReply)
}
