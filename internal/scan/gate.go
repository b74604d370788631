package scan

import "slices"

// idleGates explains each code of [Options.FailOn] that this scan could never find, and so never fail on.
func (s *scan) idleGates() (reasons []string) {
	for _, code := range s.FailOn {
		if why := s.whyNeverFound(code); why != "" {
			reasons = append(reasons, code+" cannot fail, because "+why+".")
		}
	}
	return reasons
}

func (s *scan) whyNeverFound(code string) string {
	check := Finding{Check: Check{Code: code}}
	isSuppressed := slices.ContainsFunc(s.Suppressions, func(rule Suppression) bool { return rule.pattern() == Member{Code: code} })
	switch {
	case s.Baseline == nil && check.is(added, removed, redefined, namesGoneTool, movedName, replacedTools):
		return "there is no baseline to compare with"
	case s.Host == nil && check.is(mergedByHost, refusedByHost, builtInName, orderedPrefix):
		return "no host is chosen"
	case s.Host != nil && check.is(mergedSomewhere):
		return "it is only checked with no host, and this scan is under " + s.Host.ID
	case check.is(orderedPrefix) && !s.Host.ReadsServerInfo:
		return s.Host.ID + " numbers no prefix"
	case check.is(movedName) && s.Host != nil && s.Baseline.host != s.Host.ID:
		return "the baseline was not made under " + s.Host.ID
	case check.is(builtInName) && len(s.Host.BuiltIns) == 0:
		return "the built-in tools of " + s.Host.ID + " are not known"
	case check.is(idleRule) && s.set.Configs.Configs == nil:
		return "no config is given"
	case isSuppressed:
		return "the settings suppress every finding with that code"
	}
	return ""
}
