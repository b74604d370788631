package merge

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A charset is the ASCII letters and digits, and the characters of the string.
type charset string

func (c charset) has(r rune) bool {
	return isLetter(r) || '0' <= r && r <= '9' || strings.ContainsRune(string(c), r)
}

func (c charset) lacks(r rune) bool { return !c.has(r) }

func (c charset) covers(s string) bool {
	for i := range len(s) {
		if b := s[i]; !isLetter(rune(b)) && (b < '0' || b > '9') && strings.IndexByte(string(c), b) < 0 {
			return false
		}
	}
	return true
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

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
		for _, e := range m.unnamed() {
			e.Name = name(m.key(e), m.tool(e))
		}
	}
}

func geminiName(key, tool string) string {
	name := key + "_" + tool
	if !strings.HasPrefix(name, "mcp_") {
		name = "mcp_" + name
	}
	return cutMiddle(charset("_.:-").clean(name, perUTF16Unit), 63)
}

func clineName(key, tool string) string {
	const allowed = charset("_-")
	raw := key + "__" + tool
	if len(raw) <= 64 && allowed.covers(raw) {
		return raw
	}
	return head(allowed.clean(raw, perRun), 55) + "_" + shortHash(8, raw)
}

// nameAsFastMCP adds no prefix to a lone server's tools: it connects to that one directly.
func nameAsFastMCP(m *merge) {
	if len(m.servers) > 1 {
		nameEach(func(key, tool string) string { return key + "_" + tool })(m)
	}
}

func nameAsAgentsSDK(m *merge) {
	part := func(s, fallback string) string {
		return cmp.Or(strings.Trim(charset("_-").clean(s, perCodePoint), "_-"), fallback)
	}
	type naming struct {
		*Entry
		base string
	}
	var tools []naming
	uses := map[string]int{}
	for _, e := range m.unnamed() {
		e.Name = "mcp_" + part(m.key(e), "server") + "__" + part(m.tool(e), "tool")
		tools = append(tools, naming{e, e.Name})
		uses[e.Name]++
	}
	hashed := func(t naming, attempt int) string {
		return strings.TrimRight(head(t.base, 55), "_-") + "_" + shortHash(8, retried(attempt, m.key(t.Entry), m.tool(t.Entry))...)
	}
	for _, t := range tools {
		if len(t.base) > 64 || uses[t.base] > 1 {
			t.Name = hashed(t, 0)
		}
	}
	slices.SortFunc(tools, func(a, b naming) int {
		if order := strings.Compare(a.Name, b.Name); order != 0 {
			return order
		}
		return m.byKeyAndTool(a.Entry, b.Entry)
	})
	taken := make(map[string]bool, len(tools))
	// Counting on from a repeat's last attempt keeps a thousand repeats from costing a million hashes.
	attempts := map[[2]string]int{}
	for _, t := range tools {
		for id := [2]string{m.key(t.Entry), m.tool(t.Entry)}; taken[t.Name]; {
			attempts[id]++
			t.Name = hashed(t, attempts[id])
		}
		taken[t.Name] = true
	}
}

func (m *merge) byKeyAndTool(a, b *Entry) int {
	if a.Server != b.Server {
		return cmp.Or(strings.Compare(m.key(a), m.key(b)), a.Server-b.Server)
	}
	return cmp.Or(strings.Compare(m.tool(a), m.tool(b)), a.Tool-b.Tool)
}
