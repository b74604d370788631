// Package present is the lab, and any lesson, for a projector.
// A lesson is shown as a talk, which never reads or writes the presenter's own progress.
package present

import (
	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/web/internal/compare"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/stage"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// The panels, of which one at most is open.
const (
	setupPanel   = "setup"
	gridPanel    = "grid"
	lessonsPanel = "lessons"
)

type view struct {
	page *page.Page
	// noLetterKeys is for speech input, which presses letters by accident.
	noLetterKeys bool
	panel        string
	grid         compare.Grid
	// revealed is set once the room has been shown the answer to the question on the screen.
	revealed bool
}

// Add gives the page its presenter view.
func Add(p *page.Page) {
	v := &view{page: p}
	page.Store(p, "noLetterKeys", &v.noLetterKeys, nil)
	p.Add(link.Present, page.View{
		Name: "Present", Teach: "Show the lab on a projector", Draw: v.draw, Enter: v.enter, Moment: v.moment, Title: v.title,
	})
	p.On(loop.Actions{
		"metrics":       func(loop.Request) { p.State.HideMetrics = !p.State.HideMetrics },
		"letter-keys":   func(r loop.Request) { v.noLetterKeys = r.Value == "off"; p.Save() },
		"present-panel": func(r loop.Request) { v.panel = ui.When(v.panel != r.Value, r.Value) },
		"talk-next":     v.next,
		"talk-back":     v.back,
	})
}

func (v *view) enter() {
	v.panel, v.revealed = "", false
	v.enterTalk()
}

func (v *view) draw() templ.Component {
	if l := v.lesson(); l != nil {
		return talk(v, v.slide(l))
	}
	m := v.page.Moment()
	m.Veiled = v.page.State.HideMetrics
	return present(v, m)
}

// letter returns a letter shortcut, or "" if those are turned off.
func (v *view) letter(key string) string { return ui.When(!v.noLetterKeys, key) }

func command(id, label, action, value, keys string) stage.Command {
	return stage.Command{ID: id, Label: label, Short: label, Action: action, Value: value, Keys: keys}
}

func (v *view) commands() []stage.Command {
	p := v.page
	opener := func(panel, label, closes, key string) stage.Command {
		isOpen := v.panel == panel
		keys := v.letter(key) + ui.When(isOpen, " Escape")
		return command("present-"+panel, ui.Either(isOpen, closes, label), "present-panel", panel, keys)
	}
	playing := p.Player.Playing
	all := []stage.Command{
		command("wrong", "Next wrong call", "next-wrong", "", v.letter("W")),
		command("present-play", ui.Either(playing, "Pause", "Play"), ui.Either(playing, "pause", "play"), "", v.letter("P ")+"Space"),
		command("figures", ui.Either(p.State.HideMetrics, "Reveal metrics", "Hide metrics"), "metrics", "", v.letter("M")),
	}
	if v.panel == gridPanel || v.panel == lessonsPanel { // the run is out of sight
		all = nil
	}
	all = append(all, opener(setupPanel, "Set-up", "Close set-up", "S"))
	if !p.Students { // these two hold the answers
		all = append(all, opener(gridPanel, "Grid", "Close grid", "G"), opener(lessonsPanel, "Lessons", "Close lessons", "L"))
	}
	return append(all, v.themeCommand())
}

func (v *view) themeCommand() stage.Command {
	return command("theme", "Switch theme", "flip-theme", "", v.letter("T"))
}

func (v *view) keyList() [][2]string {
	always := [][2]string{{"T", "Light or dark"}, {"?", "This list"}}
	if v.lesson() != nil {
		return append([][2]string{
			{"→  ↓  PageDown  Space", "Next, or reveal the answer"}, {"←  ↑  PageUp", "Back"},
			{"[  ]", "Previous and next step, where a run is shown"},
		}, always...)
	}
	keys := [][2]string{
		{"→  ↓  PageDown", "Next step"}, {"←  ↑  PageUp", "Previous step"}, {"Home  End", "Start trace, show all"},
		{"1 to 6", "Choose a policy"}, {"A", "Also require the allowlist"}, {"W", "Next wrong call"},
		{"P  Space", "Play or pause"}, {"M", "Hide or reveal the metrics"}, {"S", "Set the load order, switches and events"},
	}
	if !v.page.Students {
		keys = append(keys, [2]string{"G", "Show the grid of policies against threats"}, [2]string{"L", "Choose a lesson to present"})
	}
	return append(keys, always...)
}
