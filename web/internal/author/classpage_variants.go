package author

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A protection is what variants do for the set tasks. It leaves out those with no known solution.
type protection struct {
	protected   int
	unprotected []string
}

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
	found := v.protection.Get(h.String(), func() (found protection) {
		class, _ := h.Open(loop.Must(lesson.Load())) // downloading tells of a fault
		open := class.Unprotected(func(share float64) { v.page.Progress("Looking for solutions that need no name", share) })
		for _, t := range class.SetTasks() {
			title := marking.Item{Task: t}.Kind() + ": " + text.Clip(t.Title, 80)
			if slices.Contains(open, t) {
				found.unprotected = append(found.unprotected, title)
			} else if !v.isUnsolved(t) {
				found.protected++
			}
		}
		return found
	})
	noNames := "“" + text.Clip(sc.Title, 60) + "” has no other names for its tools. Give it some in the scenario editor."
	return templ.Join(box, unprotectedTasks(found, ui.When(!sc.Varies(), noNames)))
}
