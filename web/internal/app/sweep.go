package app

import (
	"encoding/json"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/grid"
	"github.com/toolmerge/toolmerge/internal/teach/report"
	"github.com/toolmerge/toolmerge/sim"
)

// A worker is the sweep as a second instance of the module runs it, in a Web Worker.
type worker struct {
	sweep    *sim.Sweep
	summary  *grid.Summary
	scenario *sim.Scenario
	done     int
}

// A sweepReport goes from the worker to the page. Only the last has tallies.
type sweepReport struct {
	Done    int
	Tallies []grid.Tally
}

const runsPerReport = 4096

// work plays the next batch of runs. The first request brings the scenario.
func (a *App) work(scenario string) {
	if scenario != "" {
		sc := must(sim.ParseScenario([]byte(scenario)))
		a.worker = &worker{scenario: sc, sweep: must(sim.NewSweep(sc)), summary: grid.NewSummary(sc)}
	}
	w := a.worker
	end := min(w.done+runsPerReport, w.sweep.Len())
	a.out.CSV = report.RunsCSV(w.scenario, w.summary.Count(w.done, w.sweep.Runs(w.done, end)), w.done == 0)
	w.done = end
	progress := sweepReport{Done: w.done}
	if a.out.Finished = w.done == w.sweep.Len(); a.out.Finished {
		progress.Tallies = w.summary.Tallies
	}
	a.out.Report = encode(progress)
}

func (a *App) startSweep(request) {
	a.sweep.Running, a.sweep.Done, a.sweep.Tallies = true, 0, nil
	a.out.Sweep = string(a.state.Scenario.JSON())
}

func (a *App) sweepReported(r request) {
	var progress sweepReport
	check(json.Unmarshal([]byte(r.Value), &progress))
	if a.sweep.Running {
		a.sweep.Done, a.sweep.Tallies, a.sweep.Running = progress.Done, progress.Tallies, progress.Tallies == nil
	}
}

func (a *App) stopSweep(why string) { a.sweep.Running, a.sweep.Stopped = false, why }

func (a *App) downloadRuns(request) {
	a.out.Download = &download{Name: "toolmerge_sweep_runs.csv", SweepRows: true}
}

func (a *App) downloadSummary(request) {
	var csv strings.Builder
	check(report.SummaryCSV(&csv, a.sweep.Scenario, a.sweep.Runs, a.sweep.Tallies, a.baseURL))
	a.out.Download = &download{Name: "toolmerge_sweep_summary.csv", Text: csv.String()}
}
