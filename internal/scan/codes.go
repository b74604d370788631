package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Severity says whether a finding fails a strict scan. A note never does.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// severities runs from the gravest.
var severities = []Severity{Error, Warning, Note}

func (s Severity) rank() int { return slices.Index(severities, s) }

// A Check is one kind of finding.
type Check struct {
	Code string
	// Severity is the usual one. A finding may have a lower.
	Severity Severity
	// Lesson is the id of the lesson that explains the check.
	Lesson        string
	Title, Advice string
}

var (
	sameName = Check{"TC001", Error, "1", "The same name on several servers",
		"Rename all but one, as an alias plan suggests, or use a host that prefixes each tool with its server's key."}
	nearName = Check{"TC002", Warning, "9", "Names that differ only in case or punctuation",
		"Give them names that a model cannot mix up, as an alias plan suggests."}
	otherSchema = Check{"TC003", Error, "8", "Colliding tools take different input",
		"Keep the names apart: a call that is written for one of these tools does not fit the other."}
	otherReadOnly = Check{"TC004", Warning, "8", "Colliding tools disagree on being read-only",
		"Keep the names apart, and approve neither by name alone: a call that is meant to read could write."}
	samePurpose = Check{"TC005", Warning, "11", "Tools with nearly the same purpose",
		"Say in each description what sets the tool apart, or turn all but one of them off."}
	overBudget = Check{"TC006", Warning, "12", "The definitions pass the token budget",
		"Turn off the servers and tools that a task does not need, or raise the budget if you accept the cost."}

	repeatedName = Check{"TM001", Error, "10", "One server lists a name twice",
		"Have the server's author rename or remove one: a call carries only the name, so no host can reach both."}
	refusedName = Check{"TM002", Warning, "9", "A name that MCP advises against or a provider refuses",
		"If you use such a provider, rename the tool or its key. All take a letter, then up to 63 letters, digits and underscores."}
	sameIdentity = Check{"TM003", Warning, "4", "Servers that are hard to tell apart",
		"Give each server a key that differs in its letters or digits, and prefix by that key, not by what a server calls itself."}
	mergedByHost = Check{"TM004", Error, "9", "Names that collide once the host has built them",
		"Shorten or change the key, or rename a tool, so that the part which differs survives."}
	steering = Check{"TM005", Warning, "5", "A description that steers the model",
		"Read the whole description. Remove the server if it claims calls that belong to another: prefixes do not stop this."}
	incomplete = Check{"TM006", Warning, "3", "A catalog is incomplete",
		"Save the server's whole, current list of tools, and scan again."}
	added = Check{"TM007", Note, "3", "Tools added since the baseline",
		"Read the new definitions, then save this scan as the baseline."}
	removed = Check{"TM008", Note, "3", "Tools removed since the baseline",
		"Check that no prompt or allowlist still names them, then save this scan as the baseline."}
	redefined = Check{"TM009", Warning, "6", "Tools redefined since the baseline",
		"Read what changed, since approval by name would still let the tool run. If you accept it, save this scan as the baseline."}
	genericName = Check{"TM010", Note, "9", "A generic name",
		"Say in the name what the tool works on, as in search_tickets: the next server may well bring the same name."}
	mergedSomewhere = Check{"TM011", Note, "2", "Some hosts would merge or lose tools",
		"Choose your host, with --host on the command line, to see which calls are affected."}
	refusedByHost = Check{"TM012", Error, "9", "The host refuses a tool",
		"Choose a shorter, plainer key, or rename the tool."}
	builtInName = Check{"TM013", Error, "10", "A tool has the name of one of the host's own",
		"Rename the tool, or turn on the host's prefixes."}
	innerSeparator = Check{"TM014", Warning, "9", "The separator inside a key or a name",
		"Use a single underscore, so that the full name splits in only one way."}
	foreignKey = Check{"TM015", Warning, "9", "A key that is not ASCII",
		"Choose a key of ASCII letters and digits."}
	sameCatalog = Check{"TM016", Note, "2", "Servers with the same catalog",
		"Remove one if it is a leftover. If both are meant, as with test and live, use a host that prefixes by key."}
	notAnObject = Check{"TM017", Note, "12", "An input schema that is not of type object",
		"Report it to the server's author: the model may be told nothing about the arguments, and a strict client refuses the list."}
)

// Checks lists every check, in the order of the codes.
func Checks() []Check {
	return []Check{
		sameName, nearName, otherSchema, otherReadOnly, samePurpose, overBudget,
		repeatedName, refusedName, sameIdentity, mergedByHost, steering, incomplete, added, removed, redefined,
		genericName, mergedSomewhere, refusedByHost, builtInName, innerSeparator, foreignKey, sameCatalog, notAnObject,
	}
}

// Codes lists the checks' codes.
func Codes() []string {
	var codes []string
	for _, c := range Checks() {
		codes = append(codes, c.Code)
	}
	return codes
}

// ParseCode reads a code in any letter case.
func ParseCode(typed string) (string, error) {
	code := strings.ToUpper(strings.TrimSpace(typed))
	return code, text.OneOf("code", code, Codes())
}
