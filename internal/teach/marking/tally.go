package marking

import "github.com/toolmerge/toolmerge/internal/text"

// equalCaution goes with every report of equal submissions.
const equalCaution = "Equal inputs do not prove copying. An easy task has few answers, so students often find the same one."

// A Tally counts marks.
type Tally struct {
	Files, Passed, Failed, Matching, Edited, Unreadable, Equal int
}

// Add counts a file once: as unreadable, or else by its result, or else by its verdict.
func (t *Tally) Add(m *Mark) {
	t.Files++
	switch {
	case m.Verdict == Unreadable:
		t.Unreadable++
	case m.Result == Pass:
		t.Passed++
	case m.Result == Fail:
		t.Failed++
	case m.Verdict == Match:
		t.Matching++
	default:
		t.Edited++
	}
	if m.SameAs != "" {
		t.Equal++
	}
}

// String is a sentence: "10 files: 4 passed, 5 failed and 1 unreadable."
func (t *Tally) String() string {
	var parts []string
	add := func(n int, words string) {
		if n > 0 {
			parts = append(parts, text.Number(n)+" "+words)
		}
	}
	add(t.Passed, "passed")
	add(t.Failed, "failed")
	add(t.Matching, "matching but not marked")
	add(t.Edited, "not matching")
	add(t.Unreadable, "unreadable")
	return text.Count(t.Files, "file") + ": " + text.List(parts) + "."
}

// Equals tells of equal submissions, with the caution. It is "" if there are none.
func (t *Tally) Equals() string {
	if t.Equal == 0 {
		return ""
	}
	return text.Count(t.Equal, "file") + text.Pick(t.Equal, " has", " have") + " the same inputs as an earlier one. " + equalCaution
}
