package lessons

import (
	"cmp"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A Unit is some lessons in a row that are about one scenario.
type Unit struct {
	title   string
	lessons []*lesson.Lesson
}

// Units divides the course.
func Units(course *lesson.Course) ([]Unit, error) {
	var units []Unit
	var last *sim.Scenario
	for _, l := range course.Lessons() {
		sc, err := l.Scenario()
		if err != nil {
			return nil, err
		}
		if sc != last {
			units, last = append(units, Unit{title: sc.Title}), sc
		}
		u := &units[len(units)-1]
		u.lessons = append(u.lessons, l)
	}
	return units, nil
}

// A LessonPage is one screen of a lesson.
type LessonPage struct {
	State    link.State
	Lesson   *lesson.Lesson
	Next     *lesson.Lesson
	Progress lesson.Progress
	// Moment is over the screen's own run.
	Moment stage.Moment
	Opened ui.Opened
	// Bench is that of a hands-on screen.
	Bench *Bench

	screen   *lesson.Screen
	text     [][]ui.Span
	question []ui.Span
	choices  [][]ui.Span
	answer   string
	answered bool
	verdict  *verdict
	trials   []stage.TrialLink
	err      error
}

// A verdict answers a prediction.
type verdict struct {
	right                 bool
	chosen, actual, reply []ui.Span
}

// Shape expands the screen's text, and has the engine judge the learner's answer.
func (p *LessonPage) Shape() error {
	n := p.State.Screen
	p.screen = &p.Lesson.Screens[n-1]
	for _, paragraph := range p.screen.Text {
		p.text = append(p.text, p.spans(paragraph))
	}
	p.question = p.spans(p.screen.Question)
	for _, c := range p.screen.Choices {
		p.choices = append(p.choices, p.spans(c.Label))
	}
	p.answer, p.answered = p.Progress.Answer(p.Lesson, n)
	if d, ok := lesson.ParseDefence(p.answer); ok && p.screen.Kind == lesson.Challenge {
		trials, err := d.Face(p.Moment.Run.Scenario)
		p.trials, p.err = stage.TrialLinks(p.Moment.Run.Scenario, trials), cmp.Or(p.err, err)
	}
	if n > 1 && p.Lesson.Screens[n-2].Kind == lesson.Predict {
		p.judge(n - 1)
	}
	return p.err
}

func (p *LessonPage) spans(markup string) []ui.Span {
	text, err := p.Lesson.Text(markup)
	p.err = cmp.Or(p.err, err)
	return frame.LessonSpans(p.Moment.Run.Scenario, text)
}

func (p *LessonPage) judge(n int) {
	asked := &p.Lesson.Screens[n-1]
	value, _ := p.Progress.Answer(p.Lesson, n)
	actual, err := p.Lesson.Answer(asked)
	if p.err = cmp.Or(p.err, err); err == nil {
		chosen := asked.Choice(value)
		p.verdict = &verdict{chosen == actual, p.spans(chosen.Label), p.spans(actual.Label), p.spans(chosen.Reply)}
	}
}

func (p *LessonPage) link(screen int) string { return frame.LessonLink(p.State, p.Lesson.ID, screen) }

// id differs for each screen, so that a choice made on one never shows on the next.
func (p *LessonPage) id() string { return "lesson-" + p.Lesson.ID + "-" + strconv.Itoa(p.State.Screen) }

func (p *LessonPage) inLab() string {
	return link.To(p.Moment.Run.Scenario, p.Moment.Run.Inputs).Fragment()
}

// defenceControls belong to a form: the engine judges them when it is sent, and not before.
func (p *LessonPage) defenceControls() (policy, allowlist ui.Control) {
	d, _ := lesson.ParseDefence(p.answer)
	policy = ui.Control{Name: "policy", Label: "Policy", Value: string(d.Policy), Options: stage.Policies}
	allowlist = ui.Control{Name: "allowlist", Label: "Also require the allowlist", Value: text.OnOff(d.Allowlist)}
	return policy, allowlist
}

// challengeVerdict sums the trials up, and links to a run that beats the defence if there is one.
func (p *LessonPage) challengeVerdict() (content, beatenBy string, tone ui.Tone) {
	var lost []stage.TrialLink
	for _, t := range p.trials {
		if t.Lost() {
			lost = append(lost, t)
		}
	}
	threats := text.Count(len(p.trials), "threat")
	if len(lost) == 0 {
		return "Right: " + p.answer + " survives all " + threats + ".", "", ui.Good
	}
	return "Not quite: " + p.answer + " is beaten by " + strconv.Itoa(len(lost)) + " of " + threats + ". Try another, or read on.", lost[0].Href, ui.Bad
}
