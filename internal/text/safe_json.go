package text

import (
	"encoding/binary"
	"fmt"
	"unicode/utf8"
)

// SafeJSON escapes what JSON allows in a string and a terminal would obey. The values stay the same.
func SafeJSON(text []byte) []byte {
	var escaped []byte
	for {
		i := firstHighControl(text)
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

// firstHighControl passes over plain ASCII eight bytes at a time, since a report can be very large.
func firstHighControl(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i := 0; i < len(text); {
		if len(text)-i >= 8 {
			if word := binary.LittleEndian.Uint64(text[i:]); (word|(word+ones))&highs == 0 {
				i += 8
				continue
			}
		}
		r, size := utf8.DecodeRune(text[i:])
		if r > '~' && isControl(r) {
			return i
		}
		i += size
	}
	return -1
}
