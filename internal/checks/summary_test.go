package checks_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestTheSummariesAreThoseOfTheRecordingsAndTheProfiles(t *testing.T) {
	var all []checks.Summary
	for _, recording := range checks.Recordings() {
		all = append(all, recordedSummary(recording))
	}
	for _, profile := range merge.All() {
		if !profile.WasRun() && !profile.Partial() && profile.ID != merge.GenericID {
			all = append(all, simulatedSummary(profile.ID))
		}
	}
	// With a line for each outcome, a diff shows which result has changed.
	lines := strings.NewReplacer(`{"host"`, "\n"+`{"host"`, `{"result"`, "\n  "+`{"result"`)
	testkit.Golden(t, "summaries.json", lines.Replace(string(testkit.Must(json.Marshal(all))))+"\n")
	if !testkit.Updating() {
		testkit.Equal(t, "what the page reads", checks.Summaries(), all)
	}
}

func recordedSummary(recording *checks.Recording) checks.Summary {
	summary := checks.Summary{Host: recording.Host, Date: recording.Date, Session: recording.Session.Outcome()}
	for _, finding := range recording.Checks {
		summary.Checks = append(summary.Checks, finding.Outcome())
	}
	return summary
}

func simulatedSummary(host string) checks.Summary {
	outcome := func(check checks.Check) checks.Outcome {
		return testkit.Must(checks.Simulate(check, sim.Inputs{Host: host})).Outcome()
	}
	sc := testkit.Must(fixtures.Scenario(fixtures.Default))
	summary := checks.Summary{Host: checks.Host{ID: host}, Session: outcome(checks.OfScenario(sc, sc.Defaults()))}
	for _, check := range checks.All {
		summary.Checks = append(summary.Checks, outcome(check))
	}
	return summary
}
