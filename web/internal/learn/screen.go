package learn

import (
	"cmp"
	"strconv"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A lessonPage is one screen of a lesson.
type lessonPage struct {
	state  link.State
	lesson *lesson.Lesson
	// moment is over the screen's own run.
	moment stage.Moment
	opened ui.Opened

	progress lesson.Progress
	screen   *lesson.Screen
	text     [][]ui.Span
	question []ui.Span
	choices  [][]ui.Span
	answer   string
	answered bool
	verdict  *verdict
	trials   []stage.TrialLink
	// preview is for the lesson's author: nothing in it leads anywhere.
	preview bool
	// editor is the way back for an author who tries the lesson as a student.
	editor ui.Link

	task                 *task.Task
	taskLink, taskStatus string
	taskSolved           bool
	// The rest is for the last screen, which has the recap. marks has the first answers, which count, and latest those that stand now.
	marks, latest []lesson.Mark
	next          ui.Link
	handIn        string
}

// A verdict answers a prediction.
type verdict struct {
	right bool
	// byEngine is set if the right answer is a fact about the run, and not the author's.
	byEngine              bool
	chosen, actual, reply []ui.Span
}

// newLessonPage expands a screen's text, and has the engine judge the learner's answer. The lesson has been read, so nothing fails.
func newLessonPage(page *page.Page, l *lesson.Lesson, n int, progress lesson.Progress, m stage.Moment) *lessonPage {
	p := &lessonPage{
		state: page.State, lesson: l, moment: m, opened: page.Opened,
		progress: progress, screen: &l.Screens[n-1], task: l.Task(n),
	}
	p.state.Screen = n
	for _, paragraph := range p.screen.Text {
		p.text = append(p.text, p.spans(paragraph))
	}
	for _, c := range p.screen.Choices {
		p.choices = append(p.choices, p.spans(c.Label))
	}
	p.answer, p.answered = progress.Answer(l, n)
	if p.screen.Kind == lesson.Predict {
		p.question = p.spans(p.screen.Question)
	} else if d, ok := lesson.ParseDefence(p.answer); ok && p.screen.Kind == lesson.Challenge {
		p.trials = stage.TrialLinks(m.Run.Scenario, loop.Must(d.AgainstThreats(m.Run.Scenario)))
	}
	if n > 1 && l.Screens[n-2].Kind == lesson.Predict {
		p.judge(n - 1)
	}
	return p
}

// Preview draws a screen for its author. It keeps no progress, and shows a question with its right answer.
func Preview(page *page.Page, l *lesson.Lesson, n int) templ.Component {
	s, progress := &l.Screens[n-1], lesson.Progress{}
	if s.Kind == lesson.Predict {
		progress.Commit(l, n, loop.Must(l.Answer(s)).Value)
	}
	p := newLessonPage(page, l, n, progress, MomentOf(l, s, link.Position{}))
	p.preview = true
	if s.Kind == lesson.Predict {
		p.judge(n)
	}
	return lessonScreen(p)
}

func (p *lessonPage) spans(markup string) []ui.Span {
	return page.LessonSpans(p.moment.Run.Scenario, loop.Must(p.lesson.Text(markup)))
}

// judge gives the verdict on the answer to screen n, if there is one.
func (p *lessonPage) judge(n int) {
	if value, given := p.progress.Answer(p.lesson, n); given {
		asked := &p.lesson.Screens[n-1]
		chosen, actual := asked.Choice(value), loop.Must(p.lesson.Answer(asked))
		p.verdict = &verdict{
			right: chosen == actual, byEngine: asked.Answer == "",
			chosen: p.spans(chosen.Label), actual: p.spans(actual.Label), reply: p.spans(chosen.Reply),
		}
	}
}

// words are what stands before the learner's answer.
func (v *verdict) words() (tone ui.Tone, opening, given string) {
	tone, opening, given = ui.Warn, "Not quite.", "You answered: "
	if v.right {
		tone, opening = ui.Good, "Right."
	}
	if v.byEngine {
		given = "You predicted: "
	}
	return tone, opening, given
}

func (p *lessonPage) submitLabel() string {
	if p.screen.Answer != "" {
		return "Check my answer"
	}
	return "Check my prediction"
}

// score sums the recap up.
func (p *lessonPage) score() string {
	right := 0
	for _, m := range p.marks {
		if m.Correct {
			right++
		}
	}
	return "Your answers: " + text.Number(right) + " of " + text.Number(len(p.marks)) + " right at the first try"
}

func (p *lessonPage) link(screen int) string { return page.LessonLink(p.state, p.lesson.ID, screen) }

// id differs for each screen, so that a choice made on one never shows on the next.
func (p *lessonPage) id() string { return "lesson-" + p.lesson.ID + "-" + strconv.Itoa(p.state.Screen) }

// defenceControls belong to a form: the engine judges them when it is sent, and not before.
func (p *lessonPage) defenceControls() (policy, allowlist ui.Control) {
	d, _ := lesson.ParseDefence(p.answer)
	policy = ui.Control{Name: "policy", Label: "Policy", Value: string(d.Policy), Options: stage.Policies}
	allowlist = ui.Control{Name: "allowlist", Label: "Also require the allowlist", Value: text.OnOff(d.Allowlist)}
	return policy, allowlist
}

// challengeVerdict sums the trials up, and links to a run that beats the defence if there is one.
func (p *lessonPage) challengeVerdict() (content, beatenBy string, tone ui.Tone) {
	var lost []stage.TrialLink
	for _, t := range p.trials {
		if t.Lost() {
			lost = append(lost, t)
		}
	}
	threats := text.Count(len(p.trials), "threat")
	if len(lost) == 0 {
		return "Right: " + p.answer + " stops all " + threats + ".", "", ui.Good
	}
	content = "Not quite: " + p.answer + " is beaten by " + strconv.Itoa(len(lost)) + " of " + threats + ". Try another, or read on."
	return content, lost[0].Href, ui.Bad
}

func toneOf(good bool) string { return ui.Either(good, string(ui.Good), string(ui.Warn)) }

func verdictOn(m lesson.Mark) string {
	switch {
	case m.Correct:
		return "Right:"
	case m.Answered:
		return "Not quite:"
	}
	return "No answer yet."
}

// links are the ways on from the screen. Current marks the main one.
func (p *lessonPage) links() []ui.Link {
	n, last := p.state.Screen, len(p.lesson.Screens)
	links := []ui.Link{{Label: "All lessons", Href: page.LessonLink(p.state, "", 0)}}
	if n > 1 {
		links[0] = ui.Link{Label: "Back", Href: p.link(n - 1)}
	}
	toDo := p.task != nil && !p.taskSolved
	if p.task != nil {
		links = append(links, ui.Link{Label: "Now try it in the lab", Href: p.taskLink, Current: toDo})
	}
	switch {
	case n == last:
		links = append(links, ui.Link{Label: p.next.Label, Href: p.next.Href, Current: !toDo})
	case p.answered && p.screen.Kind == lesson.Predict || !p.screen.Asks():
		onward := cmp.Or(ui.When(p.screen.Next != "", "Next: "+p.screen.Next), "Continue")
		links = append(links, ui.Link{Label: onward, Href: p.link(n + 1), Current: !toDo})
	case p.answered:
		links = append(links, ui.Link{Label: "Continue", Href: p.link(n + 1)})
	}
	if n+1 < last && p.progress.Finished(p.lesson) {
		links = append(links, ui.Link{Label: "To the recap", Href: p.link(last)})
	}
	if p.editor.Href != "" {
		links = append(links, p.editor)
	}
	return links
}
