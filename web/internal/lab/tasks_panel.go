package lab

import (
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// shownTask is the panel above the lab.
type shownTask struct {
	*task.Task
	task.Verdict
	// solved is false for a task with no goal.
	solved     bool
	score      string
	threats    []threat
	back, next ui.Link
	handIn     string
	// due is set when the last of an instructor's tasks is solved, and the next thing to do is to hand in.
	due bool
	// unrecorded is set for a solution that came by a link, and is not in the learner's progress.
	unrecorded bool

	// helpLabel names the button that asks for more help, or is "".
	helpLabel, hint string
	solution        []string
	solutionLink    string
}

type threat struct {
	ui.Link
	met bool
}

func (v *Tasks) shape(t *task.Task) *shownTask {
	p := v.page
	s := &shownTask{Task: t, Verdict: v.judge(t), back: ui.Link{Label: "Back to Learn", Href: page.LessonLink(p.Home, "", 0)}}
	l, screen := p.Course.ScreenOf(t.ID)
	if l != nil {
		s.back = ui.Link{Label: "Back to lesson " + l.ID, Href: page.LessonLink(p.Home, l.ID, screen)}
	} else if t.ID == p.Trial.Task {
		s.back = p.Trial.Back
	}
	if !t.HasGoal() {
		return s
	}
	s.solved, s.score = s.Passed, "Your moves: "+text.Number(s.Moves)
	if v.solution.Found {
		s.score += " · The engine’s best: " + text.Number(v.solution.Moves)
	}
	for _, trial := range s.Trials {
		s.threats = append(s.threats, threat{ui.Link{Label: trial.Threat, Href: link.To(t.Scenario, trial.Inputs).Fragment()}, trial.Met})
	}
	s.unrecorded = s.solved && !v.recordOf(t).Solved
	if s.solved {
		s.next = v.after(t)
	}
	if l == nil || !l.IsBuiltIn() {
		s.handIn = page.MoveTo(p.Home, link.HandIn)
		s.due = s.solved && l == nil && t.Challenge() == 0 && s.next.Href == ""
	}
	v.shapeHelp(s)
	return s
}

// after is where a solved task leads. A lesson's last task leads where the lesson does, and its others lead back to it.
func (v *Tasks) after(t *task.Task) ui.Link {
	p, from := v.page, lesson.Step{Task: t}
	if l, screen := p.Course.ScreenOf(t.ID); l != nil && screen == len(l.Screens) {
		from = lesson.Step{Lesson: l}
	}
	next, found := p.Course.After(from)
	switch {
	case !found:
		return ui.Link{}
	case next.Task != nil:
		return ui.Link{Label: "Next " + next.Noun(), Href: v.Link(next.Task)}
	}
	return ui.Link{Label: "Next lesson", Href: page.LessonLink(p.Home, next.Lesson.ID, 1)}
}

func (v *Tasks) shapeHelp(s *shownTask) {
	s.helpLabel = [...]string{hint: "Show a hint", solution: "Show a solution"}[v.nextHelp()]
	if v.disclosed >= hint && !s.solved {
		s.hint = s.Hint
	}
	if s.solved && s.Moves <= v.solution.Moves { // there is nothing better to show
		s.helpLabel = ""
	} else if v.disclosed == solution {
		in := v.solution.Inputs
		start := s.Scenario.Settings(s.Start)
		for i, c := range report.Controls(s.Scenario, in) {
			if c.Name != "moves" && c.Value != start[i].Value {
				s.solution = append(s.solution, "Set “"+c.Title+"” to "+c.Value+".")
			}
		}
		for _, m := range s.LearnersMoves(in.Moves) {
			s.solution = append(s.solution, task.Describe(m))
		}
		s.solutionLink = v.solutionLink()
	}
}

func toneOf(met bool) string { return ui.When(met, string(ui.Good)) }

func markOf(met bool) (sign, words string) {
	if met {
		return "✓", "Met: "
	}
	return "○", "Not met: "
}
