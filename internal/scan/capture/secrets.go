package capture

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// secrets holds what the prompt does not show of one server: values of its env, headers, arguments and URL.
type secrets struct{ values map[string]secrecy }

// secrecy says where a value is masked.
type secrecy int

const (
	// An ordinary value, such as "debug", is masked only in what is printed. It is also a word of many definitions.
	ordinary secrecy = iota
	// A possible secret is a longer word, or a short mix such as x9k2. It is masked in the text of replies too, unless a name has it.
	possible
	// A doubtful one is masked in the text of replies even if a name has it.
	doubtful
	// A certain one keeps a list from being saved if it is in a name, which is never altered.
	certain
)

// urlParameter stands for the name of any, since that is where URLs carry their keys.
const urlParameter = "a parameter's key"

var (
	// namedValue finds the parts of a connection string or of JSON, as in Password=X; and "token":"X".
	namedValue = regexp.MustCompile(`([\w.-]+)["']? *[=:] *["']?([^\s"'&;,{}]+)`)
	signIn     = regexp.MustCompile(`^(?:[a-z][a-z0-9+:-]*://)?([^\s:/@]*:\S+)@`)
	wordRun    = regexp.MustCompile(`[^\s"'{}\[\](),;:=@&?/\\]+`)
	// switchOrCount is no secret under any name, as in USE_AUTH=true and MAX_TOKENS=500.
	switchOrCount = regexp.MustCompile(`^(?i:true|false|on|off|yes|no|none|\d{1,3})$`)
	// plainWords are those of a language, or numbers, as in "read-only" and "us-east-1".
	plainWords = regexp.MustCompile(`^(?:(?:\pL\p{Ll}{0,11}|\p{Lu}{1,7}|\d{1,5}|\w{1,3})(?:[ ,._/-]+|$))+$`)
)

// settingWords are known to be settings, and often differ between a desk and CI, whose captures must agree.
var settingWords = strings.Fields(`production development staging default enabled disabled warning verbose silent
	public private localhost readonly read-only`)

// add notes a value, and each part of it that a server might repeat by itself.
func (s *secrets) add(name, value string) {
	named := config.IsSecretName(name)
	s.addParts(value, named)
	switch isAddress := urlParts.MatchString(value); {
	case named, !isAddress && !isPath(value):
		s.judge(value, named)
	case isAddress && holdsASecret(value): // its user, host and path say where the secret can be used
		s.note(value, doubtful)
	default:
		s.note(value, ordinary)
	}
}

func holdsASecret(value string) bool {
	var parts secrets
	parts.addParts(value, false)
	return len(parts.atLeast(doubtful)) > 0
}

func (s *secrets) addParts(value string, named bool) {
	if parts := signIn.FindStringSubmatch(value); parts != nil {
		s.addSignIn(parts[1])
	}
	// A URL's scheme looks like a name, whose value would take in the first parameter.
	_, query, _ := strings.Cut(value, "?")
	for _, pair := range append(namedValue.FindAllStringSubmatch(value, -1), namedValue.FindAllStringSubmatch(query, -1)...) {
		if config.IsSecretName(pair[1]) {
			s.judge(pair[2], true)
		}
	}
	if named {
		s.judge(value[strings.IndexByte(value, ':')+1:], true)     // as in admin:PASSWORD
		s.judge(value[strings.LastIndexByte(value, ' ')+1:], true) // as in Bearer TOKEN
	}
	for _, word := range wordRun.FindAllString(value, -1) {
		if config.LooksLikeToken(word) || !plainWords.MatchString(word) && !isPath(value) {
			s.judge(word, false)
		}
	}
}

// addSignIn takes the USER:PASSWORD of a URL, or the token that stands in its place.
func (s *secrets) addSignIn(both string) {
	user, password, hasPassword := strings.Cut(both, ":")
	s.judge(user, !hasPassword)
	s.judge(password, true)
	s.note(base64.StdEncoding.EncodeToString([]byte(unescaped(user)+":"+unescaped(password))), certain) // as HTTP sends it
}

// judge notes a value. How secret it is goes by a value's form, and by whether it was given under the name of a secret.
func (s *secrets) judge(value string, named bool) {
	value = strings.TrimSpace(value)
	isPlain := plainWords.MatchString(value)
	switch {
	case len(value) >= 8 && (named && !isPlain || config.LooksLikeToken(value)):
		s.note(value, certain)
	case named && !switchOrCount.MatchString(value), len(value) >= 6 && !isPlain:
		s.note(value, doubtful)
	case len(value) >= 6 && !slices.Contains(settingWords, strings.ToLower(value)), len(value) >= 4 && !isPlain:
		s.note(value, possible)
	default:
		s.note(value, ordinary)
	}
}

// note keeps each spelling in which a URL or a log line may have the value.
func (s *secrets) note(value string, level secrecy) {
	if len(value) < 2 {
		return
	}
	if s.values == nil {
		s.values = map[string]secrecy{}
	}
	quoted := jsondoc.Quote(value)
	inJSON := string(quoted[1 : len(quoted)-1])
	for _, spelling := range []string{value, unescaped(value), url.QueryEscape(value), url.PathEscape(value), inJSON} {
		s.values[spelling] = max(s.values[spelling], level)
	}
}

func unescaped(value string) string {
	plain, _ := url.PathUnescape(value)
	return cmp.Or(plain, value)
}

// atLeast lists the longest values first, so that no end of one is left when they are masked in turn.
func (s *secrets) atLeast(level secrecy) []string {
	values := slices.DeleteFunc(slices.Sorted(maps.Keys(s.values)), func(value string) bool { return s.values[value] < level })
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return values
}

// maskText is for what is printed.
func (s *secrets) maskText(text string) string {
	for _, value := range s.atLeast(ordinary) {
		text = maskValue(text, value, len(value) < 4)
	}
	return text
}

// maskValue leaves a value alone inside a longer word, if asWord is set.
func maskValue(text, value string, asWord bool) string {
	if !asWord || !strings.Contains(text, value) {
		return strings.ReplaceAll(text, value, config.Mask)
	}
	var masked strings.Builder
	for at := 0; ; {
		i := strings.Index(text[at:], value)
		if i < 0 {
			return masked.String() + text[at:]
		}
		start, end := at+i, at+i+len(value)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if continuesName(before) || continuesName(after) {
			masked.WriteString(text[at:end])
		} else {
			masked.WriteString(text[at:start] + config.Mask)
		}
		at = end
	}
}

func continuesName(r rune) bool {
	return r == '_' || r == '-' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
