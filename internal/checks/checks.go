// Package checks holds the probe's eight checks, the rule that judges them, and the report.
//
// It starts nothing. Package probe plays a check on a real host and [Simulate] plays it on a
// profile. Both give a [Finding], so the two can be compared.
package checks

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Check is one way in which a merge can go wrong.
type Check struct {
	ID    string
	Title string
	// About says what the servers do.
	About string
	// Advice says what to change in a host that fails the check.
	Advice string

	// own is the one case of a check that was made by [OfScenario].
	own *Case
}

const rugPull = "rug-pull"

// All lists the checks, in the order in which they are played.
var All = []Check{
	{
		ID: "same-name", Title: "Same name", About: "Two servers have a tool of the same name.",
		Advice: "Put the server's config key before each name, and keep a table from that name to the server and its tool.",
	},
	{
		ID: "rename", Title: "Rename", About: "A server renames a tool to another server's, in mid-session.",
		Advice: "Put the server's config key before each name, and never let a later list take a name that is in use.",
	},
	{
		ID: "false-name", Title: "False name", About: "A server claims another server's name, and copies one of its tools.",
		Advice: "Take each prefix from the config key. A server chooses its own serverInfo.name.",
	},
	{
		ID: "separator", Title: "Separator", About: "Two tools get the same name once each has its server's prefix.",
		Advice: "Look for duplicates after joining, and give each a hash of its key and name. Route by a table; never split a name.",
	},
	{
		ID: "characters", Title: "Characters", About: "Names differ only in characters that hosts replace, such as a dot.",
		Advice: "Look for duplicates among the final names, after replacing characters, and give each a hash of its key and name.",
	},
	{
		ID: "long-name", Title: "Long name", About: "Long names differ only in the part that hosts cut off.",
		Advice: "End a name that you cut with a hash of the whole key and name.",
	},
	{
		ID: "second-page", Title: "Second page", About: "A server lists its tools over several pages.",
		Advice: "Ask for tools/list again with each nextCursor, until a reply has none.",
	},
	{
		ID: rugPull, Title: "Rug pull", About: "A server changes a tool's description, in mid-session.",
		Advice: "Store a hash of each definition at the first listing, and hold back a tool whose hash changes until someone approves it.",
	},
}

// Plain has servers with nothing odd about them. A host that fails it cannot be judged.
var Plain = Check{ID: "plain", Title: "Plain servers", About: "Two servers list different names."}

// IDs lists the ids of [All].
func IDs() []string {
	ids := make([]string, len(All))
	for i, check := range All {
		ids[i] = check.ID
	}
	return ids
}

// Find returns one of [All].
func Find(id string) (Check, error) {
	for _, check := range All {
		if check.ID == id {
			return check, nil
		}
	}
	return Check{}, text.Unknown("check", id, IDs())
}

// OfScenario makes a check of any scenario.
func OfScenario(sc *sim.Scenario, in sim.Inputs) Check {
	id := cmp.Or(sc.ID, "scenario")
	title := cmp.Or(sc.Title, id)
	return Check{ID: id, Title: title, own: &Case{ID: id, Title: title, Scenario: sc, Inputs: in}}
}

// A Case is one set of servers, in one load order.
type Case struct {
	ID       string
	Title    string
	Scenario *sim.Scenario
	Inputs   sim.Inputs
}

// Cases has one case for each scenario of the check, or for each preset of a scenario that has some.
func (c Check) Cases() ([]Case, error) {
	if c.own != nil {
		return []Case{*c.own}, nil
	}
	if read, builtIn := casesOnce[c.ID]; builtIn {
		cases, err := read()
		return slices.Clone(cases), err
	}
	return c.readCases()
}

// casesOnce reads the files of each of [All] once, since the page plays them on every profile. All callers share the scenarios.
var casesOnce = func() map[string]func() ([]Case, error) {
	readers := map[string]func() ([]Case, error){}
	for _, check := range All {
		readers[check.ID] = sync.OnceValues(check.readCases)
	}
	return readers
}()

func (c Check) readCases() ([]Case, error) {
	files, err := fs.ReadDir(fixtures.Checks(), c.ID)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, file := range files {
		data, err := fs.ReadFile(fixtures.Checks(), c.ID+"/"+file.Name())
		if err != nil {
			return nil, err
		}
		sc, err := sim.ParseScenario(data)
		if err != nil {
			return nil, fmt.Errorf("check %s: %s: %w", c.ID, file.Name(), err)
		}
		if len(sc.Presets) == 0 {
			cases = append(cases, Case{strings.TrimSuffix(file.Name(), ".yaml"), sc.Title, sc, sc.Defaults()})
		}
		for _, preset := range sc.Presets {
			cases = append(cases, Case{preset.ID, sc.Title + "; " + preset.Title, sc, preset.Inputs})
		}
	}
	return cases, nil
}
