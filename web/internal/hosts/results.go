package hosts

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A look is how a result is shown. Its sign and its word say all that its tone does.
type look struct {
	sign, word string
	tone       ui.Tone
}

// unknown stands for the result of a check that needs a rule which nobody has run or read.
const unknown checks.Result = ""

var looks = map[checks.Result]look{
	checks.Wrong:   {"✕", "wrong", ui.Bad},
	checks.Refused: {"■", "refused", ui.Warn},
	checks.Lost:    {"−", "tool lost", ui.Warn},
	checks.Exposed: {"!", "exposed", ui.Warn},
	checks.Stale:   {"?", "not checked", ""},
	checks.Right:   {"✓", "right", ui.Good},
	unknown:        {"·", "not known", ""},
}

// A cell is what one host did in one column, or would do by its profile.
type cell struct {
	*column
	look
	checks.Outcome
	// href opens the worst run in the lab.
	href string
}

func newCell(c *column, outcome checks.Outcome, merger sim.Inputs) cell {
	made := cell{column: c, look: looks[outcome.Result], Outcome: outcome, href: c.inLab(outcome.Case, merger)}
	if c.isSession && outcome.Result != checks.Refused {
		made.sign, made.word = text.Number(outcome.Wrong), "of "+text.Number(outcome.Calls)+" wrong"
	}
	return made
}

// predictedCell is never green, since nobody has seen it happen.
func predictedCell(c *column, outcome checks.Outcome, merger sim.Inputs) cell {
	made := newCell(c, outcome, merger)
	if made.tone == ui.Good {
		made.tone = ""
	}
	return made
}

// says is the cell in words alone. The sign of the bookstore's cell is its count.
func (c cell) says() string {
	if c.sign != looks[c.Result].sign {
		return c.sign + " " + c.word
	}
	return c.word + ui.When(c.Varies, ", by timing")
}

// A row is one host, with a cell for each column. A host of which too little is known has none.
type row struct {
	*merge.Profile
	summary checks.Summary
	cells   []cell
}

func newRow(host *merge.Profile) row {
	r := row{Profile: host}
	for _, summary := range checks.Summaries() {
		if summary.Host.ID == host.ID {
			r.summary = summary
			for i, outcome := range append([]checks.Outcome{summary.Session}, summary.Checks...) {
				r.cells = append(r.cells, r.cellIn(columns()[i], outcome))
			}
		}
	}
	return r
}

func (r row) cellIn(c *column, outcome checks.Outcome) cell {
	merger := sim.Inputs{Host: r.ID}
	switch {
	case r.WasRun():
		return newCell(c, outcome, merger)
	case c.isKnown(r.Known):
		return predictedCell(c, outcome, merger)
	}
	return cell{column: c, look: looks[unknown]}
}

// version is short, for a table: the release that was run, or the start of what was read.
func (r row) version() string {
	if r.WasRun() {
		return r.summary.Host.Version
	}
	first, _, _ := strings.Cut(r.Version, ",")
	return first
}

// basis says where the row's cells come from.
func (r row) basis() string {
	if r.WasRun() {
		return "recorded in " + r.version()
	}
	return "simulated from " + r.version()
}

func (r row) having(results ...checks.Result) (cells []cell) {
	for _, c := range r.cells {
		if slices.Contains(results, c.Result) {
			cells = append(cells, c)
		}
	}
	return cells
}

// allRows has every host, by how much is known of it.
type allRows struct{ run, read, partial []row }

var tables = sync.OnceValue(func() (all allRows) {
	for _, host := range products() {
		r := newRow(host)
		switch {
		case host.WasRun():
			all.run = append(all.run, r)
		case host.Partial():
			all.partial = append(all.partial, r)
		default:
			all.read = append(all.read, r)
		}
	}
	return all
})

func (all allRows) headline() string {
	wrong := 0
	for _, r := range all.run {
		if r.having(checks.Wrong) != nil {
			wrong++
		}
	}
	return "We ran " + text.Count(len(all.run), "real host") + ". " + text.Number(wrong) + " sent a call to the wrong tool."
}

// dates are the days on which the recordings were made.
func (all allRows) dates() string {
	var days []string
	for _, r := range all.run {
		days = append(days, r.summary.Date)
	}
	slices.Sort(days)
	return text.List(slices.Compact(days))
}
