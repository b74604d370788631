package author

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// said is keyed by the puzzle, which is the task without its words, so that typing a title starts no search.
type solver struct {
	page *page.Page
	// A solver looks for a solution in a background job, so that the form stays usable meanwhile.
	said loop.Memo[*answer]
	last *answer
}

type puzzle struct{ Scenario, Task string }

// An answer goes from the job to the page.
type answer struct {
	Tone        ui.Tone
	Words, Link string
}

func (s *solver) add(p *page.Page) {
	s.page, s.last = p, new(answer)
	p.OnJob("solve-draft", solve)
	p.On(loop.Actions{
		"solve-draft-report": func(r loop.Request) { *s.last = loop.Decode[answer](r.Value) },
		"solve-draft-failed": func(r loop.Request) {
			*s.last = answer{Tone: ui.Warn, Words: "The search for a solution stopped: " + r.Value}
		},
	})
}

func solve(input string, report func(any)) {
	p := loop.Decode[puzzle](input)
	t := loop.Must(task.Read([]byte(p.Task), loop.Must(sim.ParseStored([]byte(p.Scenario)))))
	if s := t.Solve(nil); s.Found {
		words := "The engine found a solution with " + text.Count(s.Moves, "change") + "."
		report(answer{ui.Good, words, link.To(t.Scenario, s.Inputs).Fragment()})
	} else {
		report(answer{Tone: ui.Warn, Words: "The engine found no solution. " + s.Searched +
			" Allow more changes, make the goal easier, or solve it yourself before you hand it out."})
	}
}

// status starts a search whenever the puzzle has changed.
func (s *solver) status(t *task.Task) templ.Component {
	bare := task.Task{ID: "bare", Title: "Bare", Scenario: t.Scenario, Start: t.Start, May: t.May, Goal: t.Goal}
	file := string(bare.File())
	s.last = s.said.Get(t.Scenario.SHA256+file, func() *answer {
		if t.Judge(t.Scenario, t.Start).Passed {
			s.page.StopJob("solve-draft")
			return &answer{Tone: ui.Warn, Words: "The start already passes, so students have nothing to do. " +
				"Make the goal harder, or start from another set-up."}
		}
		s.page.StartJob("solve-draft", loop.Encode(puzzle{string(t.Scenario.JSON()), file}))
		return &answer{Words: "The engine is looking for a solution…"}
	})
	if s.last.Link == "" {
		return verdict("solver", s.last.Tone, s.last.Words)
	}
	return verdict("solver", s.last.Tone, s.last.Words, ui.Links([]ui.Link{{Label: "See it in the lab", Href: s.last.Link}}))
}
