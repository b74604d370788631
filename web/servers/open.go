package servers

import (
	"errors"
	"fmt"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
)

// A kind says what a file is, in the word that the page shows.
type kind string

const (
	catalogKind  kind = "catalog"
	configKind   kind = "config"
	baselineKind kind = "baseline"
	settingsKind kind = "settings"
)

// An openedFile has what its kind holds.
type openedFile struct {
	kind     kind
	catalogs *catalog.File
	baseline *scan.Baseline
	settings *scan.Settings
	// keyed lists the places in catalogs that were given a key for the last scan.
	keyed []int
}

func (o openedFile) tools() int {
	if o.catalogs == nil {
		return 0
	}
	return o.catalogs.Tools()
}

// open reads a file once. Its error starts with the file's name.
func (v *scanView) open(f source, toolsBeside int, share float64) (openedFile, error) {
	if o, ok := v.opened[f.ID]; ok {
		return o, nil
	}
	v.core.Progress("Reading "+f.baseName(), share*atChecks)
	data, err := v.core.Read(f.File)
	o := openedFile{kind: catalogKind}
	if err == nil {
		o.catalogs, err = catalog.Open(catalog.Source{Name: f.baseName(), Path: f.Name, Data: data}, toolsBeside)
		switch {
		case errors.Is(err, catalog.ErrScanReport):
			o = openedFile{kind: baselineKind}
			o.baseline, err = scan.ReadBaseline(data)
		case err != nil && looksLikeSettings(data):
			o = openedFile{kind: settingsKind}
			o.settings, err = scan.ReadSettings(data)
		case err != nil:
			return o, err
		case len(o.catalogs.Configs()) > 0 && o.tools() == 0:
			o.kind = configKind
		}
	}
	if err != nil {
		return o, fmt.Errorf("%s: %w", f.baseName(), err)
	}
	v.opened[f.ID] = o
	return o, nil
}

func looksLikeSettings(data []byte) bool { return filekind.Of(data) == filekind.Settings }

// giveKeys takes back the keys of the last scan, and gives these.
func (o *openedFile) giveKeys(keys map[int]string) {
	for _, place := range o.keyed {
		_ = o.catalogs.SetKey(place, "") // only a long key is an error
	}
	o.keyed = nil
	for place, key := range keys {
		if o.catalogs.SetKey(place, key) == nil {
			o.keyed = append(o.keyed, place)
		}
	}
}
