package text

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// SafeJSON escapes what JSON allows in a string and a terminal would obey. The values stay the same.
func SafeJSON(text []byte) []byte {
	var escaped []byte
	for {
		i := bytes.IndexFunc(text, func(r rune) bool { return r > '~' && isControl(r) })
		switch {
		case i < 0 && escaped == nil:
			return text
		case i < 0:
			return append(escaped, text...)
		}
		r, size := utf8.DecodeRune(text[i:]) // every control is in the basic plane
		escaped, text = fmt.Appendf(append(escaped, text[:i]...), `\u%04x`, r), text[i+size:]
	}
}
