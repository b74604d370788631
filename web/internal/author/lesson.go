package author

import (
	_ "embed"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/learn"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

type lessonEditor struct {
	page  *page.Page
	work  *work
	shelf *shelf
	// screen is the one in the preview, from 0.
	screen int
}

func addLessonEditor(p *page.Page, work *work) {
	v := &lessonEditor{page: p, work: work, shelf: &work.lessons}
	p.Add(link.LessonEditor, page.View{Name: "Lesson editor", Teach: "Write a lesson with questions", Draw: v.draw, Enter: v.enter})
	v.shelf.editor = editor{
		view: link.LessonEditor, noun: "lesson", heading: "Edit the lesson", textLabel: "Lesson",
		loaded: func() { v.screen = 0 }, edit: v.edit, start: v.start,
	}
	p.On(loop.Actions{
		"preview-screen": func(r loop.Request) { v.screen, _ = strconv.Atoi(r.Value) },
	})
}

// enter goes on with the lesson that was last changed.
func (v *lessonEditor) enter() {
	if !v.work.enter() {
		return
	}
	all := v.shelf.all()
	switch {
	case v.shelf.open.ID != 0:
		v.shelf.refill()
	case len(all) > 0:
		v.shelf.load(all[0])
	default:
		v.start("")
	}
}

//go:embed lesson_starter.yaml
var starter string

// start makes a lesson about the lab's run, and about its first wrong call if it has one.
func (v *lessonEditor) start(string) {
	const mostChoices = 6
	run := v.page.Side().Run
	sc := run.Scenario
	n := max(slices.IndexFunc(run.Calls, func(c sim.Call) bool { return c.Outcome == sim.Wrong }), 0) + 1
	call := strconv.Itoa(n)
	answer := loop.Must(lesson.Fact(run, "call"+call+".server")).Text
	var choices strings.Builder
	for i, value := range append(slices.Clone(sc.Servers), "nowhere") {
		if i < mostChoices || value == answer {
			choices.WriteString("      - value: " + jsondoc.YAMLWord(value) + "\n")
			choices.WriteString("        label: " + jsondoc.YAMLWord(markupEscaper.Replace(value)) + "\n")
		}
	}
	file := strings.NewReplacer(
		"$ID", unusedName("A", v.shelf.valuesOf("id")), "$SCENARIO", jsondoc.YAMLWord(sc.ID), "$CALL", call,
		"$CHOICES", choices.String(), "$RUN", strconv.Quote(settingsOf(sc, run.Inputs)),
	).Replace(starter)
	v.shelf.load(draft{Title: "My lesson", Text: file, Key: link.Key(sc)})
}

// lesson is the last version that had no fault, or nil.
func (v *lessonEditor) lesson() *lesson.Lesson {
	l, _ := v.work.readLesson(v.shelf.open.goodText(), v.shelf.open.Key)
	return l
}

// edit turns the preview to the first screen that the keystroke changed.
func (v *lessonEditor) edit(file string) {
	before := v.lesson()
	v.work.write(v.shelf, file)
	if after := v.lesson(); before != nil && after != nil {
		for i, screen := range after.Screens {
			if i >= len(before.Screens) || !reflect.DeepEqual(screen, before.Screens[i]) {
				v.screen = i
				return
			}
		}
	}
}

func (v *lessonEditor) draw() templ.Component {
	d := v.shelf.open
	sheet := editorSheet{main: tryAndHandOut(), side: keyTable("What a lesson can hold", keysOfALesson)}
	_, sheet.fault = v.work.readLesson(d.Text, d.Key)
	if l := v.lesson(); l != nil {
		v.screen = max(min(v.screen, len(l.Screens)-1), 0)
		menu := ui.Control{Name: "preview", Action: "preview-screen", Label: "Preview of screen", Value: strconv.Itoa(v.screen)}
		for i, screen := range l.Screens {
			menu.Options = append(menu.Options, ui.Option{Value: strconv.Itoa(i), Label: strconv.Itoa(i+1) + ". " + text.Clip(screen.Title, 50)})
		}
		sheet.summary = text.Count(len(l.Screens), "screen") + "."
		sheet.side = templ.Join(ui.Menu(menu), learn.Preview(v.page, l, v.screen+1), sheet.side)
	}
	return v.shelf.draw(sheet)
}

var keysOfALesson = [][2]string{
	{"screens", "Each has a kind, a title and a run, and may have text. The last is of the kind try."},
	{"kind", "setup (read), predict (answer a question), watch (step through the run), " +
		"explain (read beside the results) or try (go to the lab)."},
	{"predict", "Has a question and choices. Each choice has a value, a label and a reply. " +
		"The right value is your own answer, or the engine's fact."},
	{"facts", "call3.server, call3.outcome, call3.says, call3.reply, wrongCalls, failedCalls, amountAstray, toolsHidden and more."},
	{"text", "{main:wrongCalls} shows a fact about the run main. [host] is a word of the glossary. `name` is code. " +
		"Put text in quotes if it starts with a mark, or has a colon."},
}
