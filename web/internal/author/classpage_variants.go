package author

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// variantFields is the box that gives each student a variant, and what that does not protect.
func (v *classPageEditor) variantFields(f *form) templ.Component {
	box := f.checkBox(formField{
		Name: "variants", Label: "A variant for each student",
		Help: "Each student gives their id, and gets tool names of their own. A classmate’s moves then fail wherever a name matters.",
	}, v.choices.Variants, func(on bool) { v.choices.Variants = on })
	if !v.choices.Variants || f.action == "" { // a form with no action is never drawn, so it can skip the search
		return box
	}
	h, sc := v.handout(), v.page.State.Scenario
	titles := v.unprotected.Get(h.String(), func() (titles []string) {
		class, _ := h.Open(loop.Must(lesson.Load())) // downloading tells of a fault
		for _, t := range class.Unprotected(func(share float64) { v.page.Progress("Looking for solutions that need no name", share) }) {
			titles = append(titles, marking.Item{Task: t}.Kind()+": "+text.Clip(t.Title, 80))
		}
		return titles
	})
	noNames := "“" + text.Clip(sc.Title, 60) + "” has no other names for its tools. Give it some in the scenario editor."
	return templ.Join(box, unprotectedTasks(titles, ui.When(!sc.Varies(), noNames)))
}
