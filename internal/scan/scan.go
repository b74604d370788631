// Package scan finds what goes wrong when real catalogs are merged, plans
// aliases, and turns collisions into a scenario. It is pure: the same catalogs
// and options give the same bytes. docs/findings.md describes each finding.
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
	// Host may be nil. The scan is then under the host that the configs show, if they show one and NoHost is not set.
	Host   *merge.Profile
	NoHost bool
	// Baseline may be nil.
	Baseline *Baseline
	// Ignore lists the codes to drop.
	Ignore []string
	// FailOn lists the codes that fail even as notes.
	FailOn       []string
	Suppressions []Suppression
	// Verbose makes a report for people list the findings that are [Standing.Quiet].
	Verbose bool
	// BaselinePath and SettingsPath are where SARIF puts a finding about those files. They may be empty.
	BaselinePath, SettingsPath string
	// Progress, if it is set, is called now and then with a share that rises from 0 to 1.
	Progress func(done float64)
}

// DefaultOptions choose no host, and ignore nothing.
func DefaultOptions() Options { return Options{Similarity: 0.72, Budget: 8000} }

// NoHostID is how users ask for [Options.NoHost].
const NoHostID = "none"

// HostFor is the host under which a set is scanned, or nil.
func (o Options) HostFor(set *catalog.Set) *merge.Profile {
	if o.Host != nil || o.NoHost {
		return o.Host
	}
	return set.ShownHost()
}

// Validate reports the first option that makes no sense. Its message starts with the option's name.
func (o Options) Validate() error {
	switch {
	case !(o.Similarity > 0 && o.Similarity <= 1):
		return errors.New("similarity must be above 0 and at most 1, such as 0.72")
	case o.Budget < 0:
		return errors.New("budget must be a number of tokens, such as 8000")
	}
	for _, code := range o.FailOn {
		if slices.Contains(o.Ignore, code) {
			return errors.New("fail-on " + code + " can never fail, because that code is ignored; choose one of the two")
		}
	}
	return nil
}

// A scan is a report in the making.
type scan struct {
	*inventory
	Options
	set       *catalog.Set
	namesakes [][]int
	host      *Outcome // or nil
	findings  []*Finding
	rules     suppressions
	// bytesTried counts the work of [scan.hashesInSomeOrder].
	bytesTried int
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
	isShown := o.Host == nil && o.HostFor(set) != nil
	o.Host = o.HostFor(set)
	offered := withoutAppTools(set, o.Host)
	s := newScan(offered, newInventory(offered.Servers), o)
	for _, check := range []func(){
		s.checkCollisions, s.checkBudget, s.checkServers, s.checkNames, s.checkSteering, s.checkHiddenText, s.checkSchemas,
		s.checkLists, s.checkPrefixes, s.checkHost, s.checkCaps, s.checkRulesOfConfigs,
		s.checkChanges, s.checkPurposes, s.checkAllHosts, s.suppress,
	} {
		check()
	}
	r := s.report()
	r.HostIsShown, r.given = isShown, set
	o.Progress(1)
	return r, nil
}

func newScan(set *catalog.Set, v *inventory, o Options) *scan {
	return &scan{inventory: v, Options: o, set: set, namesakes: v.namesakes(), host: v.under(o.Host), rules: newSuppressions(o.Suppressions)}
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

// byServer splits tools into the groups that each get a finding. Those that are suppressed stand apart.
func (s *scan) byServer(check Check, tools []int) [][]int {
	return partition(tools, func(t int) string { return s.keyOf(t) + s.suppressionOf(check, t) })
}

// together is byServer for a check whose finding covers all servers.
func (s *scan) together(check Check, tools []int) [][]int {
	return partition(tools, func(t int) string { return s.suppressionOf(check, t) })
}

func (s *scan) report() *Report {
	r := &Report{
		Set: s.set, Servers: s.servers, Host: s.host, Suggested: s.suggestedHost(), Gaps: s.set.Gaps(), Caveats: s.caveats(),
		Options: s.Options, inventory: s.inventory,
	}
	r.Summary = Summary{Servers: len(s.servers), Tools: len(s.tools)}
	for _, server := range s.servers {
		r.Summary.Tokens += server.Tokens()
		if server.State != catalog.Complete {
			r.Summary.Incomplete++
		}
	}
	for _, f := range s.findings {
		f.Known = !f.Suppressed && s.Baseline.has(f)
		f.Fails = !f.Known && !f.Suppressed && (f.Severity != Note || slices.Contains(s.FailOn, f.Code))
		r.Summary.count(f)
	}
	r.IdleGates = s.idleGates()
	r.Notices = append(s.notices(r.Suggested), convert(r.IdleGates, prose)...)
	slices.SortStableFunc(s.findings, func(a, b *Finding) int {
		return cmp.Or(a.urgency()-b.urgency(), a.Severity.rank()-b.Severity.rank(),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Advice, b.Advice))
	})
	r.Findings = convert(s.findings, func(f *Finding) Finding { return *f })
	return r
}

func (s *scan) caveats() []string {
	caveats := s.hostCaveats(s.Host)
	if gateway := s.gatewayCaveat(); gateway != "" {
		caveats = slices.Insert(caveats, 0, gateway)
	}
	if s.Host == nil || len(s.Host.BuiltIns) == 0 && s.Host.ID != merge.GenericID { // the generic host has its own caveat
		caveats = append(caveats, "The names of the host's built-in tools are not known, so they are not checked.")
	}
	if len(s.Ignore) > 0 {
		caveats = append(caveats, "Ignored: "+text.List(s.Ignore)+".")
	}
	return caveats
}
