package app

import (
	"context"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// A scanJob goes from the page to the worker.
type scanJob struct {
	Number  int
	Project project
	// Product is empty, "scenario", or a download: "scan FORMAT" or "aliases FORMAT".
	Product string
}

// A scanAnswer comes back.
type scanAnswer struct {
	Job int
	// Project lacks the files that were Refused.
	Project project
	Refused []string
	Result  view.Scan
	// Scenario is there if it was asked for, or else the Problem with it.
	Scenario, Problem string
}

// A scanner does scanJobs in a second instance of the module, in a Web Worker. A
// job is a coroutine that pauses to ask for bytes, report progress or hand over
// part of a download, so that no message is large.
type scanner struct {
	resume func() (response, bool)
	pause  func(response) bool
	// received is the answer to the last Need.
	received file

	opened map[string]openedFile
	last   memo[*scanned]
}

type scanned struct {
	report *scan.Report
	plan   *scan.Plan
	result view.Scan
	set    *catalog.Set
	host   *merge.Profile
}

// chunk is the most bytes of a file or a download in one message.
const chunk = 2 << 20

// step starts the job in the request's value, or goes on with the last one.
func (s *scanner) step(r request) response {
	if r.Value != "" {
		var job scanJob
		check(json.Unmarshal([]byte(r.Value), &job))
		s.resume, _ = iter.Pull(func(pause func(response) bool) {
			s.pause = pause
			answer := s.do(job)
			pause(response{Report: encode(answer), Finished: true})
		})
	}
	if len(r.Files) > 0 {
		s.received = r.Files[0]
	}
	out, _ := s.resume()
	if out.Finished {
		s.resume() // lets the coroutine end
	}
	return out
}

func progress(doing string, from, to int, share float64) string {
	return encode(view.Progress{Doing: doing, Percent: from + int(share*float64(to-from))})
}

// The percentages at which the stages of a job start.
const (
	atChecks = 55
	atHosts  = 80
)

func (s *scanner) do(job scanJob) scanAnswer {
	answer := scanAnswer{Job: job.Number, Project: job.Project}
	answer.Project.Files, answer.Refused = s.openAll(job.Project)
	done := s.last.get(encode(answer.Project), func() *scanned {
		s.last.value = nil // two large results need not be alive at once
		return s.scan(answer.Project)
	})
	answer.Result = done.result
	switch kind, format, _ := strings.Cut(job.Product, " "); kind {
	case "scenario":
		scenario, _ := scan.Scenario(done.set, done.host) // there is none if no names collide
		if len(scenario) > limit.ScenarioBytes {
			answer.Problem = "the colliding tools are too large for a scenario; scan fewer servers"
		} else {
			answer.Scenario = string(scenario)
		}
	case "scan":
		s.download(kind, format, done.report.Write(format))
	case "aliases":
		s.download(kind, format, done.plan.Write(format))
	}
	return answer
}

func (s *scanner) scan(p project) *scanned {
	options, settings, _ := p.options()
	var files []*catalog.File
	var sources []view.FileRef
	var baseline view.FileRef
	for _, f := range p.Files {
		o := s.opened[f.ID]
		if o.baseline != nil {
			options.Baseline, baseline = o.baseline, view.FileRef{ID: f.ID, Name: f.Name}
			continue
		}
		for place, key := range f.Keys {
			check(o.catalogs.SetKey(must(strconv.Atoi(place)), key))
		}
		files, sources = append(files, o.catalogs), append(sources, view.FileRef{ID: f.ID, Name: f.Name})
	}
	options.Progress = func(share float64) {
		s.pause(response{Report: progress("Checking the tools", atChecks, atHosts, share)})
	}
	options.Progress(0)
	set := must(catalog.Join(files))
	done := &scanned{report: must(scan.Scan(set, options)), plan: scan.PlanAliases(set, options.Host), set: set, host: options.Host}

	var rows []view.HostRow
	profiles := merge.All()
	profiles[len(profiles)-1] = merge.Generic(settings)
	for i, profile := range profiles {
		s.pause(response{Report: progress("Merging as "+profile.Title, atHosts, 100, float64(i)/float64(len(profiles)))})
		rows = append(rows, view.NewHostRow(scan.Under(set, profile), done.report))
	}
	var html strings.Builder
	check(view.ScanDetails(done.report, done.plan, rows).Render(context.Background(), &html))
	done.result = view.NewScan(done.report, sources, baseline, html.String())
	done.result.Collides = scan.Collides(set, options.Host)
	return done
}

var extensions = map[string]string{"text": "txt", "json": "json", "markdown": "md", "html": "html"}

func (s *scanner) download(kind, format string, data []byte) {
	report := progress("Writing the file", 100, 100, 0)
	for len(data) > 0 {
		end := min(len(data), chunk)
		for end < len(data) && !utf8.RuneStart(data[end]) {
			end--
		}
		s.pause(response{Download: &download{Name: "toolmerge_" + kind + "." + extensions[format], Text: string(data[:end])}, Report: report})
		data = data[end:]
	}
}
