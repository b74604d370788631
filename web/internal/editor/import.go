package editor

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// take opens a file that is meant as a scenario, even if it has a fault.
func (v *View) take(files []message.File) bool {
	if len(files) > 1 {
		return false
	}
	data, unread := v.page.Read(files[0])
	text, err := jsondoc.UTF8(data)
	if unread != nil || err != nil || !utf8.Valid(text) {
		return false
	}
	meant := bytes.Contains(text, []byte("toolmerge-scenario/")) || v.page.State.View == link.Editor
	if bytes.Contains(text, []byte("toolmerge-run/")) {
		_, err = sim.ParseScenario(text)
		meant = err == nil
	}
	if meant {
		v.openFile(files[0].Name, text)
	}
	return meant
}

// openFile also keeps the file's text. One with a fault opens in the editor, where it can be mended.
func (v *View) openFile(name string, text []byte) {
	p := v.page
	inEditor, from := p.State.View == link.Editor, link.Key(p.State.Scenario)
	err := p.OpenScenario(text)
	if errors.Is(err, limit.ErrScenarioBytes) {
		p.NotOpened(name, err.Error()) // it is too long to mend in the editor
		return
	}
	d := draft{Key: link.Key(p.State.Scenario), From: from, Text: string(text)}
	if err == nil {
		v.saved = v.saved.without(d.Key)
		p.Tell(ui.Good, "Opened the scenario in "+name+".")
	} else {
		p.Tell(ui.Bad, name+" has a fault. You can mend it here.")
		if !link.IsBuiltIn(p.State.Scenario) {
			d.LastGood = string(p.State.Scenario.JSON())
		}
	}
	if inEditor || err != nil {
		p.State = link.State{View: link.Editor, Scenario: p.State.Scenario, Inputs: p.State.Inputs}
		p.Out.Push = true
	}
	v.saved = v.saved.with(d)
	p.Save()
	v.load(d)
}
