package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words yields the words of prose or of a name, in lower case. It splits at
// punctuation and camelCase: getHTTPStatus gives get, http and status.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word, rest := firstWord(text); word != "" && yield(word); {
			word, rest = firstWord(rest)
		}
	}
}

func firstWord(text string) (word, rest string) {
	start, end := 0, 0
	afterCapital, needsLowering := false, false
	for end < len(text) {
		if c := text[end]; 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			end, afterCapital = end+1, false
			continue
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if isPunctuation(r) {
			if end > start {
				break
			}
			start, end = end+size, end+size
			continue
		}
		capital := unicode.IsUpper(r)
		if capital && end > start && (!afterCapital || continuesWord(text[end+size:])) {
			break
		}
		end, afterCapital, needsLowering = end+size, capital, true
	}
	if needsLowering {
		return strings.ToLower(text[start:end]), text[end:]
	}
	return text[start:end], text[end:]
}

func isPunctuation(r rune) bool {
	return r == ' ' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < utf8.RuneSelf || !unicode.IsMark(r))
}

// continuesWord reports whether the text after a run of capitals belongs with the last capital, as "tatus" does in HTTPStatus.
// A lone "s" does not: it is a plural, as in URLs.
func continuesWord(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return unicode.IsLower(first) && (first != 's' || unicode.IsLower(second))
}
