// Package servers is the view that scans the user's own catalogs.
package servers

import (
	"fmt"
	"io/fs"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/engine"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A View has the user's files and options, and their scan.
type View struct {
	core    *engine.Core
	sources sources
	opened  map[string]openedFile
	scanned *scanned
	// refused is the last value that an option or a key could not take.
	refused Refused
}

// Add gives the module its view of catalogs.
func Add(c *engine.Core) *View {
	v := &View{core: c, scanned: new(scanned)}
	c.Keep("servers", &v.sources, v.rescan)
	c.On(engine.Actions{
		"servers-example":  v.loadExample,
		"servers-paste":    v.paste,
		"servers-remove":   func(r message.Request) { v.remove(func(f source) bool { return f.ID == r.Value }) },
		"servers-clear":    func(message.Request) { v.remove(func(source) bool { return true }) },
		"servers-key":      v.setKey,
		"servers-option":   v.setOption,
		"servers-simulate": v.simulate,
		"servers-download": v.download,
	})
	return v
}

// Import adds catalogs, configs or a baseline.
func (v *View) Import(files []message.File) {
	v.core.Notices = nil
	var problems []string
	for _, f := range files {
		f.Name = catalog.BaseName(f.Name)
		if err := catalog.CheckSize(f.Name, v.sources.size()+f.Size, catalog.MaxBytesPage); err != nil {
			problems = append(problems, err.Error())
		} else {
			v.sources.Files = append(v.sources.Files, source{File: f})
		}
	}
	v.tellRefused(append(problems, v.openAll()...))
	v.rescan()
}

func (v *View) paste(r message.Request) {
	data, name, before := []byte(r.Fields["text"]), "pasted.json", len(v.sources.Files)
	if v.sources.Pastes > 0 {
		name = fmt.Sprintf("pasted-%d.json", v.sources.Pastes+1)
	}
	if v.Import([]message.File{{ID: v.core.Browser.Hold(data), Name: name, Size: len(data)}}); len(v.sources.Files) > before {
		v.sources.Pastes++
		v.core.Out.Focus = "choose-files" // the form is replaced
	}
}

func (v *View) tellRefused(problems []string) {
	shown, more := ui.FirstOf(problems, 4)
	for _, problem := range shown {
		v.core.Notices = append(v.core.Notices, ui.Notice{Tone: ui.Bad, Text: "Not loaded: " + problem + "."})
	}
	if more > 0 {
		v.core.Warn("Not loaded either: " + text.Count(more, "more file") + ".")
	}
	v.core.Out.Arrived = len(problems) > 0 // the notices are at the top
}

func (v *View) loadExample(message.Request) {
	var files []message.File
	for _, path := range engine.Must(fs.Glob(fixtures.Examples(), "servers/*.json")) {
		if !slices.ContainsFunc(v.sources.Files, func(f source) bool { return f.ID == path }) {
			files = append(files, message.File{ID: path, Name: path, Data: engine.Must(fs.ReadFile(fixtures.Examples(), path))})
		}
	}
	v.Import(files)
}

func (v *View) remove(unwanted func(source) bool) {
	v.sources.Files = slices.DeleteFunc(v.sources.Files, unwanted)
	v.core.Notices, v.core.Out.Focus = nil, "choose-files"
	v.rescan()
}

// setKey takes a control named "PLACE FILE".
func (v *View) setKey(r message.Request) {
	place, id, _ := strings.Cut(r.Name, " ")
	key := strings.TrimSpace(r.Value)
	if v.refused = (Refused{}); utf8.RuneCountInString(key) > catalog.MaxKey {
		v.refused = Refused{Name: r.Name, Value: r.Value, Why: fmt.Sprintf("a key has at most %d characters", catalog.MaxKey)}
		return
	}
	for i, f := range v.sources.Files {
		if f.ID == id && f.Keys[place] != key {
			v.sources.Files[i].Keys = with(f.Keys, place, key)
			v.rescan()
		}
	}
}

func (v *View) setOption(r message.Request) {
	next := v.sources
	next.Options = with(next.Options, r.Name, strings.TrimSpace(r.Value))
	v.refused = Refused{}
	if _, _, err := next.options(); err != nil {
		v.refused = Refused{Name: r.Name, Value: r.Value, Why: err.Error()}
	} else if !maps.Equal(next.Options, v.sources.Options) {
		v.sources = next
		v.rescan()
	}
}

func with(m map[string]string, key, value string) map[string]string {
	changed := map[string]string{}
	maps.Copy(changed, m)
	changed[key] = value
	return changed
}

// simulate hands a scenario to the lab's module.
func (v *View) simulate(message.Request) {
	scenario, err := scan.Scenario(v.scanned.set, v.scanned.host)
	if err != nil {
		v.core.Tell(ui.Bad, "Nothing was simulated: "+err.Error()+".")
		return
	}
	host := engine.Must(json.Marshal(scan.Inputs(v.scanned.host)))
	v.core.Do(message.Effect{Kind: "to-lab", Name: "simulate", Value: string(host), Files: []string{v.core.Browser.Hold(scenario)}})
}

var extensions = map[string]string{"text": "txt", "json": "json", "markdown": "md", "html": "html"}

// download takes "scan FORMAT" or "aliases FORMAT".
func (v *View) download(r message.Request) {
	kind, format, _ := strings.Cut(r.Value, " ")
	write := v.scanned.report.Write
	if kind == "aliases" {
		write = v.scanned.plan.Write
	}
	v.core.Download("toolmerge_"+kind+"."+extensions[format], write(format))
}

// Draw gives the view as it now is.
func (v *View) Draw() templ.Component {
	options, settings, _ := v.sources.options() // sources take only valid ones
	return Servers(ServersPage{Scan: v.scanned.shown, Options: options, Settings: settings, Refused: v.refused, Pastes: v.sources.Pastes})
}
