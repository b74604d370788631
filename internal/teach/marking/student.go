package marking

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Student is a row of a [Sheet].
type Student struct {
	// Key tells the row from any other. ID is "" if none of the files has one.
	Key, Name, ID string
	// Copies are the files that repeat one of the Files, from the same person. They are not marked again.
	Files, Copies []*Mark
	// Clash says why the files cannot all be one student's work, or is "". The instructor must leave some out.
	Clash string
}

// Score is nil if the student did not hand the item in, or their files clash.
func (s *Student) Score(item Item) *Score {
	for _, m := range s.Files {
		if score := m.Score(item.Column()); score != nil && s.Clash == "" {
			return score
		}
	}
	return nil
}

// Remarks are what the instructor should look at, in a few words each.
func (s *Student) Remarks() (remarks []string) {
	for _, m := range s.Files {
		if !m.Sender.mayBe(m.Name) {
			remarks = append(remarks, "Sent by "+m.Sender.Name)
		}
		if m.Contradiction != "" || m.Replay != nil && m.Replay.Edited {
			remarks = append(remarks, "Edited file")
		}
		if len(m.Unmarked) > 0 {
			remarks = append(remarks, "Not all marked")
		}
	}
	slices.Sort(remarks)
	return slices.Compact(remarks)
}

// studentsOf sorts readable files into rows: by their id, or else by who sent them, or else by their name.
func studentsOf(marks []*Mark) (students []*Student) {
	// A file with no id takes the id in its maker's other files, if they have just one.
	ids := map[string][]string{}
	for _, m := range marks {
		if key := idKey(m); m.ID != "" && !slices.Contains(ids[maker(m)], key) {
			ids[maker(m)] = append(ids[maker(m)], key)
		}
	}
	byKey := map[string]*Student{}
	for _, m := range marks {
		key := maker(m)
		if m.ID != "" {
			key = idKey(m)
		} else if len(ids[key]) == 1 {
			key = ids[key][0]
		}
		if byKey[key] == nil {
			byKey[key] = &Student{Key: key}
			students = append(students, byKey[key])
		}
		byKey[key].add(m)
	}
	sortKeys := map[*Student]string{}
	for _, s := range students {
		s.Name, s.Clash = s.name(), s.clash()
		sortKeys[s] = sortKey(s.Name)
	}
	sort.Slice(students, func(i, j int) bool {
		a, b := students[i], students[j]
		return cmp.Or(strings.Compare(sortKeys[a], sortKeys[b]), strings.Compare(a.Key, b.Key)) < 0
	})
	return students
}

func idKey(m *Mark) string { return "id " + text.StudentID(m.ID) }

// maker tells who made a file, if it has no id.
func maker(m *Mark) string {
	if m.Sender.Account != "" {
		return "sender " + m.Sender.Account
	}
	if name := nameKey(m.Name); name != "" {
		return "name " + name
	}
	return "file " + m.Path
}

// nameKey keeps accents, which may be all that tells two students apart.
func nameKey(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// Repeats reports whether a file holds the same work as another, from the same person, as when a zip is added twice.
func (m *Mark) Repeats(other *Mark) bool {
	sameTasks := slices.EqualFunc(other.Tasks, m.Tasks, func(a, b Attempt) bool { return a.Task == b.Task })
	a, b := m.Replay, other.Replay
	sameRun := a == b || a != nil && b != nil && a.Scenario == b.Scenario && a.Difference == b.Difference && a.Cause == b.Cause
	samePerson := other.Sender == m.Sender && nameKey(other.Name) == nameKey(m.Name) && idKey(other) == idKey(m) &&
		(m.ID != "" || maker(other) == maker(m))
	return other.content == m.content && other.Variant == m.Variant && sameTasks && sameRun && samePerson
}

func (s *Student) add(m *Mark) {
	if slices.ContainsFunc(s.Files, m.Repeats) {
		s.Copies = append(s.Copies, m)
	} else {
		s.Files, s.ID = append(s.Files, m), cmp.Or(s.ID, m.ID)
	}
}

// name has each of the names, if files that clash give several.
func (s *Student) name() string {
	const most = 3
	var names []string
	seen := map[string]bool{"": true}
	for _, m := range s.Files {
		if !seen[nameKey(m.Name)] {
			seen[nameKey(m.Name)] = true
			names = append(names, strings.TrimSpace(m.Name))
		}
	}
	switch {
	case len(names) == 0:
		first := s.Files[0]
		return cmp.Or(first.Sender.Name, first.Sender.Account, path.Base(first.Path))
	case s.clash() == "":
		return names[0]
	case len(names) > most:
		names = append(names[:most], text.Number(len(names)-most)+" more")
	}
	return text.List(names)
}

func (s *Student) clash() string {
	who := "come from one student"
	if s.ID != "" {
		who = "have the id " + quoted(s.ID)
	}
	files := text.Count(len(s.Files), "file") + " " + who
	handIns, senders, held := 0, map[string]bool{}, map[string]bool{}
	twice := ""
	for _, m := range s.Files {
		if m.Kind == filekind.Work {
			handIns++
		}
		if m.Sender.Account != "" {
			senders[m.Sender.Account] = true
		}
		for _, score := range m.Scores {
			if held[score.Column()] {
				twice = cmp.Or(twice, score.Title())
			}
			held[score.Column()] = true
		}
	}
	switch {
	case len(senders) > 1:
		return files + ", and " + text.Count(len(senders), "student") + " sent them."
	case handIns > 1:
		return files + "."
	case twice != "":
		return files + ", and " + quoted(twice) + " is in more than one."
	}
	return ""
}
