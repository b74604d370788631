// Package plain keeps users' text from acting as anything but text, in a
// terminal or in a spreadsheet.
package plain

import (
	"strconv"
	"strings"
	"unicode"
)

// Line spells out, as \n or \x1b, whatever could move a terminal's cursor or reorder its text.
func Line(s string) string {
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Cell is [Line] for a CSV cell. An apostrophe goes before text that a
// spreadsheet would run as a formula.
func Cell(s string) string {
	s = Line(s)
	if trimmed := strings.TrimLeft(s, " "); trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 {
		return "'" + s
	}
	return s
}
