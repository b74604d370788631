package compare

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/figure"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func (v *view) export() {
	p, pair := v.page, v.pair()
	c := pair.comparison()
	if !p.Students {
		c.Grid = v.grid.Of(c.A)
	}
	name := "toolmerge_comparison_" + mergedBy(c.A.Inputs) + "_and_" + mergedBy(c.B.Inputs) + ".json"
	p.Download(name, c.File(p.Signature, p.Start["version"]))
}

// open takes a file that export wrote.
func (v *view) open(files []loop.File) {
	p, name := v.page, files[0].Name
	runs, err := report.ReadComparison(loop.Must(p.Read(files[0]))) // the page has just read it, to learn its kind
	if err != nil {
		p.NotOpened(name, err.Error())
		return
	}
	a, b := runs[0], runs[1]
	p.GoTo(link.State{View: link.Compare, Scenario: p.Adopt(a.Scenario), Inputs: a.Inputs, Other: &b.Inputs})
	p.SignAs(sim.Signature{Name: runs[0].Signature.Name, Note: runs[0].Signature.Note})
	if difference := cmp.Or(runs[0].Difference, runs[1].Difference); difference != "" {
		cause := cmp.Or(runs[0].Cause, runs[1].Cause)
		p.Tell(ui.Bad, "A run in "+name+" does not match its replay, at "+difference+". "+cause+" The replay is shown.")
	} else {
		p.Tell(ui.Good, "Opened "+name+". Both runs match their replay.")
	}
}

func (v *view) offersGrid() bool { return !v.page.Students && len(v.page.State.Scenario.Threats) > 0 }

func (v *view) share() templ.Component {
	if !v.offersGrid() {
		return templ.NopComponent
	}
	return ui.FigureButtons("grid-figure")
}

func (v *view) downloadFigure(r loop.Request) {
	if v.offersGrid() {
		s := v.page.State
		v.page.DownloadFigure("toolmerge_grid", r.Value, loop.Must(figure.Grid(grid.New(s.Scenario, s.Inputs, nil))))
	}
}

func mergedBy(in sim.Inputs) string { return cmp.Or(in.Host, string(in.Policy)) }
