package scan

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Report is the result of a scan.
type Report struct {
	Summary Summary
	// Notices go right under the verdict, since they change how it should be read.
	Notices []text.Sentence
	Servers []*catalog.Server
	// Findings has those that fail first and the quiet ones last. Among equals, the gravest come first.
	Findings []Finding
	// AllFilters is the filters of all the fixes as one, if there are several and they work together.
	AllFilters *Fix
	// Host is nil unless one was chosen, or HostIsShown by the configs. Suggested is another that a config is for, or nil.
	Host        *Outcome
	HostIsShown bool
	Suggested   *merge.Profile
	// IdleGates says which of the codes to fail on cannot fail, and why. The Notices have it too.
	IdleGates []string
	// Gaps says why some tools may not have been seen. A report with any is incomplete.
	Gaps []string
	// Caveats says what the scan assumed, left out or cannot show.
	Caveats []string
	// Set and Options are what was scanned, and how. The options have the host, even if a config showed it.
	Set     *catalog.Set
	Options Options

	inventory *inventory
	// given is the Set before the host withheld the tools that are only for an app.
	given *catalog.Set
}

// A Summary counts what was scanned and found.
type Summary struct {
	Servers int `json:"servers"`
	Tools   int `json:"tools"`
	Tokens  int `json:"tokens"`
	// Errors, Warnings and Notes leave out the findings that are Suppressed.
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Failing counts the findings that fail a gate.
	Failing int `json:"failing"`
	// Incomplete counts the servers whose tools were not all seen.
	Incomplete int `json:"incomplete"`
	Suppressed int `json:"suppressed,omitzero"`
}

func (s *Summary) count(f *Finding) {
	switch {
	case f.Suppressed:
		s.Suppressed++
	case f.Severity == Error:
		s.Errors++
	case f.Severity == Warning:
		s.Warnings++
	default:
		s.Notes++
	}
	if f.Fails {
		s.Failing++
	}
}

// Clean reports whether every tool was seen, no error or warning was found, and nothing fails.
func (s Summary) Clean() bool { return s.Errors+s.Warnings+s.Incomplete+s.Failing == 0 }

// Scope says what was scanned: "2 servers, 5 tools, ~310 tokens".
func (s Summary) Scope() string {
	return text.Count(s.Servers, "server") + ", " + text.Count(s.Tools, "tool") + ", ~" + text.Count(s.Tokens, "token")
}

func (s Summary) severities() string {
	return text.List([]string{text.Count(s.Errors, "error"), text.Count(s.Warnings, "warning"), text.Count(s.Notes, "note")})
}

// Count counts the findings that pass a test.
func (r *Report) Count(test func(*Finding) bool) (n int) {
	for i := range r.Findings {
		if test(&r.Findings[i]) {
			n++
		}
	}
	return n
}

// Verdict is the report's answer, in a few short sentences.
func (r *Report) Verdict() string {
	s := r.Summary
	verdict := s.severities() + "."
	switch {
	case r.Options.Baseline != nil:
		verdict = r.news()
	case s.Clean() && s.Notes > 0:
		verdict = "No errors or warnings, and " + text.Count(s.Notes, "note") + "."
	case s.Clean():
		verdict = "No errors or warnings."
	}
	if n := r.Count(func(f *Finding) bool { return f.Fails && f.Severity == Note }); n > 0 {
		verdict += " " + text.Count(n, "note") + text.Pick(n, " fails", " fail") + ", as you asked."
	}
	if s.Suppressed > 0 {
		verdict += " " + text.Count(s.Suppressed, "finding") + text.Pick(s.Suppressed, " is", " are") + " suppressed."
	}
	switch {
	case s.Incomplete > 0:
		return "Incomplete: the tools of " + text.Count(s.Incomplete, "server") + " were not all checked. " + verdict
	case r.Gaps != nil:
		return "Incomplete: some servers or tools may have been left out. " + verdict
	case s.Clean():
		return verdict + " That is no proof of safety: a scan reads definitions, and cannot see what a tool does."
	}
	return verdict
}

// news is the verdict against a baseline.
func (r *Report) news() string {
	var fresh Summary
	for i := range r.Findings {
		if f := &r.Findings[i]; !f.Known {
			fresh.count(f)
		}
	}
	verdict := "New since the baseline: " + fresh.severities() + "."
	switch {
	case fresh.Errors+fresh.Warnings+fresh.Failing > 0:
	case fresh.Notes > 0:
		verdict = "No errors or warnings are new since the baseline. " +
			text.Count(fresh.Notes, "note") + text.Pick(fresh.Notes, " is", " are") + " new."
	default:
		verdict = "Nothing is new since the baseline."
	}
	return verdict
}

// NotShown counts the quiet findings in a sentence, or is empty if there are none.
func (r *Report) NotShown() string {
	var parts []string
	count := func(noun, one, many string, test func(*Finding) bool) {
		if n := r.Count(test); n > 0 {
			parts = append(parts, text.Count(n, noun)+text.Pick(n, one, many))
		}
	}
	count("finding", " that the baseline has", " that the baseline has", func(f *Finding) bool { return f.Known })
	count("note", " that needs no action", " that need no action", func(f *Finding) bool { return f.Quiet() && !f.Known && !f.Suppressed })
	count("suppressed finding", "", "", func(f *Finding) bool { return f.Suppressed })
	if parts == nil {
		return ""
	}
	return "Not shown: " + text.List(parts) + "."
}

// A Group is neighbouring findings that can share a heading and their advice.
type Group struct {
	Check
	Standing
	Findings []Finding
}

// SharedFix is what the fix of every finding says, if none has an edit, so that it can be said once. Else it is empty.
func (g Group) SharedFix() string {
	first := g.Findings[0].Fix
	differs := func(f Finding) bool { return f.Fix == nil || f.Fix.Kind != first.Kind }
	if first == nil || first.Edits != nil || slices.ContainsFunc(g.Findings, differs) {
		return ""
	}
	return first.Sentence.String()
}

// Groups arranges the findings for people to read.
func (r *Report) Groups() []Group {
	var groups []Group
	start := 0
	for i, f := range r.Findings {
		if next := i + 1; next == len(r.Findings) || r.Findings[next].Check != f.Check || r.Findings[next].Standing != f.Standing {
			groups, start = append(groups, Group{f.Check, f.Standing, r.Findings[start:next]}), next
		}
	}
	return groups
}
