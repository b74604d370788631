package marks

import (
	"bytes"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func whatOpens(isForStudents bool) string {
	if isForStudents {
		return ". This page opens hand-ins, run files and scenarios"
	}
	return ". This page opens run files, hand-ins, scenarios, lessons, tasks, class pages, probes’ reports, " +
		"tool catalogs, hosts’ configs and OpenAPI documents"
}

// whyNot says why a file did not open: its fault, if it is of a kind that should, and otherwise which kinds do open.
func whyNot(f *marking.File, data []byte, isForStudents bool) string {
	switch {
	case f.Kind == filekind.Run, f.Kind == filekind.Work, f.Kind == filekind.Answers, filekind.Damage(data) != nil,
		len(bytes.TrimSpace(data)) == 0:
		return f.Err.Error()
	case f.Kind == filekind.Unknown:
		return "it is not a file that this page knows" + whatOpens(isForStudents)
	}
	return "it is " + f.Kind.Noun() + whatOpens(isForStudents)
}

// openAlone opens a run in the lab, or says why it cannot. It leaves a zip or an answer file for the sheet.
func (v *view) openAlone(dropped loop.File) (done bool) {
	p := v.page
	data, err := p.Read(dropped)
	if err != nil {
		p.NotOpened(dropped.Name, err.Error())
		return true
	}
	if filekind.Of(data) == filekind.Zip && !p.Students {
		return false
	}
	switch f := new(marking.Reader).Read(dropped.Name, data); {
	case f.Err != nil:
		p.NotOpened(f.Path, whyNot(f, data, p.Students))
	case f.Replay != nil:
		v.openInLab(f)
	case p.Students:
		p.Tell(ui.Warn, f.Path+" holds answers to the lessons. Give it to your instructor, who can mark it.")
	default:
		return false
	}
	return true
}

func (v *view) openInLab(f *marking.File) {
	p, attempt := v.page, f.Tasks[0]
	sc := p.Adopt(f.Replay.Scenario)
	next := link.To(sc, attempt.Inputs)
	// A student can go on with a task from the file that they saved.
	if t := p.Course.Task(attempt.Task); t != nil && t.Scenario.Fingerprint(attempt.Inputs.Model) == sc.Fingerprint(attempt.Inputs.Model) {
		if fault, _ := t.Check(attempt.Inputs); fault == "" {
			next.Task, next.Scenario = t.ID, p.Adopt(t.Scenario)
		}
	}
	p.GoTo(next)
	p.Out.Arrived = true
	p.SignAs(sim.Signature{Name: f.Name, Note: f.Note})
	p.Tell(replayNotice(f))
	if next.Task == "" {
		v.warnOfScenario(f)
	}
}

func replayNotice(f *marking.File) (ui.Tone, string) {
	tone, said := ui.Good, f.Path+" matches its replay: its results follow from its inputs."
	if r := f.Replay; r.Difference != "" {
		tone = ui.Warn
		if r.Edited {
			tone = ui.Bad
		}
		said = f.Path + " does not match its replay. The first difference is at " + r.Difference + ". " + r.Cause + " The page shows the replay."
	}
	said += ui.When(f.Name != "", " Name: "+text.Clip(f.Name, 100)+".")
	said += ui.When(f.Note != "", " Note: “"+text.Clip(f.Note, 500)+"”")
	return tone, said
}

func (v *view) warnOfScenario(f *marking.File) {
	p, sc := v.page, f.Replay.Scenario
	switch {
	case !marking.StandingOf(f, p.Home.Scenario, "").Differs, link.IsBuiltIn(sc):
	case sc.ID == p.Home.Scenario.ID, marking.StandingOf(f, nil, "").Differs:
		p.Warn("Its scenario differs from this page’s “" + sc.ID + "”. The lab now uses the file’s. Reset goes back.")
	default:
		p.Warn("The file has a scenario of its own, which the lab now uses. Reset goes back.")
	}
}
