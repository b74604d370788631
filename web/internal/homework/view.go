// Package homework checks the run files that people hand in. One file, anywhere else, opens in the lab.
package homework

import (
	"bytes"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

type view struct {
	page  *frame.Page
	files []message.File
	rows  []marking.Row // one for each file
}

// Add gives the page its view for homework. It takes any file that no earlier view did.
func Add(p *frame.Page) {
	v := &view{page: p}
	p.Add(link.Check, frame.View{Draw: func() templ.Component { return Homework(v.rows) }, Import: v.take})
	p.On(engine.Actions{
		"homework-csv":   v.download,
		"homework-clear": func(message.Request) { v.files, v.rows = nil, nil },
	})
	p.Keep("homework", &v.files, v.checkNew)
}

func (v *view) take(files []message.File) bool {
	p := v.page
	if len(files) == 1 && p.State.View != link.Check {
		v.openInLab(v.check(files[0]))
		return true
	}
	v.files = append(v.files, files...)
	v.checkNew()
	next := link.To(p.State.Scenario, p.State.Inputs)
	next.View = link.Check
	p.GoTo(next)
	return true
}

func (v *view) checkNew() {
	for _, f := range v.files[len(v.rows):] {
		v.page.Progress("Checking "+f.Name, float64(len(v.rows))/float64(len(v.files)))
		v.rows = append(v.rows, v.check(f))
	}
}

func (v *view) check(f message.File) marking.Row {
	data, err := v.page.Read(f)
	if err != nil {
		return marking.Failed(f.Name, err)
	}
	row := marking.Check(f.Name, data)
	if row.Scenario != nil {
		row.Scenario = v.page.Adopt(row.Scenario) // a class hands in one scenario many times over
	}
	return row
}

func (v *view) openInLab(row marking.Row) {
	p := v.page
	p.Out.Arrived = true
	if row.Verdict == marking.Unreadable {
		p.NotOpened(row.File, row.Detail)
		return
	}
	p.GoTo(link.To(row.Scenario, row.Inputs))
	said := row.File + " matches its replay: its metrics, calls and tools follow from its inputs."
	if row.Verdict == marking.Mismatch {
		said = row.File + " does not match its replay. The first difference is at " + row.Detail + ". The page shows the replay."
	}
	said += ui.When(row.Name != "", " Name: "+text.Clip(row.Name, 100)+".")
	said += ui.When(row.Note != "", " Note: “"+text.Clip(row.Note, 500)+"”")
	p.Tell(VerdictTones[row.Verdict], said)
	if marking.StandingOf(row.Scenario, nil, "").Differs {
		p.Warn("Its scenario differs from the built-in one. The lab now uses the file's; Reset goes back.")
	}
}

func (v *view) download(message.Request) {
	var csv bytes.Buffer
	rows := [][]string{marking.Header(false)}
	for _, row := range v.rows {
		m := new(marking.Marker).Mark(row)
		rows = append(rows, m.Cells(false))
	}
	engine.Check(report.WriteSheet(&csv, rows))
	v.page.Download("toolmerge_homework.csv", csv.Bytes())
}
