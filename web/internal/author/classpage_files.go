package author

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/show/document"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// withOwnFile is an action that needs the parts of the one-file page. It asks the script, which sends the action again with that file.
func (v *classPageEditor) withOwnFile(action string, act func(document.Parts) error) func(loop.Request) {
	return func(r loop.Request) {
		p := v.page
		if len(r.Files) == 0 {
			p.Do(loop.Effect{Kind: "own-file", Name: action})
			return
		}
		var parts document.Parts
		data, err := p.Read(r.Files[0])
		if err == nil {
			parts, err = document.PartsOf(string(data))
		}
		if err == nil {
			err = act(parts)
		}
		if err != nil {
			p.Tell(ui.Bad, "Nothing was downloaded: "+err.Error()+".")
		}
	}
}

func (v *classPageEditor) save(name string, parts document.Parts, h classpage.Handout) (size int) {
	file := loop.Must(parts.OneFile(h.Edition(), v.firstView(h.String())))
	v.page.Download(name, file)
	return len(file)
}

// handout is what the choices put on the page.
func (v *classPageEditor) handout() classpage.Handout {
	h := classpage.Handout{Students: !v.choices.Everything, Variants: v.choices.Variants}
	h.SetScenario(v.page.State.Scenario)
	ticked := func(kind string, shelf *shelf) (files []string) {
		for _, e := range v.entries(kind, shelf) {
			if e.on {
				files = append(files, e.Text)
			}
		}
		return files
	}
	h.Lessons, h.Tasks = ticked("lesson", &v.work.lessons), ticked("task", &v.work.tasks)
	for _, s := range v.page.Course.Assignable() {
		if slices.Contains(v.choices.BuiltIn, s.ID()) {
			h.BuiltIn = append(h.BuiltIn, s.ID())
		}
	}
	return h
}

func (v *classPageEditor) download(parts document.Parts) error {
	h, sc := v.handout(), v.page.State.Scenario
	// As export does, it checks every file now, so that none can fail in front of a class.
	class, err := h.Open(loop.Must(lesson.Load()))
	if err != nil {
		return err
	}
	name := report.PlainName(cmp.Or(class.Name(), sc.ID)) + ui.Either(h.Students, "-students", "-instructor") + ".html"
	size := v.save(name, parts, h)
	v.page.Tell(ui.Good, "Saved "+name+" ("+strconv.FormatFloat(float64(size)/1e6, 'f', 1, 64)+" MB), with "+contents(sc, h)+"."+
		ui.When(h.SetsWork(), " Tell your students to open Learn, where your work comes first. Keep this file: you mark against it."))
	return nil
}

func contents(sc *sim.Scenario, h classpage.Handout) string {
	return text.List(append([]string{"“" + text.Clip(sc.Title, 60) + "”"}, h.Contents()...))
}

// offlineCopy is this page as one file. It opens on the user's own scenario, if one is open and can take the page's place.
func (v *classPageEditor) offlineCopy(parts document.Parts) error {
	p := v.page
	h, sc := p.Class.Handout, p.State.Scenario
	title := "“" + text.Clip(sc.Title, 60) + "”"
	switch {
	case link.IsBuiltIn(sc) || sc == p.Home.Scenario:
	case h.SetsWork():
		p.Tell(ui.Warn, "The copy is of this class page, and does not hold your scenario "+title+". "+
			"Save that with Download scenario, in the scenario editor.")
	default:
		h.SetScenario(sc)
		p.Tell(ui.Good, "The copy opens on your scenario "+title+"."+
			ui.When(!p.Students, " To add lessons and tasks, use Class page, under Teach."))
	}
	if _, err := h.Open(loop.Must(lesson.Load())); err != nil {
		return err
	}
	v.save("toolmerge-offline.html", parts, h)
	return nil
}

// reopen makes drafts of what a class page holds, and sets the choices that would make it again.
func (v *classPageEditor) reopen(files []loop.File) {
	p := v.page
	content := text.Decode(loop.Must(p.Read(files[0]))) // the page has just read it, to learn its kind
	sc := link.Home().Scenario
	h, err := classpage.HandoutOf(string(content))
	if err == nil && h.Scenario != "" {
		sc, err = sim.ParseStored([]byte(h.Scenario))
	}
	switch {
	case p.Students:
		p.Tell(ui.Bad, files[0].Name+" is a page of its own. Open it in your browser.")
	case err != nil:
		p.NotOpened(files[0].Name, err.Error())
	case h.Scenario == "" && !h.SetsWork() && !h.Variants:
		p.Tell(ui.Warn, files[0].Name+" is a copy of toolmerge that has no scenario, lesson or task of your own in it.")
	default:
		sc = p.Adopt(sc)
		v.show(sc)
		v.work.keepScenario(sc)
		v.choices.Everything, v.choices.Variants, v.choices.BuiltIn = !h.Students, h.Variants, h.BuiltIn
		v.tickOnly("lesson", &v.work.lessons, h.Lessons, sc)
		v.tickOnly("task", &v.work.tasks, h.Tasks, sc)
		p.Save()
		p.Tell(ui.Good, "Opened "+files[0].Name+", with "+contents(sc, h)+". You can edit them under Teach.")
	}
}

func (v *classPageEditor) tickOnly(kind string, shelf *shelf, files []string, sc *sim.Scenario) {
	for _, d := range shelf.all() {
		v.tick(entryName(kind, d), false)
	}
	for _, file := range files {
		v.tick(entryName(kind, v.work.addFile(shelf, file, sc)), true)
	}
}
