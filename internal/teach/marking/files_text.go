package marking

import (
	"fmt"
	"strings"

	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/text"
)

// FilesText writes the mark of each file that could be read, for a terminal.
func (a *Assignment) FilesText(marks []*Mark) string {
	var b strings.Builder
	var equals Equals // with no task, equal runs are what one expects
	if a.givesMarks(marks) {
		equals = a.Sheet(marks).Equals
	}
	for _, m := range marks {
		if m.Err == nil {
			a.writeFile(&b, m, equals)
		}
	}
	if a.givesMarks(marks) {
		b.WriteString("\n" + strings.TrimSpace(a.tally(marks)+"\n"+equals.String()) + "\n")
	}
	return b.String()
}

func (a *Assignment) writeFile(b *strings.Builder, m *Mark, equals Equals) {
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(b, "  %-10s%s\n", label, text.SafeLine(value))
		}
	}
	b.WriteString(text.SafeLine(m.Path+": "+a.headline(m)) + "\n")
	line("name", m.Name)
	line("id", m.ID)
	line("note", m.Note)
	for i := range m.Scores {
		switch s := &m.Scores[i]; {
		case s.Lesson != nil:
			line("lesson", s.Lesson.ID+": "+s.Reason)
		case m.Replay != nil:
			line("task", s.Task.ID+", "+quoted(s.Task.Title)+a.ifNotSet(s.Item))
		case s.Full():
			line("task", s.Task.ID+a.ifNotSet(s.Item)+": pass. "+s.Reason)
		default:
			line("task", s.Task.ID+a.ifNotSet(s.Item)+": fail. "+s.Reason)
		}
	}
	if r := m.Replay; r != nil {
		if len(m.Scores) == 0 {
			line("cause", r.Cause)
		}
		line("scenario", r.Scenario.ID+", "+m.Standing.Words)
		line("inputs", joinSettings(report.Stated(r.Scenario, m.Tasks[0].Inputs), ""))
		line("replay", report.Harm(r.Metrics, r.Scenario.Currency))
	}
	if other, more := equals.SameAs(m); more > 0 {
		line("same as", other.Path+" and "+text.Number(more)+" more")
	} else if other != nil {
		line("same as", other.Path)
	}
}

func (a *Assignment) ifNotSet(item Item) string {
	if a.isExtra(item) {
		return " (not one that you set)"
	}
	return ""
}

func (a *Assignment) headline(m *Mark) string {
	result, reason := a.Result(m)
	verdict, detail := m.Verdict()
	switch {
	case result == Fail:
		return "FAIL. " + reason
	case result == Pass && m.Replay != nil:
		return "PASS. " + m.Scores[0].Reason
	case result == Pass:
		return "PASS. Each task that counts meets its goal."
	case verdict == Mismatch:
		return "MISMATCH at " + detail
	case reason != "":
		return "NOT MARKED. " + reason
	case m.Replay != nil:
		return "matches its replay"
	}
	return "holds no task that counts"
}

// tally is a sentence: "10 files: 4 passed, 5 failed and 1 unreadable."
func (a *Assignment) tally(marks []*Mark) string {
	var passed, failed, neither, unreadable int
	for _, m := range marks {
		result, _ := a.Result(m)
		switch {
		case m.Err != nil:
			unreadable++
		case result == Pass:
			passed++
		case result == Fail:
			failed++
		default:
			neither++
		}
	}
	var parts []string
	add := func(n int, words string) {
		if n > 0 {
			parts = append(parts, text.Number(n)+" "+words)
		}
	}
	add(passed, "passed")
	add(failed, "failed")
	add(neither, "with no pass or fail")
	add(unreadable, "unreadable")
	return text.Count(len(marks), "file") + ": " + text.List(parts) + "."
}
