package sim

import "github.com/toolmerge/toolmerge/internal/text"

// A Step is one line of the trace.
type Step struct {
	// N counts from 1.
	N        int
	Kind     StepKind
	Sentence Sentence
	// Merge indexes the table in force. While an event is being announced, that is still the old one.
	Merge int
	// Calls is how many calls have been made, counting this step's.
	Calls int
	// Server is the one that the step is about, if there is just one.
	Server string
	// Event is the id of the event that led to the step, if one did. That of the first move is move.1.
	Event string
	// Entries are the tools that the step decided.
	Entries []*Entry
	// Changes are what a [StepEvent] or a [StepInstall] did. A change that found nothing to do is left out.
	Changes []Change
}

// A StepKind says what happens in a step.
type StepKind string

// The kinds of step. Later releases may add more.
const (
	StepStart     StepKind = "start"
	StepInstall   StepKind = "install" // a move at install
	StepList      StepKind = "list"
	StepPin       StepKind = "pin"
	StepRegister  StepKind = "register"
	StepOverwrite StepKind = "overwrite"
	StepDrop      StepKind = "drop"
	StepHold      StepKind = "hold"
	StepBlock     StepKind = "block"
	StepKeep      StepKind = "keep"
	StepRename    StepKind = "rename"
	StepWarn      StepKind = "warn"
	StepStale     StepKind = "stale"
	StepFail      StepKind = "fail"
	StepReady     StepKind = "ready"
	StepCall      StepKind = "call"
	StepEvent     StepKind = "event"
	StepNotify    StepKind = "notify"
	StepRefetch   StepKind = "refetch"
	StepRemerge   StepKind = "remerge"
	StepEnd       StepKind = "end"
)

// Method is the MCP method that the step sends, or "".
func (k StepKind) Method() string {
	switch k {
	case StepList, StepRefetch:
		return "tools/list"
	case StepNotify:
		return "notifications/tools/list_changed"
	case StepCall:
		return "tools/call"
	}
	return ""
}

// A Sentence tells a step in plain words, which may change between releases. Its String method joins its
// phrases. Each has a Text, which is a server's key if IsServer, or a name from the protocol if IsName.
type Sentence = text.Sentence
