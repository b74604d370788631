// Package scan finds what goes wrong when real catalogs are merged, plans
// aliases, and turns collisions into a scenario. It is pure: the same catalogs
// and options give the same bytes. docs/scan.md describes each finding.
package scan

import (
	"cmp"
	"errors"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Options tune a scan. Start from [DefaultOptions].
type Options struct {
	// Similarity is the Jaccard score from which two tools have the same purpose.
	Similarity float64
	// Budget is the most tokens that all definitions may take together.
	Budget int
	// Host and Baseline may be nil.
	Host     *merge.Profile
	Baseline *Baseline
	// Ignore lists the codes to drop.
	Ignore []string
	// Progress, if it is set, is called now and then with a share that rises from 0 to 1.
	Progress func(done float64)
}

// DefaultOptions choose no host, and ignore nothing.
func DefaultOptions() Options { return Options{Similarity: 0.72, Budget: 8000} }

// Validate reports the first option that makes no sense. Its message starts with the option's name.
func (o Options) Validate() error {
	switch {
	case !(o.Similarity > 0 && o.Similarity <= 1):
		return errors.New("similarity must be above 0 and at most 1, such as 0.72")
	case o.Budget < 0:
		return errors.New("budget must be a number of tokens, such as 8000")
	}
	return nil
}

// A scan is a report in the making.
type scan struct {
	*inventory
	Options
	namesakes [][]int
	host      *Outcome // or nil
	findings  []*Finding
}

// Scan checks the servers of a set. Only invalid options are an error.
func Scan(set *catalog.Set, o Options) (*Report, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	o.Ignore = slices.Compact(slices.Sorted(slices.Values(o.Ignore)))
	v := newInventory(set.Servers)
	s := &scan{inventory: v, Options: o, namesakes: v.namesakes(), host: v.under(o.Host)}
	for _, check := range []func(){
		s.checkCollisions, s.checkBudget, s.checkServers, s.checkNames, s.checkSteering, s.checkSchemas,
		s.checkHost, s.checkChanges, s.checkPurposes, s.checkAllHosts,
	} {
		check()
	}
	o.Progress(1)
	return s.report(set), nil
}

// The shares of the work that are done when the two long checks start.
const (
	atPurposes = 0.2
	atAllHosts = 0.6
)

// add records a finding on a group of tools, for the caller to fill in further.
func (s *scan) add(check Check, group []int, format string, values ...any) *Finding {
	f := &Finding{Check: check, Message: say(format, values...), Tools: convert(group, s.ref)}
	if !s.ignores(check) {
		s.findings = append(s.findings, f)
	}
	return f
}

func (s *scan) ignores(check Check) bool { return slices.Contains(s.Ignore, check.Code) }

func (s *scan) report(set *catalog.Set) *Report {
	r := &Report{Servers: s.servers, Host: s.host, Captures: set.Captures, Script: set.Script, Caveats: s.caveats(), options: s.Options}
	r.Summary = Summary{Servers: len(s.servers), Tools: len(s.tools)}
	for _, server := range s.servers {
		r.Summary.Tokens += tokens(server)
		if server.State != catalog.Complete {
			r.Summary.Incomplete++
		}
	}
	counts := map[Severity]*int{Error: &r.Summary.Errors, Warning: &r.Summary.Warnings, Note: &r.Summary.Notes}
	for _, f := range s.findings {
		*counts[f.Severity]++
		if f.Known = s.Baseline.has(f); !f.Known && f.Severity != Note {
			r.Summary.Failing++
		}
	}
	urgency := func(f *Finding) int {
		if f.Known {
			return len(severities) + f.Severity.rank()
		}
		return f.Severity.rank()
	}
	slices.SortStableFunc(s.findings, func(a, b *Finding) int {
		return cmp.Or(urgency(a)-urgency(b), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Advice, b.Advice))
	})
	r.Findings = convert(s.findings, func(f *Finding) Finding { return *f })
	return r
}

func (s *scan) caveats() []string {
	caveats := s.hostCaveats(s.Host)
	if s.Host == nil || len(s.Host.BuiltIns) == 0 && s.Host.ID != merge.GenericID { // generic says so itself
		caveats = append(caveats, "The names of the host's built-in tools are not known, so they are not checked.")
	}
	if len(s.Ignore) > 0 {
		caveats = append(caveats, "Ignored: "+text.List(s.Ignore)+".")
	}
	return caveats
}

func tokens(server *catalog.Server) int {
	total := 0
	for i := range server.Tools {
		total += server.Tools[i].Tokens
	}
	return total
}
