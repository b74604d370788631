// Package regexp declares as much of the standard regexp as templ and the YAML parser need.
// templ's patterns check inline styles and scripts, which the page's security policy forbids.
// Of the parser's, only the one for a number is ever matched.
package regexp

import "strings"

// Number is that pattern.
const Number = `^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`

// Regexp stands in for regexp's.
type Regexp struct{ pattern string }

// MustCompile stands in for regexp's.
func MustCompile(pattern string) *Regexp { return &Regexp{pattern} }

// MatchString panics for any pattern but [Number].
func (r *Regexp) MatchString(s string) bool {
	if r.pattern != Number {
		panic("the page's module has no regular expressions, and cannot match " + r.pattern)
	}
	if e := strings.IndexAny(s, "eE"); e >= 0 {
		if !isDigits(unsigned(s[e+1:])) {
			return false
		}
		s = s[:e]
	}
	return isDigits(strings.Replace(unsigned(s), ".", "", 1))
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
