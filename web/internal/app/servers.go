package app

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/view"
)

// serversState is the page "Your servers". The shell holds the files' bytes and
// a worker scans them, so this engine has only names, options and a bounded result.
type serversState struct {
	// settled gave the result that is shown, and wanted differs from it only while running.
	settled, wanted project
	result          view.Scan
	// job is the number of the last job, and shown that of the result.
	job, shown int
	running    bool
	progress   view.Progress
	// refused is the last value that an option or a key could not take.
	refused view.Refused
	pastes  int

	// worker is used only in the worker's own instance of the module.
	worker scanner
}

var serverActions = actionSet{
	"servers-example": (*App).loadExampleServers,
	"servers-remove":  (*App).removeCatalog,
	"servers-clear":   func(a *App, _ request) { a.removeCatalogs(func(heldFile) bool { return true }) },
	"servers-key":     (*App).setServerKey,
	"servers-option":  (*App).setScanOption,
	"servers-make":    func(a *App, r request) { a.scan(a.servers.wanted, r.Value) },
	"servers-cancel":  func(a *App, _ request) { a.abandonScan(view.Warn, "The scan was cancelled.") },

	// The rest come from the shell.
	"servers-progress": (*App).scanProgressed,
	"servers-done":     (*App).scanFinished,
	"servers-failed": func(a *App, r request) {
		a.abandonScan(view.Bad, "The scan stopped: "+r.Value+". For large files, use toolmerge scan.")
	},
	"servers-restore": func(a *App, r request) {
		check(json.Unmarshal([]byte(r.Value), &a.servers.settled))
		a.scan(a.servers.settled, "")
	},
}

// pastedName is what the shell calls pasted text.
const pastedName = "pasted.json"

func (a *App) addCatalogs(files []file) {
	a.notices, a.out.Keep = nil, false // Loaded brings these back
	next := a.servers.wanted.clone()
	var problems []string
	for _, f := range files {
		held := heldFile{ID: f.ID, Name: catalog.BaseName(f.Name), Size: f.Size}
		if held.Name == pastedName && a.servers.pastes > 0 {
			held.Name = fmt.Sprintf("pasted-%d.json", a.servers.pastes+1)
		}
		if err := catalog.CheckSize(held.Name, next.size()+held.Size, catalog.MaxBytesPage); err != nil {
			problems = append(problems, err.Error())
		} else {
			next.Files = append(next.Files, held)
		}
	}
	a.tellRefused(problems)
	if len(problems) < len(files) {
		a.scan(next, "")
	}
}

func (a *App) tellRefused(problems []string) {
	const most = 4
	for _, problem := range problems[:min(len(problems), most)] {
		a.notices = append(a.notices, view.Notice{Tone: view.Bad, Text: "Not loaded: " + problem + "."})
	}
	if len(problems) > most {
		a.warn("Not loaded either: " + text.Count(len(problems)-most, "more file") + ".")
	}
	a.out.Arrived = a.out.Arrived || len(problems) > 0 // the notices are at the top
}

func (a *App) loadExampleServers(request) {
	a.notices = nil
	next := a.servers.wanted.clone()
	for _, path := range must(fs.Glob(fixtures.Examples(), "servers/*.json")) {
		if !slices.ContainsFunc(next.Files, func(f heldFile) bool { return f.ID == path }) {
			next.Files = append(next.Files, heldFile{ID: path, Name: catalog.BaseName(path), Example: true})
		}
	}
	a.scan(next, "")
}

func (a *App) removeCatalog(r request) {
	a.removeCatalogs(func(f heldFile) bool { return f.ID == r.Value })
}

func (a *App) removeCatalogs(unwanted func(heldFile) bool) {
	next := a.servers.wanted.clone()
	next.Files = slices.DeleteFunc(next.Files, unwanted)
	a.notices, a.out.Focus = nil, "choose-files"
	a.scan(next, "")
}

