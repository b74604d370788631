package scan

import (
	"iter"

	"github.com/toolmerge/toolmerge/internal/text"
)

// identifiers yields what looks like send_mail, send-mail, mail.send or sendMail.
// A plain word is left out, since prose cannot avoid "search" or "click".
func identifiers(description string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, joined := 0, false
		continuesAt := func(i int) bool {
			return i < len(description) && (description[i] == '_' || text.IsAlphanumeric(rune(description[i])))
		}
		for i := 0; i <= len(description); i++ {
			c := byte(' ')
			if i < len(description) {
				c = description[i]
			}
			switch {
			case 'a' <= c && c <= 'z' || '0' <= c && c <= '9':
			case 'A' <= c && c <= 'Z':
				joined = joined || i > start
			case (c == '_' || c == '-' || c == '.') && i > start && continuesAt(i+1):
				joined = true
			default:
				if joined && !yield(description[start:i]) {
					return
				}
				start, joined = i+1, false
			}
		}
	}
}
