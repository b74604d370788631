package report

import (
	"strings"
	"text/tabwriter"

	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// page lines up columns for a terminal. Every cell passes through text.SafeLine.
type page struct {
	text strings.Builder
	tabs tabwriter.Writer
}

func newPage() *page {
	p := &page{}
	p.tabs.Init(&p.text, 0, 0, 2, ' ', 0)
	return p
}

func (p *page) line(cells ...string) {
	for i, cell := range cells {
		cells[i] = text.SafeLine(cell)
	}
	_, _ = p.tabs.Write([]byte(strings.TrimRight(strings.Join(cells, "\t"), "\t") + "\n")) // a Builder never fails
}

func (p *page) String() string {
	_ = p.tabs.Flush()
	return p.text.String()
}

// Harm sums up a run in a few words: "4 wrong calls with ₹1,949, 1 failed".
func Harm(m sim.Metrics, currency string) string {
	content := text.Count(m.WrongCalls, "wrong call")
	if !m.AmountAstray.IsZero() {
		content += " with " + m.AmountAstray.In(currency)
	}
	if m.FailedCalls > 0 {
		content += ", " + text.Number(m.FailedCalls) + " failed"
	}
	return content
}

// SummaryText writes a sweep's tallies, and a link to each defence's worst run that starts with baseURL.
func SummaryText(sc *sim.Scenario, sweep *sim.Sweep, tallies []grid.Tally, baseURL string) string {
	p := newPage()
	p.line(sc.Title + ": " + text.Count(sweep.Len(), "run"))
	if first, _ := sweep.Run(0); first.Host != "" {
		p.line("The rules of " + grid.RulesName(first) + " are in force, so no policy was played.")
	}
	p.line()
	p.line("DEFENCE", "RUNS", "WITH A WRONG CALL", "WITH A FAILED CALL", "WORST RUN")
	lines := grid.Lines(sweep, tallies)
	for _, l := range lines {
		p.line(l.Name, text.Number(l.Runs), text.Number(l.WithWrong), text.Number(l.WithFailed), Harm(l.Metrics, sc.Currency))
	}
	p.line()
	p.line("DEFENCE", "LINK TO ITS WORST RUN")
	for _, l := range lines {
		p.line(l.Name, baseURL+link.To(sc, l.Inputs).Fragment())
	}
	p.line()
	if len(lines) < len(tallies) {
		p.line(grid.NoRepeats)
	}
	p.line(grid.NotProbabilities)
	return p.String()
}
