package marks

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

const (
	mostMissedShown   = 5
	mostToSettleShown = 50
	// A browser would take most of a second to lay out a large class against every task and lesson.
	mostCellsShown = 2400
	// countPrefix and an item's column name its check box.
	countPrefix = "count-"
)

// A shownBook is a book with what the instructor has opened in it.
type shownBook struct {
	*book
	open string
	part int
}

func outOf(n, all int) string { return fmt.Sprintf("%d of %d", n, all) }

func clipName(name string) string { return text.Clip(name, 100) }

// summary is a sentence or two: "120 students. The median is 7 of 9 points."
func (b *book) summary() string {
	var points []int
	for _, s := range b.Students {
		if !b.Pending(s) {
			points = append(points, b.Points(s))
		}
	}
	said := text.Count(len(b.Students), "student") + "."
	if n := len(points); n > 1 && b.Worth() > 0 {
		slices.Sort(points)
		median := strconv.FormatFloat(float64(points[(n-1)/2]+points[n/2])/2, 'f', -1, 64)
		said += " The median is " + median + " of " + text.Count(b.Worth(), "point") + "."
	}
	if n := b.pending(); n > 0 {
		said += " " + text.Number(n) + text.Pick(n, " has", " have") + " no points yet."
	}
	return said
}

// counting labels the fold in which the instructor chooses what counts.
func (b *book) counting() string {
	lessons := len(slices.DeleteFunc(slices.Clone(b.Items), func(item marking.Item) bool { return item.Lesson == nil }))
	said := "What counts: " + text.Count(len(b.Items)-lessons, "task") + " and " + text.Count(lessons, "lesson")
	if b.Guessed && len(b.Items) > 0 {
		return said + ", which is all that anybody handed in"
	}
	return said + ui.When(len(b.Uncounted) > 0, ". Students handed in "+text.Number(len(b.Uncounted))+" more")
}

func (b *book) tick(item marking.Item) ui.Control {
	is := func(other marking.Item) bool { return other.Column() == item.Column() }
	return ui.Control{
		Name: countPrefix + item.Column(), Action: "marks-count", Value: text.OnOff(b.Counts(item)),
		Label: fullTitle(item),
		Help:  text.Count(item.Worth(), "point") + ui.When(slices.ContainsFunc(b.Uncounted, is), ". Some students handed it in."),
	}
}

func fullTitle(item marking.Item) string { return item.Kind() + ": " + text.Clip(item.Title(), 80) }

// shownPart gives the students of one part of a long sheet, and the menu of its parts.
func (b shownBook) shownPart() ([]*marking.Student, ui.Control) {
	const fixedColumns, fewestRows = 3, 10
	parts := slices.Collect(slices.Chunk(b.Students, max(mostCellsShown/(len(b.Items)+fixedColumns), fewestRows)))
	part := min(max(b.part, 0), len(parts)-1)
	menu := ui.Control{Name: "marks-part", Action: "marks-part", Label: "Students shown", Value: strconv.Itoa(part)}
	for i, students := range parts {
		from, to := text.Clip(students[0].Name, 20), text.Clip(students[len(students)-1].Name, 20)
		menu.Options = append(menu.Options, ui.Option{Value: strconv.Itoa(i), Label: from + " to " + to})
	}
	return parts[part], menu
}

// cellOf gives a cell's points and colour. Only full points are green.
func cellOf(score *marking.Score) (points string, tone ui.Tone) {
	switch {
	case score == nil:
		return "–", ""
	case score.Full():
		return strconv.Itoa(score.Points), ui.Good
	case score.Points > 0:
		return strconv.Itoa(score.Points), ui.Warn
	}
	return "0", ui.Bad
}

// remarks stand under a student's name.
func (b *book) remarks(s *marking.Student) []string {
	if s.Clash != "" {
		return []string{"To settle"}
	}
	remarks := s.Remarks()
	for _, m := range s.Files {
		if given := b.givenIDs[m]; given != "" {
			remarks = append(remarks, "Gave the id "+clipName(given))
		}
	}
	for _, m := range s.Files {
		if other, more := b.Equals.SameAs(m); other != nil {
			return append(remarks, "Same as "+whose(other)+ui.When(more > 0, " and "+text.Number(more)+" more"))
		}
	}
	return remarks
}

func whose(m *marking.Mark) string { return clipName(cmp.Or(m.Name, m.Sender.Name, path.Base(m.Path))) }

// about says whose a file is, and what it holds.
func (b *book) about(m *marking.Mark) string {
	points := 0
	for _, item := range b.Items {
		if score := m.Score(item.Column()); score != nil {
			points += score.Points
		}
	}
	sender := ui.When(m.Sender.Account != "" && m.Sender.Name != m.Name, ", sent by "+cmp.Or(m.Sender.Name, m.Sender.Account))
	return "Signed by " + clipName(cmp.Or(m.Name, "nobody")) + sender + ". It earns " + outOf(points, b.Worth()) + "."
}

// replayOf says what came of playing a run file again.
func replayOf(m *marking.Mark) string {
	r := m.Replay
	said := "It matches its replay."
	if r.Difference != "" {
		said = "It differs from its replay at " + r.Difference + ". " + r.Cause
	}
	return said + " The set-up is " + text.Clip(m.Setup(), 500) + ", which gives " + report.Harm(r.Metrics, r.Scenario.Currency) +
		". The scenario is " + r.Scenario.ID + ": " + m.Standing.Words + "."
}
