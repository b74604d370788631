package merge

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A charset is the ASCII letters and digits, and the characters of the string.
type charset string

func (c charset) has(r rune) bool {
	return text.IsAlphanumeric(r) || strings.ContainsRune(string(c), r)
}

func (c charset) lacks(r rune) bool { return !c.has(r) }

func (c charset) covers(s string) bool {
	for i := range len(s) {
		if b := s[i]; !text.IsAlphanumeric(rune(b)) && strings.IndexByte(string(c), b) < 0 {
			return false
		}
	}
	return true
}

// Hosts differ in how many underscores stand for the characters that they refuse.
type underscores func(r rune, afterRefused bool) int

func perCodePoint(rune, bool) int     { return 1 }
func perUTF16Unit(r rune, _ bool) int { return utf16.RuneLen(r) }
func noUnderscore(rune, bool) int     { return 0 }

func perRun(_ rune, afterRefused bool) int {
	if afterRefused {
		return 0
	}
	return 1
}

// clean puts underscores for the characters of s that c lacks.
func (c charset) clean(s string, count underscores) string {
	if c.covers(s) {
		return s
	}
	cleaned := make([]byte, 0, len(s))
	refused := false
	for _, r := range s {
		if c.has(r) {
			cleaned, refused = append(cleaned, byte(r)), false
		} else {
			cleaned, refused = append(cleaned, "__"[:count(r, refused)]...), true
		}
	}
	return string(cleaned)
}

// head is the first n bytes of an ASCII string.
func head(s string, n int) string { return s[:min(len(s), n)] }

// shortHash is the first digits of the SHA-1 of the parts, joined by NUL bytes.
func shortHash(digits int, parts ...string) string {
	sum := sha1.Sum([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:digits/2])
}

// retried adds the number of a further attempt to a hash's parts.
func retried(attempt int, parts ...string) []string {
	if attempt == 0 {
		return parts
	}
	return append(parts, strconv.Itoa(attempt))
}

// nameEach is the step of a host that names each tool without regard to the others.
func nameEach(name func(key, tool string) string) step {
	return func(m *merge) {
		for _, e := range append(m.unnamed(), m.refused()...) {
			e.Name = name(m.key(e), m.tool(e))
		}
	}
}

// sortsBefore orders entries by their server's key, and then by their tool's own name.
func (m *merge) sortsBefore(a, b *Entry) bool {
	if a.Server != b.Server {
		return cmp.Or(strings.Compare(m.key(a), m.key(b)), a.Server-b.Server) < 0
	}
	return cmp.Or(strings.Compare(m.tool(a), m.tool(b)), a.Tool-b.Tool) < 0
}

// sort uses package sort, because slices.SortFunc adds a copy of its code to the lab's module for each type.
func (m *merge) sort(entries []*Entry) {
	sort.Slice(entries, func(i, j int) bool { return m.sortsBefore(entries[i], entries[j]) })
}

// safe has the characters that most providers take.
const safe = charset("_-")

const replacesUnsafe = "all outside A-Za-z0-9_- become _"

func join(separator string) func(key, tool string) string {
	return func(key, tool string) string { return key + separator + tool }
}

func joinSafely(start, separator string) func(key, tool string) string {
	return func(key, tool string) string {
		return start + safe.clean(key, perUTF16Unit) + separator + safe.clean(tool, perUTF16Unit)
	}
}

func skipKeys(reserved []string) step {
	return func(m *merge) {
		m.eachServer(func(s *Server, entries []Entry, _ int) {
			if !s.Merged && slices.Contains(reserved, s.Key) {
				for i := range entries {
					entries[i].mark(Dropped, BadKey, NoRival, "the host keeps this key for itself, so the server does not start")
				}
			}
		})
	}
}

func dropPast(limit int) step {
	return func(m *merge) {
		for _, e := range m.unnamed() {
			if len(e.Name) > limit {
				e.mark(Dropped, TooLong, NoRival, tooLong(len(e.Name), limit, len(e.Name)-len(safe.clean(m.tool(e), perUTF16Unit))))
			}
		}
	}
}
