package merge

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A NameRule is what the protocol advises, or a model provider demands, of a tool's name.
type NameRule struct {
	Owner string
	// Advice marks a rule that nothing enforces.
	Advice bool
	Limit  int
	// Extra has the characters allowed besides ASCII letters and digits.
	Extra string
	// LetterFirst means that a name starts with a letter, or else with one of FirstExtra.
	LetterFirst bool
	FirstExtra  string
}

const (
	openAIChat      = "OpenAI Chat Completions"
	openAIResponses = "OpenAI Responses"
	anthropic       = "Anthropic"
	gemini          = "Gemini"
)

// ProviderCaps have the most tools that a provider takes in one request.
var ProviderCaps = []struct {
	Owner    string
	MaxTools int
}{{openAIChat, 128}, {gemini, 512}}

// NameRules come from published definitions and reported errors; docs/hosts.md has the sources.
var NameRules = []NameRule{
	{Owner: "MCP", Advice: true, Limit: 128, Extra: "_.-"},
	{Owner: openAIChat, Limit: 64, Extra: "_-"},
	{Owner: openAIResponses, Limit: 128, Extra: "_-"},
	{Owner: anthropic, Limit: 128, Extra: "_-"},
	{Owner: gemini, Limit: 128, Extra: "_.:-", LetterFirst: true, FirstExtra: "_"},
	{Owner: "Bedrock Converse", Limit: 64, Extra: "_-"},
	{Owner: "Bedrock Agents", Limit: 64, Extra: "_", LetterFirst: true},
}

// A Breach is a rule that a name breaks.
type Breach struct {
	Rule *NameRule
	// Problem is the same for rules broken alike, so that they can be named
	// together: `the character "/"`, `a leading "3"`, "more than 64 characters" or "an empty name".
	Problem string
}

// CheckName lists each way in which a name breaks each rule. Of the characters
// that a rule refuses, it names the first.
func CheckName(name string) []Breach {
	first, _ := utf8.DecodeRuneInString(name)
	if text.IsASCIILetter(first) && len(name) <= 64 && charset("_").covers(name) {
		return nil
	}
	var breaches []Breach
	length := utf8.RuneCountInString(name)
	for i := range NameRules {
		rule := &NameRules[i]
		breach := func(problem string) { breaches = append(breaches, Breach{rule, problem}) }
		if name == "" {
			breach("an empty name")
			continue
		}
		allowed := charset(rule.Extra)
		if at := strings.IndexFunc(name, allowed.lacks); at >= 0 {
			refused, _ := utf8.DecodeRuneInString(name[at:])
			breach(fmt.Sprintf("the character %q", string(refused)))
		}
		if rule.LetterFirst && allowed.has(first) && !text.IsASCIILetter(first) && !strings.ContainsRune(rule.FirstExtra, first) {
			breach(fmt.Sprintf("a leading %q", string(first)))
		}
		if length > rule.Limit {
			breach(fmt.Sprintf("more than %d characters", rule.Limit))
		}
	}
	return breaches
}

// Sanitised is a label as the harshest hosts write it: in lower case, with an
// underscore for all but ASCII letters and digits.
func Sanitised(label string) string { return strings.ToLower(charset("").clean(label, perCodePoint)) }