// setServerKey takes a control named "PLACE FILE".
func (a *App) setServerKey(r request) {
	place, id, _ := strings.Cut(r.Name, " ")
	next, key := a.servers.wanted.clone(), strings.TrimSpace(r.Value)
	a.servers.refused = view.Refused{}
	if utf8.RuneCountInString(key) > catalog.MaxKey {
		a.servers.refused = view.Refused{Name: r.Name, Value: r.Value, Why: fmt.Sprintf("a key has at most %d characters", catalog.MaxKey)}
		return
	}
	for i, f := range next.Files {
		if f.ID == id {
			next.Files[i].Keys = with(f.Keys, place, key)
		}
	}
	a.scanIfChanged(next)
}

func (a *App) setScanOption(r request) {
	next := a.servers.wanted.clone()
	next.Options = with(next.Options, r.Name, strings.TrimSpace(r.Value))
	a.servers.refused = view.Refused{}
	if _, _, err := next.options(); err != nil {
		a.servers.refused = view.Refused{Name: r.Name, Value: r.Value, Why: err.Error()}
		return
	}
	a.scanIfChanged(next)
}

func with(m map[string]string, key, value string) map[string]string {
	changed := map[string]string{}
	maps.Copy(changed, m)
	changed[key] = value
	return changed
}

func (a *App) scanIfChanged(next project) {
	if encode(next) != encode(a.servers.wanted) {
		a.scan(next, "")
	}
}

// scan hands the worker a project, and perhaps something to make of it.
func (a *App) scan(next project, product string) {
	s := &a.servers
	s.job++
	s.wanted, s.running, s.progress = next, true, view.Progress{}
	a.out.Scan = &scanOrder{Job: encode(scanJob{s.job, next, product}), Makes: product != ""}
	for _, f := range slices.Concat(s.settled.Files, next.Files) {
		a.out.Scan.Files = append(a.out.Scan.Files, f.ID)
	}
}

func (a *App) abandonScan(tone view.Tone, why string) {
	s := &a.servers
	s.job++
	s.wanted, s.running, a.out.StopScan, a.out.Arrived = s.settled, false, true, true
	a.tell(tone, why+" What you had loaded before is still here.")
}

func (a *App) scanProgressed(r request) {
	check(json.Unmarshal([]byte(r.Value), &a.servers.progress))
}

func (a *App) scanFinished(r request) {
	var answer scanAnswer
	check(json.Unmarshal([]byte(r.Value), &answer))
	if s := &a.servers; answer.Job == s.job {
		if slices.ContainsFunc(answer.Project.Files, func(f heldFile) bool { return strings.HasPrefix(f.Name, "pasted") && !s.settled.has(f.ID) }) {
			s.pastes++
			a.out.Focus = "choose-files" // the form is replaced
		}
		s.settled, s.wanted, s.result, s.shown, s.running = answer.Project, answer.Project, answer.Result, s.job, false
		a.out.Loaded = encode(s.settled)
		a.tellRefused(answer.Refused)
	}
	if answer.Scenario != "" {
		a.out.Keep = true
		if err := a.openScenario([]byte(answer.Scenario)); err != nil {
			answer.Problem = err.Error()
		}
	}
	if answer.Problem != "" {
		a.tell(view.Bad, "Nothing was simulated: "+answer.Problem+".")
		a.out.Arrived = true
	}
}

func (a *App) serversPage() templ.Component {
	s := &a.servers
	options, settings, _ := s.wanted.options() // a project takes only valid ones
	page := view.ServersPage{
		State: a.state, Scan: s.result, Version: s.shown, Options: options, Settings: settings, Refused: s.refused,
		Running: s.running, Long: s.wanted.size() > 500_000, Progress: s.progress, Pastes: s.pastes,
	}
	page.Rows = slices.Clone(page.Rows)
	for _, f := range s.wanted.Files {
		for i, row := range page.Rows {
			if row.File == f.ID {
				page.Rows[i].Claimed = cmp.Or(f.Keys[strconv.Itoa(row.Place)], row.Claimed)
			}
		}
	}
	return view.Servers(page)
}
