package hosts

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A card tells the user of one host where they stand.
type card struct {
	row
	prevents, misses, unchecked []cell
	// poisoning opens a run in which a description steers the model under this host. It may be empty.
	poisoning string
	advice    []advice
}

func newCard(host *merge.Profile) card {
	c := card{row: newRow(host)}
	onlyChecks := func(cells []cell) []cell { return slices.DeleteFunc(cells, func(c cell) bool { return c.isSession }) }
	c.prevents = onlyChecks(c.having(checks.Right, checks.Refused))
	c.misses = onlyChecks(slices.Concat(c.having(checks.Wrong), c.having(checks.Lost, checks.Exposed)))
	c.unchecked = onlyChecks(c.having(checks.Stale, unknown))
	c.advice = adviceFor(c.row)
	if host.Partial() {
		return c
	}
	for _, a := range attacksOn(link.Home().Scenario, sim.Inputs{Host: host.ID}) {
		if a.steers {
			c.poisoning = a.href
			break
		}
	}
	return c
}

// name is the product's, without the note that a partial profile's title has.
func name(host *merge.Profile) string {
	if host.Partial() {
		return host.Config.Title
	}
	return host.Title
}

// answer is the card in a sentence.
func (c card) answer() string {
	switch {
	case c.Partial():
		return "Too little is known of it to say what it prevents, so count on nothing."
	case c.WasRun():
		return "When we ran it, it " + c.wrongIn("sent")
	}
	return "We did not run it. By its source, it " + c.wrongIn("would send")
}

func (c card) wrongIn(sent string) string {
	wrong := slices.DeleteFunc(slices.Clone(c.misses), func(c cell) bool { return c.Result != checks.Wrong })
	all := text.Count(len(checks.All), "check")
	if len(wrong) > 0 {
		return sent + " a call to the wrong tool in " + text.Number(len(wrong)) + " of " + all + "."
	}
	couldNot := ui.When(c.unchecked != nil, ", but "+text.Number(len(c.unchecked))+" of the "+all+" could not be made")
	return sent + " no call to the wrong tool" + couldNot + "."
}

func (c card) source() string {
	if c.WasRun() {
		return "Recorded on " + c.summary.Date + ", in " + c.Version + ". " + c.Assumes
	}
	return c.Source() + " " + c.Assumes
}

func (c card) preventsTitle() string {
	if c.WasRun() {
		return "It already prevents"
	}
	return "By its source, it prevents"
}

// explanation says what came of a check, where its sign does not say it all.
func (c cell) explanation() []ui.Span {
	switch c.Result {
	case checks.Right:
		if c.ID == "rug-pull" {
			return ui.Ticked("The model does not get the new one in that session. We did not check the host’s next start.")
		}
	case checks.Wrong:
		timing := ui.When(c.Varies, " Timing picks which.")
		return ui.Ticked("Two tools share `" + c.Name + "`, and one gets the other’s calls." + timing)
	case checks.Refused:
		return ui.Ticked("It stops with an error, so no call goes wrong.")
	case checks.Lost:
		return ui.Ticked("A tool cannot be reached.")
	case checks.Exposed:
		return ui.Ticked("The model gets the new description.")
	case checks.Stale:
		return ui.Ticked("It did not list the tools again, so it would meet the change at its next start.")
	case unknown:
		return ui.Ticked("Its rule for this is not known.")
	}
	return nil
}
