package marking

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Sheet has a row for each student, and a column for each item that counts.
type Sheet struct {
	Items []Item
	// Uncounted are the other items that somebody handed in.
	Uncounted []Item
	// Students are in the order of their names.
	Students   []*Student
	Unreadable []*Mark
	Equals     Equals
	// Guessed is set if nobody said what counts, so that it is whatever was handed in.
	Guessed bool
}

// Sheet sets out the marks of a class.
func (a *Assignment) Sheet(marks []*Mark) *Sheet {
	s := &Sheet{Items: a.chosen()}
	handedIn := map[string]bool{}
	var readable []*Mark
	for _, m := range WithoutTypedText(marks) {
		if m.Err != nil {
			s.Unreadable = append(s.Unreadable, m)
			continue
		}
		readable = append(readable, m)
		for _, score := range m.Scores {
			handedIn[score.Column()] = true
		}
	}
	for _, item := range a.Items() {
		if handedIn[item.Column()] && !s.Counts(item) {
			s.Uncounted = append(s.Uncounted, item)
		}
	}
	if len(a.Set) == 0 && a.Counted == nil {
		s.Items, s.Uncounted, s.Guessed = s.Uncounted, nil, true
	}
	s.Students = studentsOf(readable)
	s.Equals = equalsOf(readable, s.Students)
	return s
}

// Counts reports whether an item earns points.
func (s *Sheet) Counts(item Item) bool {
	_, found := find(s.Items, item.Column())
	return found
}

// Worth is the most points that a student can earn.
func (s *Sheet) Worth() (points int) {
	for _, item := range s.Items {
		points += item.Worth()
	}
	return points
}

// Points is a student's total.
func (s *Sheet) Points(student *Student) (points int) {
	for _, item := range s.Items {
		if score := student.Score(item); score != nil {
			points += score.Points
		}
	}
	return points
}

// Gradebook is the rows of a CSV that a course system imports by its id column.
// A student who is [Sheet.Pending] has empty cells, which are no grade.
func (s *Sheet) Gradebook() [][]string {
	header := []string{"name", "id", "points", "of"}
	for _, item := range s.Items {
		column := item.Column()
		if slices.Contains(header, column) { // a task's id may be one of those four words
			column = "task " + column
		}
		header = append(header, column)
	}
	rows := [][]string{header}
	for _, student := range s.Students {
		row := make([]string, len(header))
		row[0], row[1], row[3] = student.Name, student.ID, strconv.Itoa(s.Worth())
		if !s.Pending(student) {
			row[2] = strconv.Itoa(s.Points(student))
			for i, item := range s.Items {
				row[4+i] = strconv.Itoa(cmp.Or(student.Score(item), &Score{}).Points)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// Pending reports whether a student's points cannot be told yet: their files clash,
// nothing in them could be marked, or a part could not and may count.
func (s *Sheet) Pending(student *Student) bool {
	var marked, unmarked int
	for _, m := range student.Files {
		marked, unmarked = marked+len(m.Scores), unmarked+len(m.Unmarked)
	}
	return student.Clash != "" || unmarked > 0 && (marked == 0 || s.Guessed)
}

// Cautions are what the instructor should know before they use the points, beside the files to settle.
func (s *Sheet) Cautions() (cautions []string) {
	var reasons []string
	files, withoutID := map[string]int{}, 0
	for _, student := range s.Students {
		if student.ID == "" {
			withoutID++
		}
		for _, m := range student.Files {
			for _, reason := range m.Unmarked {
				files[reason]++
				if files[reason] == 1 {
					reasons = append(reasons, reason)
				}
			}
		}
	}
	const mostReasons = 5
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		cautions = append(cautions, "In "+text.Count(files[reason], "file")+": "+reason)
	}
	if more := len(reasons) - mostReasons; more > 0 {
		cautions = append(cautions, text.Count(more, "more part")+" of the files cannot be marked either.")
	}
	if withoutID > 0 {
		cautions = append(cautions, text.Count(withoutID, "student")+text.Pick(withoutID, " has", " have")+
			" no id, so a gradebook cannot match their rows. Only a hand-in, or a run on a variant, has one.")
	}
	return cautions
}

// A Miss is a question that students got wrong.
type Miss struct {
	Lesson *lesson.Lesson
	// Mark has the commonest wrong answer.
	lesson.Mark
	// Wrong counts the students who missed it, of those who Tried, and Alike those who gave that answer.
	Wrong, Tried, Alike int
}

// MissedMost lists the questions that anyone got wrong: first by how many did, and then by their share.
func (s *Sheet) MissedMost() (misses []Miss) {
	for _, item := range s.Items {
		if item.Lesson == nil {
			continue
		}
		for i := range item.Lesson.Questions() {
			if miss := s.missOf(item, i); miss.Wrong > 0 {
				misses = append(misses, miss)
			}
		}
	}
	sort.SliceStable(misses, func(i, j int) bool {
		a, b := &misses[i], &misses[j]
		return a.Wrong > b.Wrong || a.Wrong == b.Wrong && a.Tried < b.Tried
	})
	return misses
}

func (s *Sheet) missOf(item Item, question int) Miss {
	miss, given := Miss{Lesson: item.Lesson}, map[string]int{}
	for _, student := range s.Students {
		score := student.Score(item)
		if score == nil || !score.Answers[question].Answered {
			continue
		}
		miss.Tried++
		if answer := score.Answers[question]; !answer.Correct {
			miss.Wrong++
			given[answer.Value]++
			if given[answer.Value] > miss.Alike {
				miss.Mark, miss.Alike = answer, given[answer.Value]
			}
		}
	}
	return miss
}
