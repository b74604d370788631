package learn

import (
	"cmp"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A formerID is what the student had before they changed their id to next.
type formerID struct {
	page.Identity
	next string
	work page.Work
	// attempts are those at this page's tasks, with the former id's tool names.
	attempts []marking.Attempt
}

// idForm asks for the id on a class page with variants. Any other page shows it once a hand-in has given one.
func (v *view) idForm() templ.Component {
	p := v.page
	if !p.Class.Handout.Variants && p.Student.ID == "" {
		return templ.NopComponent
	}
	return idForm(p.Student.ID, p.Class.Handout.Variants)
}

func (v *view) identify(r loop.Request) {
	p, id := v.page, strings.TrimSpace(r.Fields["id"])
	if id == "" {
		p.Tell(ui.Bad, "Type your student id.")
		return
	}
	if p.Student.IsAnother(id) {
		p.Notices = []ui.Notice{v.changeID(page.Identity{ID: id})}
	} else {
		p.Identify(page.Identity{Name: p.Student.Name, ID: id})
		p.Open(cmp.Or(p.Student.Awaited, page.LessonLink(p.State, "", 0)))
	}
	p.Out.Arrived = true
}

// changeID cannot tell a second student from one who mends a typo, so its notice lets them say.
func (v *view) changeID(who page.Identity) ui.Notice {
	p, b := v.page, v.bundle()
	v.former = formerID{p.Student.Identity, who.ID, p.Student.Work, b.Tasks}
	p.Identify(who)
	n := ui.Notice{Tone: ui.Good, Text: "Your id is now " + text.Clip(who.ID, 60) + "."}
	if !b.isEmpty() {
		n.Tone, n.Text = ui.Warn, n.Text+" "+keptUnder(b.ID)+" Did you only mend a typo?"
		n.Offer = ui.Offer{Label: "Copy my work from " + text.Clip(b.ID, 20), Action: "copy-work"}
	}
	return n
}

func keptUnder(id string) string {
	return "The work of " + text.Clip(id, 60) + " is kept under that id."
}

// copyWork never renames the tools in a move: a classmate's hand-in would then solve any variant.
func (v *view) copyWork(loop.Request) {
	p, from := v.page, v.former
	if from.ID == "" || from.next != p.Student.ID {
		return
	}
	undo := p.KeepStudent()
	p.Student.Name, p.Student.Work = cmp.Or(p.Student.Name, from.Name), p.Student.With(from.work)
	var again []string
	for _, attempt := range from.attempts {
		if t := p.Course.Task(attempt.Task); t != nil && p.Class.Handout.Variants {
			v.tasks.Restore(t, attempt.Inputs)
			if _, solved := v.tasks.Status(t); !solved && t.HasGoal() {
				again = append(again, "“"+text.Clip(t.Title, 60)+"”")
			}
		}
	}
	p.Save()
	said := "Your work is copied to " + text.Clip(p.Student.ID, 60) + "."
	if len(again) > 0 {
		said += " Solve " + text.List(again) + " again, with this id’s tool names."
	}
	p.Undoable(said, undo)
}
