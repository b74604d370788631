package text

import (
	"strconv"
	"strings"
	"unicode"
)

// SafeLine spells out, as \n or \x1b, whatever could move a terminal's cursor or reorder its text.
func SafeLine(s string) string {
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

// SafeCell is [SafeLine] for a CSV cell. An apostrophe goes before text that a
// spreadsheet would run as a formula.
func SafeCell(s string) string {
	s = SafeLine(s)
	if trimmed := strings.TrimLeft(s, " "); trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 {
		return "'" + s
	}
	return s
}
