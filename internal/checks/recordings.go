package checks

import (
	"fmt"
	"io/fs"

	"github.com/toolmerge/toolmerge/fixtures"
)

// A Recording is what one real host did when it was run.
type Recording struct {
	// Report has one finding for each of [All], in that order. The host's id is also that of its profile.
	*Report
	// Session is the default scenario, played with its default inputs.
	Session Finding
}

func readRecording(name string) (*Recording, error) {
	data, err := fs.ReadFile(fixtures.Recordings(), name)
	if err != nil {
		return nil, err
	}
	report, err := Read(data)
	if err != nil {
		return nil, err
	}
	sc, err := fixtures.Scenario(fixtures.Default)
	if err != nil {
		return nil, err
	}
	last := len(report.Checks) - 1
	session := report.Checks[last]
	session.Scenario, session.Inputs = sc, new(sc.Defaults())
	report.Checks = report.Checks[:last:last]
	return &Recording{report, session}, nil
}

// Recordings reads what each host that was run did, in the order of their ids. The page has only their [Summaries].
func Recordings() (all []*Recording) {
	files, _ := fs.ReadDir(fixtures.Recordings(), ".") // the compiler has checked that it is there
	for _, file := range files {
		recording, err := readRecording(file.Name())
		if err != nil {
			panic(fmt.Errorf("built-in recording %s: %w", file.Name(), err)) // a test reads each one
		}
		all = append(all, recording)
	}
	return all
}

// Finding returns what one of [All] found.
func (r *Recording) Finding(check string) (Finding, bool) {
	for _, finding := range r.Checks {
		if finding.ID == check {
			return finding, true
		}
	}
	return Finding{}, false
}
