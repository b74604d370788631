package checks_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestTheManualsTablesOfHostsAreCurrent(t *testing.T) {
	rules := factsTable("Name", "Two tools at one name", "One server lists a name twice", "A server's tools change", "Pages of a list")
	generic := []string{code(merge.GenericID), "[as you set it](#any-other-host)", "as you set it", "the same", "listed again", "all are read"}
	testkit.Generated(t, "../../docs/hosts.md", map[string]string{
		"results": testkit.Table(resultsTable()),
		"rules":   testkit.Table(append(rules, generic)),
		"names":   testkit.Table(factsTable("Odd characters", "A long name")),
		"sources": sourcesList(),
		"schemas": testkit.Table(schemasTable()),
	})
}

func TestTheManualsTableOfChecksIsCurrent(t *testing.T) {
	rows := [][]string{{"Check", "What the servers do"}}
	for _, check := range checks.All {
		rows = append(rows, []string{code(check.ID), check.About})
	}
	testkit.Generated(t, "../../docs/testing-hosts.md", map[string]string{"checks": testkit.Table(rows)})
}

func TestTheReadmeSaysWhatRealHostsDid(t *testing.T) {
	rows := [][]string{{"When", "A call reached the wrong tool in"}}
	for _, id := range []string{"same-name", "separator", "characters", "long-name"} {
		when := strings.TrimSuffix(testkit.Must(checks.Find(id)).About, ".")
		rows = append(rows, []string{when, strings.Join(wrongIn(id), ", ")})
	}
	const format = "Of %d hosts and frameworks that we ran with a scripted model, %d sent a call to the wrong tool."
	lead := fmt.Sprintf(format, len(checks.Recordings()), len(wrongIn(checks.IDs()...)))
	testkit.Generated(t, "../../README.md", map[string]string{"summary": lead + "\n\n" + testkit.Table(rows)})
}

// wrongIn names the hosts, with their versions, that sent a call to the wrong tool in any of the checks.
func wrongIn(ids ...string) (hosts []string) {
	isWrong := func(f checks.Finding) bool { return f.Result == checks.Wrong && slices.Contains(ids, f.ID) }
	for _, recording := range checks.Recordings() {
		if slices.ContainsFunc(recording.Checks, isWrong) {
			hosts = append(hosts, recording.Host.Title+" "+recording.Host.Version)
		}
	}
	return hosts
}

func resultsTable() [][]string {
	rows := [][]string{slices.Concat([]string{"Host", "Version"}, checks.IDs(), []string{"Bookstore"})}
	for _, recording := range checks.Recordings() {
		row := []string{recording.Host.Title, recording.Host.Version}
		for _, finding := range recording.Checks {
			cell := string(finding.Result)
			if finding.Result == checks.Wrong {
				cell = "**wrong**"
			}
			if finding.Varies {
				cell += `\*`
			}
			row = append(row, cell)
		}
		rows = append(rows, append(row, sessionCell(recording.Session.Runs[0])))
	}
	return rows
}

func sessionCell(run checks.Run) string {
	if run.Result == checks.Refused {
		return string(run.Result)
	}
	wrong := slices.DeleteFunc(slices.Clone(run.Calls), func(c checks.Call) bool { return !c.Wrong() })
	return fmt.Sprintf("%d of %d", len(wrong), len(run.Calls))
}

// factsTable leaves out a host of which there is nothing to say on any of the topics.
func factsTable(topics ...string) [][]string {
	rows := [][]string{append([]string{"ID"}, topics...)}
	for _, profile := range merge.All() {
		row, notable := []string{code(profile.ID)}, false
		for _, fact := range profile.Facts() {
			if !slices.Contains(topics, fact.Topic) {
				continue
			}
			cell := codeWords.ReplaceAllString(fact.Says, "`$0`")
			if fact.Basis == merge.Read {
				cell += " *(read)*"
			}
			row, notable = append(row, cell), notable || fact.Basis != merge.Unknown && fact.Says != "kept"
		}
		if notable {
			rows = append(rows, row)
		}
	}
	return rows
}

// codeWords matches a pattern of names, a set of characters, or an underscore that stands alone.
var codeWords = regexp.MustCompile(`[\w-]*TOOL|(A-Z)?a-z0-9[_:@/.-]*|\b_\b`)

func sourcesList() string {
	var items []string
	for _, profile := range merge.All() {
		if profile.ID != merge.GenericID {
			assumes := codeWords.ReplaceAllString(profile.Assumes, "`$0`")
			items = append(items, fmt.Sprintf("- **%s** (%s). %s %s\n", profile.Title, code(profile.ID), profile.Source(), assumes))
		}
	}
	return strings.Join(items, "")
}

func schemasTable() [][]string {
	rows := [][]string{{
		"The tool has", "Refused by", "The tool is left out", "Its server's list is rejected", "Everything fails",
		"Refused from an older server", "Repaired",
	}}
	for _, rule := range merge.SchemaRules {
		hostsThat := func(effects ...merge.Effect) string {
			var ids []string
			for _, profile := range merge.All() {
				if slices.Contains(effects, profile.Schemas[rule.Flaw]) {
					ids = append(ids, code(profile.ID))
				}
			}
			return strings.Join(ids, ", ")
		}
		refusers := strings.Replace(strings.Join(rule.Refusers, ", "), "OpenAI Chat Completions, OpenAI Responses", "OpenAI", 1)
		if rule.Minor {
			refusers = "some versions of " + refusers
		}
		rows = append(rows, []string{
			string(rule.Flaw), refusers,
			hostsThat(merge.DropsTool), hostsThat(merge.DropsServer), hostsThat(merge.FailsLoad, merge.FailsRequest),
			hostsThat(merge.RefusesOlder), hostsThat(merge.Repairs),
		})
	}
	return rows
}

func code(s string) string { return "`" + s + "`" }
