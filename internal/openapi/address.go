package openapi

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A catalog is committed and shared, and a server's address may hold a key: in its user, its query, its path or
// a variable's default. A key cannot be told from its look, so only what is known to be harmless is kept.

// hidden stands for a part of a path that was left out.
const hidden = "{hidden}"

// plainName is up to three short words, versions or numbers: api, legal-entities, v1beta2, 2010-04-01, AccountService.
var plainName = regexp.MustCompile(`^(@?` + plainWord + `([-_.]` + plainWord + `){0,2}|` + capitalised + `)$`)

const (
	plainWord   = `([a-z]{1,12}\d?|` + version + `)`
	version     = `[vV]?\d{1,5}((alpha|beta)\d?)?`
	capitalised = `[A-Z][a-z]{1,11}([A-Z][a-z]{2,11}){0,2}|[A-Z]{1,4}`
)

var versionWord = regexp.MustCompile(`^` + version + `$`)

// secretWord is in a name that speaks of a secret, or comes before one.
var secretWord = regexp.MustCompile(`(?i)token|secret|key|pass|credential|bearer|^(sk|tok)[-_]`)

// placeVariables are the names, in small letters and with no _ or -, of server variables that say where an API is.
var placeVariables = []string{
	"scheme", "protocol", "host", "hostname", "defaulthost", "domain", "subdomain", "server", "port", "region", "environment", "env",
	"stage", "version", "apiversion", "basepath", "path", "prefix", "baseurl", "url", "endpoint", "apiroot",
}

// withDefaults fills in a server's variables that say where the API is, or choose among listed or very short values.
// It reports whether it left a default out.
func withDefaults(template string, variables *jsondoc.Tree) (address string, leftOut bool) {
	var filled strings.Builder
	for piece := range strings.SplitAfterSeq(template, "}") {
		before, name, _ := strings.Cut(piece, "{")
		name = strings.TrimSuffix(name, "}")
		variable := variables.Get(name)
		isPlace := slices.Contains(placeVariables, strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(name)))
		isChoice := variable.Get("enum") != nil || len(variable.TextOf("default")) <= len("v10")
		switch {
		case variable.Get("default") == nil:
		case isPlace, isChoice && !secretWord.MatchString(name):
			piece = before + variable.Get("default").Text()
		default:
			leftOut = true
		}
		filled.WriteString(piece)
	}
	return filled.String(), leftOut
}

// commonWords are in the paths of many APIs.
const commonWords = `api rest rpc graphql json yaml yml xml web ws http app service server gateway platform core cloud data
	public private internal external admin management partner client user auth oauth latest stable current preview alpha beta version
	prod production live stage staging test sandbox dev demo mock openapi swagger spec schema definition component model common doc`

// A vocabulary has some words in lower case, and without the ending of a plural or a number.
type vocabulary map[string]bool

func bareWord(word string) string { return strings.TrimRight(word, "s0123456789") }

func (v vocabulary) add(prose string) {
	for word := range text.Words(prose) {
		v[bareWord(word)] = true
	}
}

// publicWords are the common ones, and those of the title and the paths, which a catalog shows in any case.
func (r *reader) publicWords() vocabulary {
	if r.vocabulary == nil {
		r.vocabulary = vocabulary{}
		r.vocabulary.add(commonWords)
		r.vocabulary.add(r.root.Get("info").Get("title").Text())
		for _, item := range r.root.Get("paths").Members() {
			r.vocabulary.add(item.Key())
		}
	}
	return r.vocabulary
}

// isPublic reports whether each word of a name is a version, a number, or in one of the vocabularies.
func isPublic(name string, vocabularies ...vocabulary) bool {
	for word := range text.Words(name) {
		hasIt := func(v vocabulary) bool { return v[bareWord(word)] }
		if !versionWord.MatchString(word) && !slices.ContainsFunc(vocabularies, hasIt) {
			return false
		}
	}
	return true
}

// A plain word of at most longestAbbreviation characters, such as lem, is too short to be a key.
const longestAbbreviation = 4

// withPublicPath hides each part of an address's path, but for a {variable} and a plain name that is short, or whose words are public.
func (r *reader) withPublicPath(address string) string {
	parts, first, hostWords := strings.Split(address, "/"), 1, vocabulary{}
	if len(parts) > 2 && parts[1] == "" { // scheme://host
		first = 3
		hostWords.add(parts[2])
	}
	for i := first; i < len(parts); i++ {
		part := parts[i]
		isVariable := strings.HasPrefix(part, "{") && strings.IndexByte(part, '}') == len(part)-1
		followsSecretWord := i > first && secretWord.MatchString(parts[i-1]) && parts[i-1][0] != '{'
		namesASecret := secretWord.MatchString(part) && len(part) > len("apikeys")
		isNoSecret := len(part) <= longestAbbreviation || isPublic(part, r.publicWords(), hostWords)
		isHarmless := plainName.MatchString(part) && isNoSecret && !followsSecretWord && !namesASecret
		if part != "" && !isVariable && !isHarmless {
			parts[i] = hidden
		}
	}
	return strings.Join(parts, "/")
}

// withoutSecrets takes the user, password, query and fragment out of an address.
// It works on the text, because an address with a {variable} or a bare password does not parse.
func withoutSecrets(address string) string {
	scheme, rest, found := strings.Cut(address, "//")
	scheme += "//"
	if !found || strings.ContainsAny(scheme[:len(scheme)-2], "/?#@") {
		scheme, rest = "", address
	}
	// A password may hold a / or a ?, and then what looks like a port is not a number.
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	_, port, _ := strings.Cut(authority[strings.LastIndex(authority, "]")+1:], ":")
	if at := strings.LastIndex(authority, "@"); at >= 0 {
		rest = rest[at+1:]
	} else if strings.Trim(port, "0123456789") != "" && port[0] != '{' {
		rest = rest[strings.Index(rest, "@")+1:]
	}
	return scheme + rest[:strings.IndexAny(rest+"?", "?#")]
}
