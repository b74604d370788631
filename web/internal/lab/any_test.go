package lab

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func pageAt(m stage.Moment) labPage {
	opened := ui.Opened{"messages": true, "tool-list": true}
	controls := controlBar(new(Lab).bar(m.Run, nil))
	return labPage{Moment: m, opened: opened, intro: templ.NopComponent, controls: controls, run: stage.Stage(m, false)}
}

func TestEveryStepOfAnyRunCanBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	choose := func(input string) string { return sim.Choices(input)[random.IntN(len(sim.Choices(input)))] }
	for i := range 300 {
		file := testkit.RandomScenario(random)
		sc := testkit.Must(sim.ParseScenario(file))
		in := sim.Inputs{Policy: sim.Policy(choose("policy")), Model: sim.Model(choose("model")), Allowlist: i%5 == 0}
		if i%3 > 0 {
			in.Host = choose("host")
		}
		r := testkit.Must(sim.Run(sc, in))
		for _, step := range r.Steps {
			page := pageAt(stage.Moment{Run: r, Step: step.N})
			if err := lab(page).Render(t.Context(), io.Discard); err != nil {
				t.Fatalf("step %d under %+v of %s: %v", step.N, in, file, err)
			}
			if step.Kind == sim.StepReady && stage.TokensOf(stage.SeenAt(page.Moment)) != page.Moment.Merge().Tokens {
				t.Fatalf("step %d under %+v of %s: the page and the engine disagree on what the model sees", step.N, in, file)
			}
		}
	}
}

func TestTheLabBoundsItsLists(t *testing.T) {
	r := testkit.Must(sim.Run(testkit.Must(sim.ParseScenario(testkit.LargeScenario(2000, 10))), sim.Inputs{}))
	var page strings.Builder
	testkit.Equal(t, "error", lab(pageAt(stage.Moment{Run: r})).Render(t.Context(), &page), nil)
	html := page.String()
	testkit.Equal(t, "steps, notices", []int{strings.Count(html, `<li id="step-`), strings.Count(html, "Not shown: ")},
		[]int{stage.MostLines, 2})
}

func TestTheCallTableShowsThePartThatHasTheCurrentCall(t *testing.T) {
	r := testkit.Must(sim.Run(testkit.Must(sim.ParseScenario(testkit.LargeScenario(20, 700))), sim.Inputs{}))
	for step, want := range map[int]string{1: "1 to 300", r.Calls[299].Step: "1 to 300", r.Calls[300].Step: "301 to 600", 0: "601 to 700"} {
		var page strings.Builder
		testkit.Equal(t, "error", lab(pageAt(stage.Moment{Run: r, Step: step})).Render(t.Context(), &page), nil)
		html, last := page.String(), strings.Fields(want)[2]
		testkit.Equal(t, want, []bool{
			strings.Contains(html, "These are calls "+want+" of 700."), strings.Contains(html, `id="call-`+last+`"`),
			strings.Count(html, `<tr id="call-`) <= stage.MostLines,
		}, []bool{true, true, true})
	}
}
