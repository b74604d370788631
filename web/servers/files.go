package servers

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// importFiles adds catalogs, configs, a baseline or a settings file.
func (v *scanView) importFiles(files []loop.File) {
	brought := make([]source, len(files))
	for i, f := range files {
		brought[i].File = f
	}
	v.add(brought...)
}

// addDerived adds the catalog of an OpenAPI document, in place of the one that it gave before.
func (v *scanView) addDerived(name string, data []byte) {
	v.add(source{File: v.hold(name, data), Derived: true})
}

func (v *scanView) hold(name string, data []byte) loop.File {
	return loop.File{ID: v.core.Browser.Hold(data), Name: name, Size: len(data)}
}

func (v *scanView) paste(r loop.Request) {
	name := "pasted.json"
	if v.sources.Pastes > 0 {
		name = fmt.Sprintf("pasted-%d.json", v.sources.Pastes+1)
	}
	if v.add(source{File: v.hold(name, []byte(r.Fields["text"])), Pasted: true}) {
		v.sources.Pastes++
	}
}

func (v *scanView) loadExample(loop.Request) {
	var files []loop.File
	for _, path := range loop.Must(fs.Glob(fixtures.Examples(), "servers/*.json")) {
		if v.sources.index(path) < 0 {
			files = append(files, loop.File{ID: path, Name: path, Data: loop.Must(fs.ReadFile(fixtures.Examples(), path))})
		}
	}
	v.importFiles(files)
}

// add takes the files that can be read, tells of the others, and reports whether it took any.
func (v *scanView) add(brought ...source) bool {
	taken, unread, problems := v.readable(brought)
	if len(taken) > 0 {
		var replaced []string
		hadOptions := len(v.sources.Options) > 0
		v.change(func(s *sources) {
			replaced = v.place(s, taken)
			s.Unread = slices.Compact(slices.Sorted(slices.Values(append(s.Unread, unread...))))
		})
		if replaced != nil {
			v.offerUndo("Replaced " + names(replaced) + ".")
		} else if hadOptions && len(v.sources.Options) == 0 {
			v.offerUndo("The host and the options now come from the settings file.")
		}
		v.tellOfSettings(taken)
		v.core.Out.Arrived = true // the answer is at the top
		v.core.Out.Focus = ui.When(len(v.sources.Waiting) > 0, "replace")
	} else {
		v.core.Notices = slices.DeleteFunc(v.core.Notices, func(n ui.Notice) bool { return n.Undo == nil })
	}
	shown, more := ui.FirstOf(problems, 4)
	for _, problem := range shown {
		v.core.Notices = append(v.core.Notices, ui.Notice{Tone: ui.Bad, Text: "Not loaded: " + forPage(problem.Error()) + "."})
	}
	if more > 0 {
		v.core.Warn("Not loaded either: " + text.Count(more, "more file") + ".")
	}
	return len(taken) > 0
}

// readable sorts files. unread names those that were not taken, but may have been meant for the scan.
func (v *scanView) readable(brought []source) (taken []source, unread []string, problems []error) {
	size, tools := 0, 0
	for _, f := range v.sources.all() {
		size, tools = size+f.Size, tools+v.opened[f.ID].tools()
	}
	for i, f := range brought {
		var o openedFile
		err := catalog.CheckSize(f.Name, size+f.Size, catalog.MaxBytesPage)
		if err == nil {
			o, err = v.open(f, tools, float64(i)/float64(len(brought)))
		}
		if err != nil {
			problems = append(problems, err)
			if v.mayMatter(f) {
				unread = append(unread, f.baseName())
			}
			continue
		}
		taken, size, tools = append(taken, f), size+f.Size, tools+o.tools()
	}
	return taken, unread, problems
}

// mayMatter tells a broken catalog or config from the other files that a folder has, such as a README.
func (v *scanView) mayMatter(f source) bool {
	data, err := v.core.Read(f.File)
	if err != nil {
		return true
	}
	isData := slices.Contains([]string{".json", ".jsonc", ".jsonl", ".toml", ".yaml", ".yml"}, strings.ToLower(path.Ext(f.Name)))
	return isData && slices.Contains([]filekind.Kind{filekind.Unknown, filekind.Binary, filekind.Scan, filekind.Settings}, filekind.Of(data))
}

// forgetUnread lets the scan go on without the files that could not be read.
func (v *scanView) forgetUnread(loop.Request) {
	told := "The scan goes on without " + names(v.sources.Unread) + "."
	v.change(func(s *sources) { s.Unread = nil })
	v.tellEffect(told)
}

func (v *scanView) tellOfSettings(taken []source) {
	for _, f := range taken {
		o := v.opened[f.ID]
		if o.settings != nil && o.settings.Baseline != "" && (v.result == nil || !v.result.hasBaseline) {
			const advice = "A page cannot open that file by itself, so add it too."
			v.core.Warn(f.baseName() + " names the baseline " + shortName(o.settings.Baseline) + ". " + advice)
		}
	}
}

func (v *scanView) remove(r loop.Request) {
	if i := v.sources.index(r.Value); i >= 0 {
		name := v.sources.Files[i].baseName()
		v.change(func(s *sources) {
			s.Files = slices.Delete(s.Files, i, i+1)
			if waits := slices.IndexFunc(s.Waiting, func(f source) bool { return f.Repeats == r.Value }); waits >= 0 {
				s.Files, s.Waiting = slices.Insert(s.Files, i, s.Waiting[waits]), slices.Delete(s.Waiting, waits, waits+1)
			}
		})
		v.removed(name)
	}
}

// clear keeps the options, since the host is likely to stay the same. The project goes with its config,
// and so does the choice to pass over the host that it shows.
func (v *scanView) clear(loop.Request) {
	n := len(v.sources.all())
	v.change(func(s *sources) {
		*s = sources{Options: s.Options}
		delete(s.Options, "project")
		if s.Options["host"] == scan.NoHostID {
			delete(s.Options, "host")
		}
	})
	v.removed(text.Count(n, "file"))
}

func (v *scanView) removed(what string) {
	v.offerUndo("Removed " + what + ".")
	v.core.Out.Focus = "undo"
	if v.result == nil {
		v.toLab("forget-simulated", "")
	}
}

// names lists a few, and counts the rest.
func names(all []string) string { return text.SafeLine(text.ListFirst(all, 3)) }
