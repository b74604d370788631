package merge

import (
	"maps"
	"slices"
)

// A Flaw is a form of schema that some host or provider refuses. Its value is worded to follow "has" in a sentence.
type Flaw string

// The flaws.
const (
	NoSchema        Flaw = "no input schema"
	NotObject       Flaw = `an input schema without "type": "object"`
	OutputNotObject Flaw = `an output schema without "type": "object"`
	BadArguments    Flaw = "a list of arguments that is not valid JSON Schema"
	BadRequired     Flaw = `a "required" at the top that is not a list`
	BareArgument    Flaw = "a word, number or list as the schema of an argument"
	BooleanArgument Flaw = "true or false as the schema of an argument"
	ArgumentName    Flaw = "an argument whose name is not 1 to 64 characters of A-Za-z0-9_.-"
	TopUnion        Flaw = "oneOf, anyOf or allOf at the top of the input schema"
	TopKeyword      Flaw = "enum, const or not at the top of the input schema"
	NoItems         Flaw = `an array without "items"`
	Invalid         Flaw = "an input schema that is not valid JSON Schema"
	ItemList        Flaw = `a list as "items", which JSON Schema 2020-12 does not allow`
	BrokenRef       Flaw = "a $ref that leads nowhere"
	OutputBrokenRef Flaw = "an output schema with a $ref that leads nowhere"
	OutputInvalid   Flaw = "an output schema that cannot be compiled"
	Lookaround      Flaw = "a pattern that looks ahead or behind"
	NoProperties    Flaw = `an input schema without "properties"`
	UnknownRequired Flaw = "a required argument that is not defined"
	NonTextEnum     Flaw = "an enum with a value that is not text"
)

// TypeScriptSDK is the library through which many hosts read a server's list.
const TypeScriptSDK = "the TypeScript SDK"

// A SchemaRule says who refuses a flaw, besides the hosts that have a rule of their own.
type SchemaRule struct {
	Flaw Flaw
	// Refusers are owners of [NameRules], or the [TypeScriptSDK].
	Refusers []string
	// Minor means that only some versions are reported to refuse it.
	Minor bool
	// OnlyUnder names the one host under which a form that MCP itself uses is known to fail.
	OnlyUnder string
}

// SchemaRules come from published rules and reported errors; docs/hosts.md has the sources.
var SchemaRules = []SchemaRule{
	{Flaw: NoSchema, Refusers: []string{TypeScriptSDK}},
	{Flaw: NotObject, Refusers: []string{TypeScriptSDK}},
	{Flaw: OutputNotObject, Refusers: []string{TypeScriptSDK}},
	{Flaw: BadArguments, Refusers: []string{TypeScriptSDK, openAIChat, openAIResponses, anthropic, gemini}},
	{Flaw: BadRequired, Refusers: []string{TypeScriptSDK, openAIChat, openAIResponses, anthropic, gemini}},
	{Flaw: BareArgument, Refusers: []string{TypeScriptSDK, openAIChat, openAIResponses, anthropic, gemini}},
	{Flaw: BooleanArgument, Refusers: []string{TypeScriptSDK}},
	{Flaw: ArgumentName, Refusers: []string{anthropic}},
	{Flaw: TopUnion, Refusers: []string{openAIChat, openAIResponses, anthropic}},
	{Flaw: TopKeyword, Refusers: []string{openAIChat, openAIResponses}},
	{Flaw: NoItems, Refusers: []string{openAIChat, openAIResponses, gemini}},
	{Flaw: Invalid, Refusers: []string{openAIChat, openAIResponses, anthropic, gemini}},
	{Flaw: ItemList, Refusers: []string{openAIChat, openAIResponses, anthropic}},
	{Flaw: BrokenRef, Refusers: []string{gemini}},
	{Flaw: OutputBrokenRef},
	{Flaw: OutputInvalid},
	{Flaw: Lookaround, Refusers: []string{openAIChat, openAIResponses}, Minor: true},
	{Flaw: NoProperties, Refusers: []string{openAIChat}, Minor: true, OnlyUnder: "langchain"},
	{Flaw: UnknownRequired, Refusers: []string{gemini}, Minor: true},
	{Flaw: NonTextEnum, Refusers: []string{gemini}, Minor: true},
}

// IsArgumentName reports whether Anthropic takes a name for one of a tool's arguments.
func IsArgumentName(name string) bool {
	return name != "" && len(name) <= 64 && charset("_.-").covers(name)
}

// An Effect is what a host does with a tool that has a flaw. Its value is worded to follow the host's name in a sentence.
type Effect string

// The effects. With none, the host passes the schema on to the provider.
const (
	Repairs      Effect = "repairs the schema"
	DropsTool    Effect = "leaves the tool out"
	DropsServer  Effect = "rejects the server's whole list"
	FailsLoad    Effect = "gives up on every server"
	FailsRequest Effect = "fails every request"
	// RefusesOlder appears in reports, but drops no tool: a merge assumes that every server speaks the newest revision.
	RefusesOlder Effect = "refuses the list if the server speaks a revision of MCP before 2026-07-28"
)

// Refuses reports whether the model goes without the tool.
func (e Effect) Refuses() bool { return e != "" && e != Repairs && e != RefusesOlder }

// EffectOf is what the host is known to do about a fault.
func (p *Profile) EffectOf(f Fault) Effect {
	if p.trustsOldDrafts && f.OldDraft && (f.Flaw == Invalid || f.Flaw == ItemList) {
		return ""
	}
	return p.Schemas[f.Flaw]
}

// effects is the form in which a host's row gives its rules on schemas.
type effects map[Effect][]Flaw

func (e effects) byFlaw() map[Flaw]Effect {
	byFlaw := map[Flaw]Effect{}
	for effect, flaws := range e {
		for _, flaw := range flaws {
			byFlaw[flaw] = effect
		}
	}
	return byFlaw
}

// overSDK adds a host's own rules to those of version 1 of the TypeScript SDK.
func (e effects) overSDK() map[Flaw]Effect {
	byFlaw := map[Flaw]Effect{}
	for _, rule := range SchemaRules {
		if slices.Contains(rule.Refusers, TypeScriptSDK) {
			byFlaw[rule.Flaw] = DropsServer
		}
	}
	maps.Copy(byFlaw, e.byFlaw())
	return byFlaw
}
