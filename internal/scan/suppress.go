package scan

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Suppression accepts findings, for a reason. A Code, Server or Tool that is empty matches any.
type Suppression struct {
	Code   string `json:"code,omitempty"`
	Server string `json:"server,omitempty"`
	Tool   string `json:"tool,omitempty"`
	Reason string `json:"reason"`
}

func (s Suppression) pattern() Member { return Member{s.Code, sim.Ref{Server: s.Server, Tool: s.Tool}} }

// Suppressions gives the narrowest ones that together accept the finding.
func (f *Finding) Suppressions(reason string) []Suppression {
	members := f.atFault()
	if f.IsConflict() {
		members = members[1:]
	}
	return convert(slices.Compact(members), func(m Member) Suppression { return Suppression{m.Code, m.Server, m.Tool, reason} })
}

func (f *Finding) atFault() []Member {
	if f.culprits != nil {
		return f.asMembers(f.culprits)
	}
	return f.Members()
}

// suppressions has the reason for each pattern.
type suppressions map[Member]string

func newSuppressions(list []Suppression) suppressions {
	reasons := suppressions{}
	for _, s := range slices.Backward(list) {
		reasons[s.pattern()] = s.Reason
	}
	return reasons
}

// matching lists the patterns that match a member, the narrowest first.
func (s suppressions) matching(m Member) (patterns []Member) {
	if len(s) == 0 {
		return nil
	}
	for _, code := range []string{m.Code, ""} {
		for _, r := range []sim.Ref{m.Ref, {Tool: m.Tool}, {Server: m.Server}, {}} {
			if _, ok := s[Member{code, r}]; ok {
				patterns = append(patterns, Member{code, r})
			}
		}
	}
	return patterns
}

// label is the same for members that are suppressed for one reason, and empty for the others.
func (s suppressions) label(m Member) string {
	if patterns := s.matching(m); patterns != nil {
		return "\x00" + s[patterns[0]]
	}
	return ""
}

func (s *scan) suppressionOf(check Check, t int) string {
	return s.rules.label(Member{check.Code, s.ref(t)})
}

// suppress accepts a finding if all its members are covered. A conflict needs two sides, so one
// may stay uncovered there. When a third server joins it, the finding comes back.
func (s *scan) suppress() {
	used := map[Member]bool{}
	for _, f := range s.findings {
		reason, uncovered := "", 0
		for _, m := range f.atFault() {
			patterns := s.rules.matching(m)
			if patterns == nil {
				uncovered++
				continue
			}
			reason = s.rules[patterns[0]]
			for _, p := range patterns {
				used[p] = true
			}
		}
		if uncovered == 0 || uncovered == 1 && f.IsConflict() {
			f.Suppressed, f.Reason = true, reason
		}
	}
	for _, idle := range filter(s.Suppressions, func(rule Suppression) bool { return !used[rule.pattern()] }) {
		var parts []text.Sentence
		for _, part := range [][2]string{{"code", idle.Code}, {"server", idle.Server}, {"tool", idle.Tool}} {
			if part[1] != "" {
				parts = append(parts, say("the {} {}", part[0], Name(part[1])))
			}
		}
		s.add(idleSuppression, nil, "No finding has {}. The reason given is {}.", several(parts, itself), quote(idle.Reason))
	}
}
