package servers

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A scanView has the user's catalogs, configs and options, and their scan.
type scanView struct {
	core    *loop.Core
	sources sources
	// before is what Undo goes back to. It is in a snapshot, so that the script keeps its files.
	before sources
	opened map[string]openedFile
	// result is nil while there is no catalog and no config.
	result  *result
	refused refusal
}

// A refusal is the last value that an option or a key could not take.
type refusal struct{ name, value, why string }

// addScanView gives the module its view of catalogs.
func addScanView(c *loop.Core) *scanView {
	v := &scanView{core: c, opened: map[string]openedFile{}}
	c.Keep("servers", &v.sources, v.rescan)
	c.Keep("servers-before", &v.before, nil)
	c.AskBeforeLeaving(func() bool {
		return slices.ContainsFunc(v.sources.all(), func(f source) bool { return !f.isExample() })
	})
	c.On(loop.Actions{
		"servers-example":   v.loadExample,
		"servers-paste":     v.paste,
		"servers-replace":   v.replace,
		"servers-keep-both": v.keepBoth,
		"servers-keep-old":  v.keepOld,
		"servers-remove":    v.remove,
		"servers-go-on":     v.forgetUnread,
		"servers-clear":     v.clear,
		"servers-key":       v.setKey,
		"servers-move":      v.move,
		"servers-option":    v.setOption,
		"servers-ignore":    v.toggleCode,
		"servers-switch":    v.switchTool,
		"servers-try":       v.tryFix,
		"servers-old-key":   v.endKeyTrial,
		"servers-simulate":  v.simulate,
		"servers-download":  v.download,
		"servers-copy":      v.copy,
		"copy-failed":       v.copyFailed,
	})
	return v
}

// change edits the sources, and scans again. An earlier Undo goes, since it would take this edit back too.
func (v *scanView) change(edit func(*sources)) {
	v.before, v.refused, v.core.Notices = v.sources.clone(), refusal{}, nil
	edit(&v.sources)
	if err := v.scan(); err != nil {
		v.sources = v.before.clone()
		v.rescan()
		v.core.Tell(ui.Bad, "Not loaded: "+err.Error()+".")
	}
}

// offerUndo tells of the last change.
func (v *scanView) offerUndo(told string) {
	v.core.Undoable(told, func() {
		before := v.before
		v.change(func(s *sources) { *s = before })
	})
}

// tellEffect is offerUndo with the new answer, which may be out of sight.
func (v *scanView) tellEffect(told string) {
	if v.result != nil {
		first, _ := v.result.verdict()
		told += " " + first
	}
	v.offerUndo(told)
}

// draw gives the view as it now is.
func (v *scanView) draw() templ.Component {
	p := page{result: v.result, sources: v.sources, files: v.fileChips(), folds: v.core.Opened, refused: v.refused}
	p.options, p.settings, _ = v.options() // the sources take only valid ones
	p.host, p.project = v.typed("host"), v.typed("project")
	if v.result != nil && p.folds[hostsFold] {
		v.result.mergeAsEachHost(p.settings, v.core.Progress)
	}
	return servers(p)
}

func (v *scanView) toLab(action, value string, files ...string) {
	v.core.Do(loop.Effect{Kind: "to-lab", Name: action, Value: value, Files: files})
}
