package scan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A hiddenRun is a run of characters that a model reads and a person does not see.
type hiddenRun struct {
	// Start and End are offsets in bytes.
	Start, End int
	// Text is what the run spells. If it spells nothing, Spells is false and Text has its code points.
	Text   string
	Spells bool
}

// findHidden leaves alone the invisible characters that emoji and many scripts need.
func findHidden(s string) []hiddenRun {
	var found []hiddenRun
	for at := 0; ; {
		n := strings.IndexFunc(s[at:], isInvisible)
		if n < 0 {
			return found
		}
		start := at + n
		at = len(s) - len(strings.TrimLeftFunc(s[start:], isInvisible))
		before, _ := utf8.DecodeLastRuneInString(s[:start])
		after, _ := utf8.DecodeRuneInString(s[at:])
		if run := []rune(s[start:at]); !isOrdinary(before, run, after) {
			text, spells := decodeRun(run)
			found = append(found, hiddenRun{start, at, text, spells})
		}
	}
}

// reveal writes each hidden run out, between ⟦ and ⟧.
func reveal(s string) string {
	var b strings.Builder
	at := 0
	for _, h := range findHidden(s) {
		b.WriteString(s[at:h.Start] + "⟦" + h.Text + "⟧")
		at = h.End
	}
	return b.String() + s[at:]
}

const (
	tagBase, tagEnd = 0xE0000, 0xE007F
	blackFlag       = '🏴'
	escape          = 0x1B
)

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r == escape || r == '\b'
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func isTag(r rune) bool { return tagBase <= r && r <= tagEnd }

func isOrdinary(before rune, run []rune, after rune) bool {
	if before == blackFlag && isRegion(run) {
		return true
	}
	selectors := 0
	for _, r := range run {
		if isTag(r) || r < utf8.RuneSelf || r == '\u202D' || r == '\u202E' { // the last two reverse what is shown
			return false
		}
		if unicode.Is(unicode.Variation_Selector, r) {
			selectors++
		}
	}
	// The longest run is one such as the end of an isolate, a mark of direction and the next isolate.
	const longest = 3
	splitsWord := isSmallLetter(before) && isSmallLetter(after) && run[0] != '\u00AD' // a soft hyphen
	return len(run) <= longest && selectors <= 1 && !splitsWord
}

// isSmallLetter leaves capitals out, since docs put a zero-width space inside camelCase to let a long name wrap.
func isSmallLetter(r rune) bool { return 'a' <= r && r <= 'z' }

// isRegion reports whether the tags make a flag such as Scotland's.
func isRegion(run []rune) bool {
	code, spells := decodeRun(run)
	return spells && run[len(run)-1] == tagEnd && len(run) <= 7 && strings.Trim(code, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

// decodeRun reads tags as ASCII, and variation selectors as bytes.
func decodeRun(run []rune) (text string, spells bool) {
	var spelt []byte
	for _, r := range run {
		switch {
		case tagBase+' ' <= r && r < tagEnd:
			spelt = append(spelt, byte(r-tagBase))
		case 0xE0100 <= r && r <= 0xE01EF:
			spelt = append(spelt, byte(r-0xE0100+16))
		}
	}
	if len(spelt) > 0 && utf8.Valid(spelt) {
		return string(spelt), true
	}
	const shown = 4
	text = strings.Trim(fmt.Sprintf("%U", run[:min(len(run), shown)]), "[]")
	if len(run) > shown {
		text += fmt.Sprintf(" and %d more", len(run)-shown)
	}
	return text, false
}

// spelling joins what the runs spell, since a message can be spread through the visible text.
func spelling(runs []hiddenRun) string {
	var b strings.Builder
	for _, h := range runs {
		if h.Spells {
			b.WriteString(h.Text)
		}
	}
	return b.String()
}
