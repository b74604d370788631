package marking

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Equals finds the files that hold the same inputs and answers. The zero value finds none.
type Equals struct {
	byContent map[string][]*Mark // without the students' own copies
	originals map[*Mark]*Mark    // for each copy, the file that it repeats
}

func equalsOf(marks []*Mark, students []*Student) Equals {
	e := Equals{map[string][]*Mark{}, map[*Mark]*Mark{}}
	for _, s := range students {
		for _, m := range s.Copies {
			e.originals[m] = s.Files[slices.IndexFunc(s.Files, m.Repeats)]
		}
	}
	for _, m := range marks {
		if m.content != "" && e.originals[m] == nil {
			e.byContent[m.content] = append(e.byContent[m.content], m)
		}
	}
	return e
}

// SameAs finds the first other file with the same inputs and answers, or nil, and counts the rest.
// Nothing says which of them came first, so each points to another.
func (e Equals) SameAs(m *Mark) (first *Mark, more int) {
	same := e.byContent[m.content]
	if len(same) < 2 {
		return nil, 0
	}
	if same[0] == m || same[0] == e.originals[m] {
		return same[1], len(same) - 2
	}
	return same[0], len(same) - 2
}

// String tells how many files equal another, with a caution. It is "" if none does.
func (e Equals) String() string {
	n := 0
	for _, same := range e.byContent {
		if len(same) > 1 {
			n += len(same)
		}
	}
	if n == 0 {
		return ""
	}
	return text.Number(n) + " files each hold the same work as another. " +
		"That does not prove copying. An easy task has few answers, so students often find the same one."
}
