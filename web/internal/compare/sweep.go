package compare

import (
	"bytes"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/frame"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// A sweeper has a job play every combination of inputs.
type sweeper struct {
	page *frame.Page
	// running is the sweep under way, and finished the last whole one. Each is of the scenario with that key.
	running  *sweepReport
	finished sweepReport
	stopped  string
	worst    engine.Memo[[]worstRun]
}

// A sweepReport goes from the job to the page. Only the last has tallies.
type sweepReport struct {
	Scenario string
	Done     int
	// CSV has the ids of the held rows.
	CSV     []string
	Tallies []grid.Tally
}

// A worstRun is a defence's tally, with the run that did most harm.
type worstRun struct {
	grid.Tally
	href, harm string
}

func (s *sweeper) add(p *frame.Page) {
	s.page = p
	p.OnJob("sweep", s.work)
	p.Keep("sweep", &s.finished, nil)
	p.Keep("sweep-so-far", &s.running, func() { s.running = nil })
	p.On(engine.Actions{
		"sweep-start":       s.start,
		"sweep-report":      s.reported,
		"sweep-cancel":      func(message.Request) { s.stop("The sweep was cancelled.") },
		"sweep-failed":      func(r message.Request) { s.stop("The sweep stopped: " + r.Value) },
		"sweep-runs-csv":    func(message.Request) { p.DownloadHeld("toolmerge_sweep_runs.csv", s.finished.CSV...) },
		"sweep-summary-csv": s.downloadSummary,
	})
}

func (s *sweeper) work(scenario string, tell func(any)) {
	const runsPerReport = 4096
	sc := engine.Must(sim.ParseScenario([]byte(scenario)))
	runs, summary := engine.Must(sim.NewSweep(sc)), grid.NewSummary(sc)
	for r := (sweepReport{Scenario: link.Key(sc)}); r.Done < runs.Len(); tell(r) {
		end := min(r.Done+runsPerReport, runs.Len())
		rows := report.RunsCSV(sc, summary.Count(r.Done, runs.Runs(r.Done, end)), r.Done == 0)
		if r.Done, r.CSV = end, append(r.CSV, s.page.Browser.Hold([]byte(rows))); end == runs.Len() {
			r.Tallies = summary.Tallies
		}
	}
}

func (s *sweeper) start(message.Request) {
	sc := s.page.State.Scenario
	s.running, s.stopped = &sweepReport{Scenario: link.Key(sc)}, ""
	s.page.StartJob("sweep", string(sc.JSON()))
}

func (s *sweeper) reported(r message.Request) {
	if s.running = new(engine.Decode[sweepReport](r.Value)); s.running.Tallies != nil {
		s.finished, s.running = *s.running, nil
	}
}

func (s *sweeper) stop(why string) {
	s.running, s.stopped = nil, why
	s.page.StopJob("sweep")
}

func (s *sweeper) downloadSummary(message.Request) {
	var csv bytes.Buffer
	sc := s.page.State.Scenario
	engine.Check(report.SummaryCSV(&csv, sc, engine.Must(sim.NewSweep(sc)), s.finished.Tallies, s.page.BaseURL()))
	s.page.Download("toolmerge_sweep_summary.csv", csv.Bytes())
}

func (s *sweeper) shown() Sweep {
	sc := s.page.State.Scenario
	runs := engine.Must(sim.NewSweep(sc))
	shown := Sweep{Runs: runs.Len(), Stopped: s.stopped}
	if s.running != nil && s.running.Scenario == link.Key(sc) {
		shown.Running, shown.Done = true, s.running.Done
	}
	if s.finished.Scenario == link.Key(sc) {
		shown.Tallies = s.worst.Get(link.Key(sc), func() (all []worstRun) {
			for _, t := range s.finished.Tallies {
				in, worst := runs.Run(t.Worst)
				all = append(all, worstRun{t, link.To(sc, in).Fragment(), report.Harm(worst, sc.Currency)})
			}
			return all
		})
	}
	return shown
}
