package app

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
)

// An openedFile is a file of catalogs, or an earlier scan.
type openedFile struct {
	catalogs *catalog.File
	baseline *scan.Baseline
}

// openAll reads the files that are new, and lists those that are kept. A later baseline replaces an earlier one.
func (s *scanner) openAll(p project) (kept []heldFile, refused []string) {
	known := s.opened
	s.opened = map[string]openedFile{}
	tools, bytesDone := 0, 0
	admit := func(id string, o openedFile) {
		if s.opened[id] = o; o.catalogs != nil {
			tools += o.catalogs.Tools()
		}
	}
	for _, f := range p.Files {
		if o, ok := known[f.ID]; ok {
			admit(f.ID, o)
		}
	}
	total := float64(p.size() + 1)
	for _, f := range p.Files {
		o, ok := s.opened[f.ID]
		if !ok {
			var err error
			o, err = s.open(f, tools, func(at int) string {
				return progress("Reading "+f.Name, 0, atChecks, (float64(bytesDone)+float64(at)/2)/total)
			})
			if err != nil {
				refused = append(refused, err.Error())
				continue
			}
			admit(f.ID, o)
		}
		if o.baseline != nil {
			kept = slices.DeleteFunc(kept, func(earlier heldFile) bool { return s.opened[earlier.ID].baseline != nil })
		}
		kept, bytesDone = append(kept, f), bytesDone+f.Size
	}
	return kept, refused
}

func (s *scanner) open(f heldFile, toolsBeside int, report func(at int) string) (o openedFile, err error) {
	data := make([]byte, 0, f.Size)
	if f.Example {
		data = must(fs.ReadFile(fixtures.Examples(), f.ID))
	}
	for len(data) < f.Size {
		s.pause(response{Need: &slice{f.ID, len(data), min(len(data)+chunk, f.Size)}, Report: report(len(data))})
		if len(s.received.Data) == 0 {
			return o, errors.New(f.Name + ": the browser could not read it; choose it again")
		}
		data = append(data, s.received.Data...)
	}
	s.pause(response{Report: report(len(data))})
	if o.catalogs, err = catalog.Open(catalog.Source{Name: f.Name, Data: data}, toolsBeside); errors.Is(err, catalog.ErrScanReport) {
		if o.baseline, err = scan.ReadBaseline(data); err != nil {
			err = fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return o, err
}
