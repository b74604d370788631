package servers

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// An openedFile is a file of catalogs, or an earlier scan.
type openedFile struct {
	catalogs *catalog.File
	baseline *scan.Baseline
}

type scanned struct {
	report *scan.Report
	plan   *scan.Plan
	shown  Scan
	set    *catalog.Set
	host   *merge.Profile
}

// The shares of the work at which its stages start.
const atChecks, atHosts = 0.55, 0.8

// openAll reads the files that are new, and drops those that it must refuse. A later baseline replaces an earlier one.
func (v *View) openAll() (refused []string) {
	known, all, total := v.opened, v.sources.Files, float64(v.sources.size()+1)
	v.opened, v.sources.Files = map[string]openedFile{}, nil
	tools := 0
	for _, f := range all {
		o, ok := known[f.ID]
		if !ok {
			v.core.Progress("Reading "+f.Name, atChecks*float64(v.sources.size())/total)
			var err error
			if o, err = v.open(f.File, tools); err != nil {
				refused = append(refused, err.Error())
				continue
			}
		}
		if o.baseline != nil {
			v.sources.Files = slices.DeleteFunc(v.sources.Files, func(earlier source) bool { return v.opened[earlier.ID].baseline != nil })
		} else {
			tools += o.catalogs.Tools()
		}
		v.opened[f.ID], v.sources.Files = o, append(v.sources.Files, f)
	}
	return refused
}

func (v *View) open(f message.File, toolsBeside int) (o openedFile, err error) {
	data, err := v.core.Read(f)
	if err != nil {
		return o, fmt.Errorf("%s: %w", f.Name, err)
	}
	if o.catalogs, err = catalog.Open(catalog.Source{Name: f.Name, Data: data}, toolsBeside); errors.Is(err, catalog.ErrScanReport) {
		if o.baseline, err = scan.ReadBaseline(data); err != nil {
			err = fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return o, err
}

func (v *View) rescan() {
	v.scanned = new(scanned) // two large results need not be alive at once
	v.openAll()
	options, settings, _ := v.sources.options()
	var files []*catalog.File
	var names []FileRef
	var baseline FileRef
	for _, f := range v.sources.Files {
		o := v.opened[f.ID]
		if o.baseline != nil {
			options.Baseline, baseline = o.baseline, FileRef{ID: f.ID, Name: f.Name}
			continue
		}
		for place, key := range f.Keys {
			engine.Check(o.catalogs.SetKey(engine.Must(strconv.Atoi(place)), key))
		}
		files, names = append(files, o.catalogs), append(names, FileRef{ID: f.ID, Name: f.Name})
	}
	options.Progress = func(share float64) { v.core.Progress("Checking the tools", atChecks+share*(atHosts-atChecks)) }
	options.Progress(0)
	set := engine.Must(catalog.Join(files))
	done := &scanned{report: engine.Must(scan.Scan(set, options)), plan: scan.PlanAliases(set, options.Host), set: set, host: options.Host}

	details := &details{report: done.report, plan: done.plan}
	profiles := merge.All()
	profiles[len(profiles)-1] = merge.Generic(settings)
	for i, profile := range profiles {
		v.core.Progress("Merging as "+profile.Title, atHosts+(1-atHosts)*float64(i)/float64(len(profiles)))
		details.hosts = append(details.hosts, NewHostRow(done.report.Under(profile), done.report))
	}
	done.shown = NewScan(done.report, names, baseline, details)
	done.shown.Collides = scan.Collides(set, options.Host)
	v.scanned = done
}
