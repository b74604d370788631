package hosts

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// reports are the files of toolmerge probe that the user last opened.
type reports struct {
	// Files and Policy are the snapshot. Policy is simulated beside a report of a host that has no profile.
	Files  []heldFile
	Policy sim.Policy

	page  *page.Page
	shown []comparison
}

type heldFile struct{ Name, ID string }

func newReports(p *page.Page) *reports {
	v := &reports{page: p, Policy: sim.Strict}
	p.Keep("probe-reports", v, v.compare)
	p.On(loop.Actions{"report-policy": func(r loop.Request) { v.Policy = sim.Policy(r.Value); v.compare() }})
	return v
}

// open leaves the earlier reports as they are if it can read none of the new ones.
func (v *reports) open(files []loop.File) {
	p := v.page
	var held []heldFile
	var refused []ui.Notice
	for _, f := range files {
		data := loop.Must(p.Read(f)) // the page has just read it, to learn its kind
		if _, err := checks.Read(data); err != nil {
			p.NotOpened(f.Name, err.Error())
			refused = append(refused, p.Notices...)
		} else {
			held = append(held, heldFile{f.Name, p.Browser.Hold(data)})
		}
	}
	if held != nil {
		v.Files = held
		v.compare()
		goToCard(p, reportCard)
		p.Out.Arrived = true
	}
	p.Notices = refused
}

func (v *reports) compare() {
	v.shown = nil
	for _, f := range v.Files {
		report := loop.Must(checks.Read(loop.Must(v.page.Browser.Read(f.ID))))
		c := comparison{Report: report, file: f.Name, merger: sim.Inputs{Policy: v.Policy}}
		if host, err := merge.Find(report.Host.ID); err == nil && !host.Partial() {
			c.profile, c.merger = host, sim.Inputs{Host: host.ID}
		}
		for _, finding := range report.Checks {
			if finding.Scenario != nil {
				c.sessions = append(c.sessions, newSession(finding, v.page.Adopt(finding.Scenario), c.merger))
			} else {
				c.checks = append(c.checks, newCheckPair(finding, c.merger))
			}
		}
		v.shown = append(v.shown, c)
	}
}

func (v *reports) draw() templ.Component {
	var policy *ui.Control
	if slices.ContainsFunc(v.shown, func(c comparison) bool { return c.profile == nil }) {
		policy = &ui.Control{Name: "report-policy", Action: "report-policy", Label: "Simulate beside it", Value: string(v.Policy)}
		for _, id := range sim.Choices("policy") {
			policy.Options = append(policy.Options, ui.Option{Value: id, Label: id})
		}
	}
	return reportPage(v.page.State, v.shown, policy)
}

// A comparison is one report, beside what the simulation says.
type comparison struct {
	*checks.Report
	file string
	// profile is nil if the merger is a policy.
	profile *merge.Profile
	merger  sim.Inputs

	sessions []session
	checks   []checkPair
}

func fileNames(all []comparison) string {
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.file
	}
	return text.ListFirst(names, 5)
}

func (c comparison) answer() string { return c.Answer(text.Clip(c.Host.Subject(), 100)) }

func (c comparison) source() string {
	simulated := "the policy " + string(c.merger.Policy)
	if c.profile != nil {
		simulated = "the profile of " + c.profile.Title + ", " + c.profile.Version
	}
	return "From " + c.file + ui.When(c.Date != "", ", made on "+text.Clip(c.Date, 20)) + ". The simulation follows " + simulated + "."
}

// A checkPair is one check as it was reported, and as it is simulated.
type checkPair struct {
	checks.Finding
	title     string
	simulated cell
}

func newCheckPair(f checks.Finding, merger sim.Inputs) checkPair {
	for _, c := range columns()[1:] {
		if c.ID == f.ID {
			simulated := loop.Must(checks.Simulate(c.Check, merger))
			return checkPair{f, c.Title, predictedCell(c, simulated.Outcome(), merger)}
		}
	}
	return checkPair{f, text.Clip(f.ID, 60), cell{look: looks[unknown]}} // a check of a later release
}

// evidence is that of the worst run, in a few sentences.
func evidence(f checks.Finding) []string {
	const most = 3
	sentences, more := ui.FirstOf(f.WorstRun().Evidence(), most)
	if more > 0 {
		sentences = append(sentences, "And "+text.Number(more)+" more.")
	}
	return sentences
}

// A session is a scenario's calls: where they arrived in the report's worst run, and where they do in the simulation.
type session struct {
	checks.Finding
	calls []callPair
	href  string
	// fault says why the scenario could not be simulated, or is empty.
	fault string
}

type callPair struct {
	n                   int
	meant               sim.Ref
	reported, simulated checks.Call
}

func newSession(f checks.Finding, sc *sim.Scenario, merger sim.Inputs) session {
	s := session{Finding: f}
	simulated, err := checks.Simulate(checks.OfScenario(sc, *f.Inputs), merger)
	if err != nil {
		s.fault = err.Error()
		return s
	}
	s.href = link.To(sc, mergedBy(merger, *f.Inputs)).Fragment()
	reported := f.WorstRun()
	for i, request := range sc.Script {
		s.calls = append(s.calls, callPair{i + 1, request.Meant, callAt(reported, i), callAt(simulated.Runs[0], i)})
	}
	return s
}

// callAt is the run's call i, or an empty call if the host gave up before it.
func callAt(run checks.Run, i int) checks.Call {
	if i < len(run.Calls) {
		return run.Calls[i]
	}
	return checks.Call{}
}

func (c callPair) differs() bool {
	nowhere := new(sim.Ref)
	return *cmp.Or(c.reported.Reached, nowhere) != *cmp.Or(c.simulated.Reached, nowhere)
}

func (s session) agreement() string {
	differing := 0
	for _, c := range s.calls {
		if c.differs() {
			differing++
		}
	}
	if differing == 0 {
		return "The simulation agrees on every call."
	}
	return "The simulation differs on " + text.Number(differing) + " of " + text.Count(len(s.calls), "call") + "."
}
