package scan

import (
	"bytes"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

const resolvedAdvice = "Nothing. This host keeps the names apart. Scan again if you change the host or a key."

func (s *scan) checkCollisions() {
	for _, namesakes := range s.namesakes {
		spellings := partition(namesakes, s.nameOf)
		for _, group := range spellings {
			s.checkSameName(group)
		}
		if !s.spansServers(namesakes) {
			continue
		}
		if len(spellings) > 1 {
			f := s.add(nearName, namesakes, "{} differ only in case or punctuation.", s.list(namesakes))
			f.resolveIf(s.host.keepsApart(namesakes, fold))
		}
		resolved := s.host.resolves(namesakes)
		if differences := s.schemaDifferences(namesakes); len(differences) > 0 {
			f := s.add(otherSchema, namesakes, "The input schemas of {} differ.", s.list(namesakes))
			f.Details = differences
			f.resolveIf(resolved)
		}
		readers := filter(namesakes, func(t int) bool { return s.tools[t].ReadOnly })
		writers := filter(namesakes, func(t int) bool { return !s.tools[t].ReadOnly })
		if len(readers) > 0 && len(writers) > 0 {
			s.add(otherReadOnly, namesakes, "readOnlyHint is true for {}, and not for {}.", s.list(readers), s.list(writers)).resolveIf(resolved)
		}
	}
}

func (s *scan) checkSameName(group []int) {
	shared := Name(s.nameOf(group[0]))
	if s.spansServers(group) {
		f := s.add(sameName, group, "{} is offered by {}.", shared, several(s.keys(group), Key))
		f.resolveIf(s.host.keepsApart(group, strings.TrimSpace))
		if f.Severity == Note {
			f.Message = say("{} Under {} they become {}.", f.Message, s.Host.ID, several(convert(group, s.host.givenName), Name))
		} else {
			f.Details = s.host.fates(group)
		}
	}
	for _, repeats := range partition(group, s.keyOf) {
		if len(repeats) > 1 {
			f := s.add(repeatedName, repeats, "{} lists {} {} times.", Key(s.keyOf(repeats[0])), shared, len(repeats))
			if !s.spansServers(group) {
				f.Details = s.host.fates(repeats)
			}
		}
	}
}

func (f *Finding) resolveIf(resolved bool) {
	if resolved {
		f.Severity, f.Advice, f.Harmless = Note, resolvedAdvice, true
	}
}

// schemaDifferences compares the first tool's schema with the first few that are unlike it.
func (s *scan) schemaDifferences(group []int) []text.Sentence {
	const mostVariants = 3
	var seen []bareSchema
	var lines []text.Sentence
	first := s.tools[group[0]].InputSchema
	for _, t := range group[1:] {
		if bytes.Equal(s.tools[t].InputSchema, first) {
			continue
		}
		if seen == nil {
			seen = append(seen, parseSchema(first))
		}
		variant := parseSchema(s.tools[t].InputSchema)
		if slices.ContainsFunc(seen, variant.Equal) {
			continue
		}
		left, right := s.phrase(group[0]), s.phrase(t)
		if s.nameOf(t) == s.nameOf(group[0]) && s.keyOf(t) != s.keyOf(group[0]) {
			left, right = Key(s.keyOf(group[0])), Key(s.keyOf(t))
		}
		lines = append(lines, tellDifferences(left, right, diffSchemas(seen[0], variant))...)
		seen = append(seen, variant)
		if len(seen) > mostVariants {
			break
		}
	}
	return lines
}

func tellDifferences(left, right text.Sentence, diffs []difference) []text.Sentence {
	place := func(d difference) text.Sentence {
		if d.Path == "" {
			return prose("an input schema")
		}
		return Name(d.Path)
	}
	var lines []text.Sentence
	if only := filter(diffs, func(d difference) bool { return d.Right == "" }); len(only) > 0 {
		lines = append(lines, say("Only {} has {}.", left, several(only, place)))
	}
	if only := filter(diffs, func(d difference) bool { return d.Left == "" }); len(only) > 0 {
		lines = append(lines, say("Only {} has {}.", right, several(only, place)))
	}
	changed := filter(diffs, func(d difference) bool { return d.Left != "" && d.Right != "" })
	return append(lines, details(changed, func(d difference) text.Sentence {
		return say("{} is {} for {}, and {} for {}.", place(d), text.Clip(d.Left, longestQuote), left, text.Clip(d.Right, longestQuote), right)
	})...)
}
