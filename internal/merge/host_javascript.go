package merge

import "github.com/toolmerge/toolmerge/internal/text"

// These hosts are JavaScript libraries. Each was run in a short agent, which internal/probe/launch has.

var aiSDK = &Profile{
	ID: "ai-sdk", Title: "AI SDK", Version: "release 6.0.347, with @ai-sdk/mcp 1.0.102", Known: recorded,
	Assumes: "The program merges as the SDK's cookbook does: it lists each server once, and spreads the tools into one object.",
	Pattern: "TOOL", Duplicates: "the last wins",
	Refresh:    NeverRelists,
	Schemas:    effects{FailsLoad: {NoSchema, NotObject, BadArguments}}.byFlaw(),
	duplicates: lastWins,
}

var langChainJS = &Profile{
	ID: "langchain-js", Title: "LangChain.js", Version: "release 2.0.3 of @langchain/mcp-adapters", Known: recorded,
	Assumes: "The program lists the tools once, with the adapter's default settings, and hands them to createAgent.",
	Pattern: "KEY_TOOL", Separator: "_", Duplicates: "the load fails", Tells: true,
	Refresh: NeverRelists,
	Schemas: failsAsSDK2,
	steps:   []step{nameEach(join("_"))}, duplicates: failLoad,
}

var mastra = &Profile{
	ID: "mastra", Title: "Mastra", Version: "release 2.11.0 of @mastra/mcp, with @mastra/core 1.85.0", Known: recorded,
	Assumes: "The program lists the tools once, with listTools, and hands them to an agent.",
	Pattern: "KEY_TOOL", Separator: "_", Characters: replacesUnsafe, LongNames: "cut to 63",
	Duplicates: "the last wins, or the load fails if replacing or cutting made them equal", Repeats: "the last stays",
	Refresh: NeverRelists,
	Schemas: effects{
		DropsServer:  {NoSchema, NotObject},
		DropsTool:    {BadArguments, BadRequired, BareArgument, Invalid},
		RefusesOlder: {OutputNotObject},
	}.byFlaw(),
	steps: []step{nameEach(join("_")), onCollision(finalName, lastWins), nameEach(mastraName)}, duplicates: failLoad,
}

var openAIAgentsJS = &Profile{
	ID: "openai-agents-js", Title: "OpenAI Agents SDK for JavaScript", Version: "release 0.20.0", Known: recorded,
	Assumes: "Tool lists are not cached, and no prefix is turned on.",
	Pattern: "TOOL", Characters: "all outside A-Za-z0-9_ become _", Duplicates: "the load fails", Tells: true,
	Refresh: CollisionFailsRun,
	Schemas: failsAsSDK2,
	steps:   []step{nameEach(func(_, tool string) string { return charset("_").clean(tool, perUTF16Unit) })}, duplicates: failLoad,
}

// failsAsSDK2 is for a host that gives up when version 2 of the TypeScript SDK rejects a list.
var failsAsSDK2 = effects{
	FailsLoad:    {NoSchema, NotObject},
	RefusesOlder: {OutputNotObject, BadArguments, BadRequired},
}.byFlaw()

func mastraName(key, tool string) string {
	name := joinSafely("", "_")(key, tool)
	if first := rune(name[0]); !text.IsASCIILetter(first) && first != '_' {
		name = "_" + name
	}
	return head(name, 63)
}
