package merge

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Profile is one host's way of merging tools, as of the version that was run or read.
type Profile struct {
	ID, Title string
	// Version is the release that was run or the source that was read, and Assumes what was not verified.
	Version, Assumes string
	// Known says what each rule rests on.
	Known Evidence
	// Pattern shows how a name is built. Characters says which are replaced, and
	// LongNames what is cut; they are empty if nothing is.
	Pattern, Characters, LongNames string
	// Duplicates says what befalls two equal names, and Repeats a name that one server lists twice.
	Duplicates, Repeats string
	// Separator stands between the prefix and the tool. It is empty where there is no prefix.
	Separator string
	// Provider is the owner of the one [NameRule] that binds, if the host works with no other provider.
	Provider string
	// BuiltIns are the names of the host's own tools, if any are known.
	BuiltIns []string
	// ReadsServerInfo means that the prefix is made from what a server first
	// reports of itself. It stays, whatever the server reports later.
	ReadsServerInfo bool
	// Tells means that the user hears of a collision, by an error or a warning.
	Tells   bool
	Refresh Refresh
	// FirstPageOnly means that the host does not follow a list's nextCursor.
	FirstPageOnly bool
	// HidesAppTools means that the model does not get a tool whose _meta.ui.visibility lacks "model".
	HidesAppTools bool
	// NamesFirst means that by default the host sends the model only the tools' names, and a tool that looks one up.
	NamesFirst bool
	// MaxTools is the most tools that the host sends in one request, or 0 if no cap is known.
	MaxTools int
	// Schemas says what the host is known to do about flaws.
	Schemas map[Flaw]Effect
	// Settings has those of the generic host that are not the default, by name.
	Settings map[string]string
	// Config is nil for a library, and for a host whose config is not known.
	Config *Config

	// trustsOldDrafts means that the host validates only the schemas that are 2020-12.
	trustsOldDrafts bool
	// standIn has the settings of the generic host that is most like one of which too little is known.
	standIn map[string]string

	steps []step
	// duplicates settles a name that is taken. It is nil if the steps leave nothing to settle.
	duplicates rule
}

// Refresh is what a host does when a server's tools change.
type Refresh string

// The refresh rules.
const (
	// NeverRelists keeps the first list.
	NeverRelists Refresh = "never"
	// RelistsInPlace merges again, in the same order.
	RelistsInPlace Refresh = "in-place"
	// RelistsLast registers that server's tools again, last. A tool that was
	// displaced returns only when its own server refreshes.
	RelistsLast Refresh = "moves-last"
	// OnlyAdds takes those of a server's new names that are free. The model keeps every definition that it was once given.
	OnlyAdds Refresh = "only-adds"
	// RebuildsLast moves that server last, and merges again from nothing.
	RebuildsLast Refresh = "rebuilds-last"
	// RefusesCollision keeps the server's old tools if its new ones would collide.
	RefusesCollision Refresh = "refuses-clash"
	// CollisionFailsRun lists again, and stops if the new list collides.
	CollisionFailsRun Refresh = "clash-fails"
)

// All lists the profiles. The last is generic, with its default settings.
func All() []*Profile { return slices.Clone(profiles) }

// IDs lists the profiles' ids.
func IDs() []string {
	var ids []string
	for _, p := range profiles {
		ids = append(ids, p.ID)
	}
	return ids
}

// Find looks a profile up by its id.
func Find(id string) (*Profile, error) {
	for _, p := range profiles {
		if p.ID == id {
			return p, nil
		}
	}
	return nil, text.Unknown("host", id, IDs())
}

// FindWith is [Find], and gives the generic host its settings by name.
func FindWith(id string, values map[string]string) (*Profile, error) {
	if id != GenericID {
		return Find(id)
	}
	settings := DefaultSettings()
	for name, value := range values {
		if err := settings.Set(name, value); err != nil {
			return nil, err
		}
	}
	return Generic(settings), nil
}

// Partial reports whether so little is known of the host that a simulation of it would be a guess.
func (p *Profile) Partial() bool { return p.standIn != nil }

// FindPartial is the profile with this id if that is [Profile.Partial], and otherwise nil. The id may be "".
func FindPartial(id string) *Profile {
	for _, p := range profiles {
		if p.ID == id && p.Partial() {
			return p
		}
	}
	return nil
}

// InLab is the profile itself, or the generic host in place of one that is [Profile.Partial].
func (p *Profile) InLab() *Profile {
	if !p.Partial() {
		return p
	}
	generic, _ := FindWith(GenericID, p.standIn) // a test checks the settings
	return generic
}

// profiles is in the order in which menus and tables show them. Each has a file that starts with host_.
var profiles = []*Profile{
	// These were run.
	aiSDK, claudeCode, clineCLI, codex, continueCLI, copilotCLI, geminiCLI, langChainJS, mastra, openAIAgentsJS, openCode, qwenCode,
	// These were read.
	cline, continueEditor, dockerGateway, fastMCP, langChain, openAIAgents, openAIAgentsPrefixed, pydanticAI, pythonSDKGroup, vscode, zed,
	// These are partial.
	claudeDesktop, cursor, windsurf,
	Generic(DefaultSettings()),
}
