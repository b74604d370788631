package openapi

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Naming is a strategy for naming tools.
type Naming string

// ByID is the default.
const (
	ByID   Naming = "operation-id"
	ByPath Naming = "method-path"
)

// Namings lists the strategies.
var Namings = []Naming{ByID, ByPath}

const (
	maxName    = 64
	hashDigits = 8
	maxStem    = maxName - len("_") - hashDigits
)

// wanted is the name that a strategy gives an operation, if it is short enough and free.
func (op *Operation) wanted(n Naming) string {
	if n == ByPath {
		return op.pathName
	}
	return cmp.Or(op.idName, op.pathName)
}

// idName is empty for an id with no letter, or with letters that have no ASCII
// form: what is left of such an id would mislead.
func idName(id, method string) string {
	text, lost := foldToASCII(id)
	if lost || !strings.ContainsFunc(text, unicode.IsLetter) {
		return ""
	}
	name := snake(text)
	if name[0] <= '9' {
		return snake(method) + "_" + name
	}
	return name
}

func pathName(method, path string) string {
	text, _ := foldToASCII(strings.ReplaceAll(path, "{", " by "))
	if path == "/" {
		text = "root"
	}
	return snake(method + " " + text)
}

func snake(name string) string { return strings.Join(slices.Collect(text.Words(name)), "_") }

// plainLatin has the letter under each accent from U+00C0 to U+017F, or a space for × and ÷.
const plainLatin = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty" +
	"AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL" +
	"lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs"

// foldToASCII takes the accents off Latin letters, and turns other characters
// into spaces. It reports whether a letter was among them.
func foldToASCII(text string) (folded string, lost bool) {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case r >= 0xC0 && int(r-0xC0) < len(plainLatin):
			return rune(plainLatin[r-0xC0])
		case unicode.IsMark(r):
			return -1
		}
		lost = lost || unicode.IsLetter(r)
		return ' '
	}, text), lost
}

func stem(wanted string) string {
	return strings.TrimSuffix(wanted[:min(len(wanted), maxStem)], "_") + "_"
}

// hashed ends a name with a hash of the operation's key. A later attempt gives another, for the rare hash that is taken too.
func hashed(wanted, key string, attempt int) string {
	if attempt > 0 {
		key += "\n" + strconv.Itoa(attempt)
	}
	sum := sha256.Sum256([]byte(key))
	return stem(wanted) + hex.EncodeToString(sum[:hashDigits/2])
}

// stillFits reports whether a name is the wanted one, with or without a hash.
func stillFits(name, wanted string) bool {
	hash, ok := strings.CutPrefix(name, stem(wanted))
	return name == wanted || ok && len(hash) == hashDigits && strings.Trim(hash, "0123456789abcdef") == ""
}

// nameAll names tools of equal standing, whatever their order, and adds the names to taken.
func nameAll(tools []*Tool, n Naming, taken map[string]bool) {
	claims := make(map[string]int, len(tools))
	for _, t := range tools {
		claims[t.wanted(n)]++
	}
	var rest []*Tool
	for _, t := range tools {
		if name := t.wanted(n); len(name) <= maxName && claims[name] == 1 && !taken[name] {
			t.Name, taken[name] = name, true
		} else {
			rest = append(rest, t)
		}
	}
	slices.SortFunc(rest, func(a, b *Tool) int { return strings.Compare(a.Key, b.Key) })
	for _, t := range rest {
		for attempt := 0; t.Name == "" || taken[t.Name]; attempt++ {
			t.Name = hashed(t.wanted(n), t.Key, attempt)
		}
		taken[t.Name] = true
	}
}
