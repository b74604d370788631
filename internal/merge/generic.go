package merge

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// GenericID is the id of the profile for hosts that have none.
const GenericID = "generic"

// Generic is a host that follows the settings.
func Generic(s Settings) *Profile {
	duplicates := map[string]struct {
		rule
		words string
	}{
		"first": {firstWins, "the first wins"},
		"last":  {lastWins, "the last wins"},
		"both":  {bothStay, "both are sent"},
	}[s.duplicates]
	return &Profile{
		ID: GenericID, Title: "Any other host", Version: "your settings, which describe no one host",
		Assumes: s.describe(), Pattern: s.pattern, Duplicates: duplicates.words, Separator: s.separator(),
		BuiltIns: s.builtIns, Refresh: RelistsInPlace, Settings: s.changed(),
		steps: []step{s.name, s.meetBuiltIns}, duplicates: duplicates.rule,
	}
}

func (s Settings) describe() string {
	long := map[string]string{"refuse": "refused", "tail": "cut at the tail", "middle": "cut in the middle"}[s.cut]
	characters := map[string]string{
		"keep":    "Every character is kept",
		"replace": "Characters outside A-Za-z0-9_- become _",
		"drop":    "Characters outside A-Za-z0-9_- are dropped",
		"lower":   "Letters are lowered, and all but letters and digits become _",
	}[s.sanitise]
	text := fmt.Sprintf("A name past %d characters is %s. %s.", s.limit, long, characters)
	if len(s.builtIns) == 0 {
		text += " No built-in names were given, so they are not checked."
	}
	return text
}

// separator is what the pattern puts between the key and the tool.
func (s Settings) separator() string {
	before, _, _ := strings.Cut(s.pattern, "TOOL")
	_, between, _ := strings.Cut(before, "KEY")
	return between
}

func (s Settings) name(m *merge) {
	before, after, _ := strings.Cut(s.pattern, "TOOL")
	m.eachServer(func(server *Server, entries []Entry, _ int) {
		prefix, suffix, clean := "", "", func(tool string) string { return tool }
		if !server.Merged {
			key := s.clean(server.Key)
			prefix, suffix, clean = strings.Replace(before, "KEY", key, 1), strings.Replace(after, "KEY", key, 1), s.clean
		}
		for i := range entries {
			entries[i].Name = prefix + clean(server.Tools[i]) + suffix
			s.fit(&entries[i], utf8.RuneCountInString(prefix)+utf8.RuneCountInString(suffix))
		}
	})
}

func (s Settings) clean(part string) string {
	switch s.sanitise {
	case "replace":
		return safe.clean(part, perCodePoint)
	case "drop":
		return safe.clean(part, noUnderscore)
	case "lower":
		return Sanitised(part)
	}
	return part
}

// fit cuts or refuses a name that is too long, of which the pattern has added some characters.
func (s Settings) fit(e *Entry, added int) {
	length := utf8.RuneCountInString(e.Name)
	switch {
	case length <= s.limit:
	case s.cut == "tail":
		e.Name = string([]rune(e.Name)[:s.limit])
	case s.cut == "middle":
		e.Name = cutMiddle(e.Name, s.limit)
	default:
		e.mark(Dropped, TooLong, NoRival, tooLong(length, s.limit, added))
	}
}

func tooLong(length, limit, prefix int) string {
	reason := fmt.Sprintf("%d characters, past the limit of %d", length, limit)
	if prefix > 0 {
		reason += fmt.Sprintf("; the prefix takes %d, which leaves %d for a tool's name", prefix, max(limit-prefix, 0))
	}
	return reason
}

// cutMiddle keeps as much of both ends of a long name as fits round three dots.
func cutMiddle(name string, limit int) string {
	if utf8.RuneCountInString(name) <= limit {
		return name
	}
	runes, end := []rune(name), (limit-len("..."))/2
	return string(runes[:end]) + "..." + string(runes[len(runes)-end:])
}

// meetBuiltIns treats the host's own tools as registered first.
func (s Settings) meetBuiltIns(m *merge) {
	isBuiltIn := map[string]bool{}
	for _, name := range s.builtIns {
		isBuiltIn[name] = true
	}
	for i := range m.Entries {
		switch e := &m.Entries[i]; {
		case e.Status != Visible || !isBuiltIn[e.Name]:
		case s.duplicates == "first":
			e.mark(Dropped, SameName, BuiltIn, builtInHasIt)
		case s.duplicates == "last":
			e.mark(Visible, SameName, BuiltIn, "it takes the name of a built-in tool")
		default:
			e.mark(Visible, SameName, BuiltIn, sentTwice)
		}
	}
}
