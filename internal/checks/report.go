package checks

import (
	"encoding/json"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/sim"
)

// Format is that of a report's file.
var Format = jsondoc.Format{Kind: "probe", Version: 1}

// A Report says what one host did. It holds the scenarios' names and where calls arrived,
// and nothing that the host said to the model or wrote to the terminal.
type Report struct {
	// Toolmerge is the version that made the report.
	Toolmerge string `json:"toolmerge,omitempty"`
	// Date is the day of the runs, as 2006-01-02.
	Date   string    `json:"date,omitempty"`
	Host   Host      `json:"host"`
	Checks []Finding `json:"checks"`
}

// A Host is the program that was probed.
type Host struct {
	// ID is a host's id, or else "gateway" or "agent".
	ID      string `json:"id"`
	Title   string `json:"title,omitempty"`
	Version string `json:"version,omitempty"`
}

// A Finding is what one check found.
type Finding struct {
	ID     string `json:"id"`
	Result Result `json:"result"`
	// Varies is set if two runs of one case sent a call to different tools.
	Varies bool  `json:"varies,omitempty"`
	Runs   []Run `json:"runs"`
	// Inputs and Scenario are set if a scenario was played in place of the checks.
	Inputs   *sim.Inputs   `json:"inputs,omitempty"`
	Scenario *sim.Scenario `json:"-"`
}

// A Run is one start of the host, on the servers of one [Case].
type Run struct {
	Case  string `json:"case"`
	Title string `json:"title,omitempty"`
	// Order is that of the servers in the host's config.
	Order  []string `json:"order"`
	Timing Timing   `json:"timing,omitempty"`
	Result Result   `json:"result"`
	// Refusal says how the host gave up, if it did. The lists and calls end there.
	Refusal string `json:"refusal,omitempty"`
	Lists   []List `json:"lists"`
	Calls   []Call `json:"calls"`

	// Said is the host's last output before it gave up. It is not stored, since it may hold anything.
	Said string `json:"-"`
}

// A Timing is the order in which the servers were made to answer. It is empty if they answered as soon as they could.
type Timing string

// The timings of a replay.
const (
	InOrder  Timing = "in-order"
	Reversed Timing = "reversed"
)

// Meaning says how the servers answered, as in "played again with …".
func (t Timing) Meaning() string {
	switch t {
	case InOrder:
		return "the servers answering in load order"
	case Reversed:
		return "the servers answering in reverse"
	}
	return "the servers answering at once"
}

// ListAt is the list from which the model chose, when so many calls had been made.
func (r Run) ListAt(calls int) (list List) {
	for _, l := range r.Lists {
		if l.After <= calls {
			list = l
		}
	}
	return list
}

// IsStale reports whether one of the run's lists is.
func (r Run) IsStale() bool {
	return slices.ContainsFunc(r.Lists, func(l List) bool { return l.Stale })
}

// A List is the scenario's tools as the model was offered them: at the start, and after each change.
type List struct {
	// After is the number of calls that had been made.
	After   int     `json:"after"`
	Offered []Offer `json:"offered"`
	// Missing has the tools that were there from the start, unchanged, and are not offered.
	Missing []sim.Ref `json:"missing,omitempty"`
	// Stale is set if a server had changed, and there is no sign that the host applied its new list.
	Stale bool `json:"stale,omitempty"`
	// Unapplied is set too if the host did ask for that list.
	Unapplied bool `json:"unapplied,omitempty"`
}

// An Offer is a name that the model could call, and the tool whose definition came with it.
type Offer struct {
	Name string `json:"name"`
	sim.Ref
	// Changed is set if the definition is not one that the server listed at the start.
	Changed bool `json:"changed,omitempty"`
}

// A Call is one call of the script, and where it arrived.
type Call struct {
	Meant sim.Ref `json:"meant"`
	// Changed is set if the tool that is meant is new, gone or changed since the start.
	Changed bool `json:"changed,omitempty"`
	// Name is what the model called. It is empty if there was nothing to call.
	Name string `json:"name,omitempty"`
	// Reached is nil if the call arrived at no tool.
	Reached *sim.Ref `json:"reached"`
}

// Result is the worst of the checks' results.
func (r *Report) Result() Result {
	result := Right
	for _, finding := range r.Checks {
		result = worse(result, finding.Result)
	}
	return result
}

// JSON is the report as a file, which [Read] reads back.
func (r *Report) JSON() []byte {
	type storedFinding struct {
		Finding
		Scenario json.RawMessage `json:"scenario,omitempty"`
	}
	file := struct {
		Format string `json:"format"`
		*Report
		Checks []storedFinding `json:"checks"`
	}{Format: Format.String(), Report: r}
	for _, finding := range r.Checks {
		stored := storedFinding{Finding: finding}
		if finding.Scenario != nil {
			stored.Scenario = finding.Scenario.JSON()
		}
		file.Checks = append(file.Checks, stored)
	}
	return jsondoc.EncodeFile(file)
}
