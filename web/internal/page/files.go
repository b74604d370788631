package page

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func importFiles(p *Page, files []loop.File) {
	if len(files) == 0 {
		return
	}
	view := link.Marking // which takes every kind while it is open
	if p.State.View != link.Marking {
		kinds, uses := identify(p, files)
		if !p.Students && !slices.Contains(kinds, filekind.Zip) && passToServers(p, files, uses) {
			return
		}
		view = viewFor(kinds)
	}
	p.views[view].Import(files)
}

func identify(p *Page, files []loop.File) ([]filekind.Kind, []filekind.Use) {
	kinds, uses := make([]filekind.Kind, len(files)), make([]filekind.Use, len(files))
	for i, f := range files {
		if data, err := p.Read(f); err == nil {
			kinds[i] = filekind.Of(data)
			uses[i] = kinds[i].Use(data)
		}
	}
	return kinds, uses
}

// passToServers opens Your servers with the files, if some are for it and none is for the lab.
// They may be private, so this module keeps nothing of them.
func passToServers(p *Page, files []loop.File, uses []filekind.Use) bool {
	next := link.To(p.State.Scenario, p.State.Inputs)
	switch {
	case slices.Contains(uses, filekind.ForLab):
		return false
	case slices.Contains(uses, filekind.ForOpenAPI):
		next.View = link.OpenAPI
	case slices.Contains(uses, filekind.ForScan):
		next.View = link.Servers
	default:
		return false
	}
	p.GoTo(next)
	p.Do(loop.Effect{Kind: "import-in-servers", Name: string(next.View), Value: loop.Encode(files)})
	return true
}

// viewFor is the view that takes files of these kinds. That of the marks takes the rest: it opens
// one run file in the lab, and says what is wrong with a file that is of no use.
func viewFor(kinds []filekind.Kind) link.View {
	hasNoEditor := func(k filekind.Kind) bool {
		return k != filekind.Scenario && k != filekind.Lesson && k != filekind.Task
	}
	switch {
	case !slices.ContainsFunc(kinds, hasNoEditor):
		return link.Editor
	case !slices.ContainsFunc(kinds, func(k filekind.Kind) bool { return k != filekind.Probe }):
		return link.Hosts
	case len(kinds) == 1 && kinds[0] == filekind.Page:
		return link.ClassPage
	case len(kinds) == 1 && kinds[0] == filekind.Work:
		return link.HandIn
	case len(kinds) == 1 && kinds[0] == filekind.Comparison:
		return link.Compare
	}
	return link.Marking
}

// NotOpened tells why a file was of no use to any view.
func (p *Page) NotOpened(name, why string) {
	p.Tell(ui.Bad, name+" was not opened: "+why+".")
}
