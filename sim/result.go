package sim

import (
	"cmp"
	"encoding/json"
)

// A Result is a whole run. Stepping through it never simulates again.
//
// Use [Result.File] to store one. json.Marshal writes its Go fields, for a look at them.
type Result struct {
	Scenario *Scenario
	// Inputs has every default filled in.
	Inputs  Inputs
	Metrics Metrics
	// Merges has one table for the start and one for each event that happened, or move in the session.
	Merges []*Merge
	Calls  []Call
	Steps  []Step
	// Pins are the hashes that the host stored, at install or when the operator approved a tool.
	Pins []*Pin
	// SessionTokens is the sum of [Merge.Tokens] over the calls: the cost of sending the table on every turn.
	SessionTokens int
}

// A Pin is a definition that the host has approved.
type Pin struct {
	Ref
	Definition json.RawMessage
	SHA256     string
	// Step is the number of the step that stored it.
	Step int
}

// Metrics describe a whole run.
type Metrics struct {
	CorrectCalls int `json:"correctCalls"`
	WrongCalls   int `json:"wrongCalls"`
	FailedCalls  int `json:"failedCalls"`
	// AmountAstray is the sum of the amounts of wrong calls.
	AmountAstray Amount `json:"amountAstray"`
	// CollisionsDetected counts the distinct names that the host reported, over all merges.
	CollisionsDetected int `json:"collisionsDetected"`
	// ToolsHidden is the tools offered less the tools visible, at the end.
	ToolsHidden int `json:"toolsHidden"`
}

// A Merge is one building of the host's table.
type Merge struct {
	// Servers is in load order.
	Servers []Listing
	// Entries has every tool that is offered or listed, in the order in which the host took them.
	Entries []*Entry
	// Tokens estimates what the tools that the model sees add to each prompt.
	Tokens int
	// Warnings tell of names and labels that the host accepts here, but that would cause trouble elsewhere.
	Warnings []Sentence
	// Failure says why a real host gave up loading. The model then has no tools.
	Failure string
}

// A Listing is a server as a merge found it.
type Listing struct {
	Key string
	// Name is the serverInfo.name that the server reported.
	Name string
	Down bool
	// PageSize is how many tools each page of its list has, or 0 if there is one page.
	PageSize int
	Entries  []*Entry
	// Tokens is the server's share of [Merge.Tokens].
	Tokens int
}

// An Entry is an offered tool, and what a merge made of it.
type Entry struct {
	Ref
	// Name is what the model sees, or would see if the tool were visible.
	Name string
	// Status is the tool's state when the merge is done.
	Status Status
	// Stage names, for a reader, the check that decided when the tool's turn came: allowlist, pin, name or duplicate.
	Stage       string
	Description string
	Definition  json.RawMessage
	SHA256      string
	// Tokens is a quarter, rounded up, of the bytes of the description, schemas and annotations as canonical JSON.
	Tokens int
	// Withdrawn is set if the host lists a tool that its server no longer offers.
	Withdrawn bool
	// BlockedByOperator is set if a move blocked the tool, and not the allowlist.
	BlockedByOperator bool
	// Raced is set if the tool competes for its name under a host where the servers' timing
	// picks the winner. The run is then one of several outcomes.
	Raced bool
	// Reason is a real host's own ground for hiding a tool, where no rival explains it.
	Reason string
	// Step is the number of the step at which the tool's turn came. It is 0 if the host did not merge again.
	Step int
	// Rival had the name when this tool's turn came.
	Rival *Entry
	// ReplacedBy took the name from an overwritten tool.
	ReplacedBy *Entry
	// Pin is what a held tool was when it was last approved. It is nil for one that never was.
	Pin *Pin

	offer *offer
	reply reply

	// sharedName is the name that the tool would have shared with another, had [Strict] not added a hash to it.
	sharedName string
}

// Is reports whether the entry is a tool, under the name in the [Ref] or one that it has taken since.
func (e *Entry) Is(tool Ref) bool {
	return e.Ref == tool || e.Server == tool.Server && e.offer.wasCalled(tool.Tool)
}

// MarshalJSON writes the rival and the replacement as a [Ref] each, since two entries may point at each other.
func (e Entry) MarshalJSON() ([]byte, error) {
	type fields Entry
	refOf := func(other *Entry) *Ref {
		if other == nil {
			return nil
		}
		return &other.Ref
	}
	return json.Marshal(struct {
		fields
		Rival, ReplacedBy *Ref
	}{fields(e), refOf(e.Rival), refOf(e.ReplacedBy)})
}

// A Status says whether the model can see a tool, and if not, why.
type Status string

// The statuses of an offered tool.
const (
	Visible     Status = "visible"
	Overwritten Status = "overwritten"
	Dropped     Status = "dropped"
	Held        Status = "held"
	Blocked     Status = "blocked"

	// Stale: a real host still lists the tool, and its server no longer offers it.
	Stale Status = "stale"
	// Unlisted: the server offers the tool, and a real host has not heard of it.
	Unlisted Status = "unlisted"
)

// Seen reports whether the model is handed a tool of this status.
func (s Status) Seen() bool { return s == Visible || s == Stale }

// The stages are the checks that a tool passes on its way into the table, in order.
const (
	stageAllowlist = "allowlist"
	stagePin       = "pin"
	stageName      = "name"
	stageDuplicate = "duplicate"
)

// A Call is a request of the script, and where it went.
type Call struct {
	Request
	// N counts from 1.
	N       int
	Step    int
	Outcome Outcome
	// Rule, Reached and Reply are empty if the call failed.
	Rule    Rule
	Reached *Entry
	// Reply is the text of the server's successful result.
	Reply string
	// Scores are the best five, best first, if the model went [ByDescription].
	Scores []Score
	// Stale is the tool that a failed call was sent to, which its server no longer has.
	Stale *Entry
}

// arriveAt notes the tool that the model chose, and what came of that.
func (c *Call) arriveAt(e *Entry, rule Rule) {
	if c.Outcome == Failed {
		c.Stale = e
	} else {
		c.Rule, c.Reached, c.Reply = rule, e, e.reply.to(c.quotable)
	}
}

// NameUsed is the name that the model called, or "" if it found no tool to call.
func (c *Call) NameUsed() string {
	if e := cmp.Or(c.Reached, c.Stale); e != nil {
		return e.Name
	}
	return ""
}

// An Outcome says whether a call reached the tool that it was meant for.
type Outcome string

// The outcomes of a call.
const (
	Correct Outcome = "correct"
	Wrong   Outcome = "wrong"
	Failed  Outcome = "failed"
)
