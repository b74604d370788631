package app

import (
	"bytes"
	"cmp"
	"errors"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

func (a *App) sign(r request) {
	if r.Name == "name" {
		a.signature.Name = r.Value
	} else {
		a.signature.Note = r.Value
	}
}

func (a *App) export(request) {
	r := a.side().Run
	a.out.Download = &download{Name: marking.FileName(r, a.signature.Name), Text: string(r.File(a.signature))}
}

// importFiles restores one file in the lab. Several, or any on the homework page, become rows there.
func (a *App) importFiles(r request) {
	switch a.state.View {
	case link.Servers:
		a.addCatalogs(r.Files)
		return
	case link.OpenAPI:
		a.addSpecFiles(r.Files)
		return
	}
	if len(r.Files) == 1 && a.state.View != link.Check {
		if text, ok := a.asScenario(r.Files[0]); ok {
			a.openScenarioFile(r.Files[0].Name, text)
			return
		}
	}
	var rows []marking.Row
	for _, f := range r.Files {
		rows = append(rows, a.checkFile(f))
	}
	switch {
	case len(rows) == 0:
	case len(rows) == 1 && a.state.View != link.Check:
		a.restore(rows[0])
	default:
		a.homework = append(a.homework, rows...)
		next := link.To(a.state.Scenario, a.state.Inputs)
		next.View = link.Check
		a.goTo(next)
	}
}

// asScenario gives the text of a file that is meant as a scenario, even if it has a fault.
func (a *App) asScenario(f file) ([]byte, bool) {
	text, err := jsondoc.UTF8(f.Data)
	if err != nil || f.Error != "" || !utf8.Valid(text) {
		return nil, false
	}
	if bytes.Contains(text, []byte("toolmerge-run/")) {
		_, err = sim.ParseScenario(text)
		return text, err == nil
	}
	return text, bytes.Contains(text, []byte("toolmerge-scenario/")) || a.state.View == link.Editor
}

func (a *App) checkFile(f file) marking.Row {
	if f.Error != "" {
		return marking.Failed(f.Name, errors.New(f.Error))
	}
	row := marking.Check(f.Name, f.Data, nil)
	if row.Scenario != nil {
		row.Scenario = a.adopt(row.Scenario) // a class hands in one scenario many times over
	}
	return row
}

func (a *App) restore(row marking.Row) {
	a.out.Arrived = true
	if row.Verdict == marking.Unreadable {
		a.tell(view.Bad, row.File+" was not opened: "+row.Detail+". Run files and scenarios open here; tool catalogs and OpenAPI documents open under Your servers.")
		return
	}
	a.goTo(link.To(row.Scenario, row.Inputs))
	message := row.File + " matches its replay: its metrics, calls and tools follow from its inputs."
	if row.Verdict == marking.Mismatch {
		message = row.File + " does not match its replay. The first difference is at " + row.Detail + ". The page shows the replay."
	}
	if row.Name != "" {
		message += " Name: " + text.Clip(row.Name, 100) + "."
	}
	if row.Note != "" {
		message += " Note: “" + text.Clip(row.Note, 500) + "”"
	}
	a.tell(view.VerdictTones[row.Verdict], message)
	if row.ScenarioDiffers {
		a.warn("Its scenario differs from the built-in one. The lab now uses the file's; Reset goes back.")
	}
}

func (a *App) downloadHomework(request) {
	var csv strings.Builder
	check(report.HomeworkCSV(&csv, a.homework))
	a.out.Download = &download{Name: "toolmerge_homework.csv", Text: csv.String()}
}

func (a *App) copyLink(request) {
	a.out.Copy = cmp.Or(a.baseURL, a.here) + a.state.FragmentNaming(a.home.Scenario != link.Home().Scenario) + a.packed()
	a.tellOfLink("Link copied.", a.out.Copy)
}

func (a *App) copyFailed(r request) {
	a.tellOfLink("The browser would not copy the link. Copy it from here.", r.Value)
}

func (a *App) tellOfLink(message, address string) {
	n := view.Notice{Tone: view.Good, Text: message, Link: address}
	if a.baseURL == "" && isLocal(a.here) {
		n.Tone = view.Warn
		n.Text += " Its address works only on this computer. Anyone with a copy of toolmerge can paste it under More, in “Link to open”."
	}
	if !link.IsBuiltIn(a.state.Scenario) {
		n.Text += " The link holds the whole scenario."
	}
	if len(address) > longestAddress {
		n.Tone = view.Warn
		n.Text += " At " + text.Count(len(address), "character") + ", mail and chat programs may cut it; the scenario's file is safer."
	}
	a.notices = []view.Notice{n}
}

func isLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return true
	}
	host := u.Hostname()
	return u.Scheme == "file" || host == "localhost" || host == "::1" || strings.HasPrefix(host, "127.")
}
