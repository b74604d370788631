package scan

import (
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Report is the result of a scan.
type Report struct {
	Summary Summary
	Servers []*catalog.Server
	// Findings has the new ones first, then the gravest, in the order of their codes.
	Findings []Finding
	// Host is nil unless one was chosen.
	Host *Outcome
	// Captures has the commands that save the missing catalogs.
	Captures []catalog.Capture
	// Script says the same to people.
	Script []string
	// Caveats says what the scan assumed, left out or cannot show.
	Caveats []string

	options Options
}

// A Summary counts what was scanned and found.
type Summary struct {
	Servers  int `json:"servers"`
	Tools    int `json:"tools"`
	Tokens   int `json:"tokens"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Failing counts the errors and warnings that the baseline does not have.
	Failing int `json:"failing"`
	// Incomplete counts the servers whose tools were not all seen.
	Incomplete int `json:"incomplete"`
}

// A Finding is one check's verdict on a whole group of tools or servers.
type Finding struct {
	// Check has this finding's own severity and advice.
	Check
	Message sim.Sentence
	Details []sim.Sentence
	Tools   []sim.Ref
	// Servers is set where the finding is about servers, not about some of their tools.
	Servers []string
	// Score and SharedWords are those of the best pair, in TC005.
	Score       float64
	SharedWords []string
	// Known means that the baseline has the finding already.
	Known bool
}

// Clean reports whether every tool was seen, and no error or warning was found.
func (s Summary) Clean() bool { return s.Errors+s.Warnings+s.Incomplete == 0 }

// Scope says what was scanned: "2 servers, 5 tools, ~310 tokens".
func (s Summary) Scope() string {
	return text.Count(s.Servers, "server") + ", " + text.Count(s.Tools, "tool") + ", ~" + text.Count(s.Tokens, "token")
}

// Verdict sums the findings up in a sentence or two.
func (r *Report) Verdict() string {
	s := r.Summary
	if s.Clean() {
		verdict := "No errors or warnings"
		if s.Notes > 0 {
			verdict += ", and " + text.Count(s.Notes, "note")
		}
		return verdict + ". That is no proof of safety: a scan reads definitions, and cannot see what a tool does."
	}
	verdict := text.List([]string{text.Count(s.Errors, "error"), text.Count(s.Warnings, "warning"), text.Count(s.Notes, "note")}) + "."
	if r.options.Baseline != nil {
		verdict += " New since the baseline, notes aside: " + text.Number(s.Failing) + "."
	}
	if s.Incomplete > 0 {
		verdict = "Incomplete: the tools of " + text.Count(s.Incomplete, "server") + " were not all checked. " + verdict
	}
	return verdict
}

// A Group is neighbouring findings that can share a heading and their advice.
type Group struct {
	Check
	Known    bool
	Findings []Finding
}

// Groups arranges the findings for people to read.
func (r *Report) Groups() []Group {
	var groups []Group
	start := 0
	for i, f := range r.Findings {
		if next := i + 1; next == len(r.Findings) || r.Findings[next].Check != f.Check || r.Findings[next].Known != f.Known {
			groups, start = append(groups, Group{f.Check, f.Known, r.Findings[start:next]}), next
		}
	}
	return groups
}
