// Package marks is the view Marking: the files that a class handed in, as one sheet.
// One run file, dropped anywhere else, opens in the lab.
package marks

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

type view struct {
	page *page.Page
	pile pile
	// open is the key of the student whose reasons are shown. part is which part of a long sheet is shown, from 0.
	open string
	part int
	// back is the link to the sheet, from a run that it opened. backTo is the id of the button that did so.
	back, backTo string

	// What has been worked out so far.
	reader   marking.Reader
	contents map[string]*content // by the dropped file's id
	basis    loop.Memo[*basis]
	book     loop.Memo[*book]
}

// Add gives the page its view for marking.
func Add(p *page.Page) {
	v := &view{page: p, contents: map[string]*content{}}
	p.Add(link.Marking, page.View{Name: "Marking", Teach: "Mark what students hand in", Draw: v.draw, Enter: v.enter, Import: v.take})
	p.On(loop.Actions{
		"marks-count":     v.count,
		"marks-part":      func(r loop.Request) { v.part, _ = strconv.Atoi(r.Value) },
		"marks-reasons":   func(r loop.Request) { v.open = ui.When(v.open != r.Value, r.Value) },
		"marks-play":      v.play,
		"marks-back":      func(loop.Request) { p.Open(v.back); p.Out.Push = true },
		"marks-remove":    v.remove,
		"marks-keep":      v.keepOnly,
		"marks-id":        v.correctID,
		"marks-clear":     v.clear,
		"marks-gradebook": v.download,
	})
	p.Keep("marking", &v.pile, nil)
	p.AskBeforeLeaving(func() bool { return len(v.pile.Files) > 0 })
}

// enter puts the marker back where they were, however they return from a run.
func (v *view) enter() { v.page.Out.Focus, v.backTo = v.backTo, "" }

func (v *view) draw() templ.Component {
	return markingView(shownBook{v.currentBook(), v.open, v.part}, v.page.Opened)
}

func (v *view) take(files []loop.File) {
	p := v.page
	for i, f := range files {
		if f.ID == "" {
			files[i].ID, files[i].Data = p.Browser.Hold(f.Data), nil
		}
	}
	if p.State.View != link.Marking {
		if len(files) == 1 && v.openAlone(files[0]) {
			return
		}
		if p.Students {
			p.Tell(ui.Warn, "Open one file at a time. Marking is not in this edition of the page.")
			return
		}
		next := link.To(p.State.Scenario, p.State.Inputs)
		next.View = link.Marking
		p.GoTo(next)
	}
	p.Notices = nil
	earlier := v.pile.Files
	v.pile.Files = append(v.pile.Files, files...)
	for i, f := range files {
		switch source := v.read(f, float64(i)/float64(len(files))).source; {
		case source == nil:
		case v.hasOwn(earlier, source):
			v.pile.Removed = append(v.pile.Removed, keyOf(f, 0))
		default:
			v.pile.Counted = nil // back to the default, so that the newly added work counts
		}
	}
	v.settleAgain(earlier, files)
	v.dropRepeatedFaults(earlier, files)
}

// count ticks an item, or takes its tick away.
func (v *view) count(r loop.Request) {
	column, counted := strings.TrimPrefix(r.Name, countPrefix), []string{}
	for _, item := range v.currentBook().Items {
		counted = append(counted, item.Column())
	}
	counted = slices.DeleteFunc(counted, func(other string) bool { return other == column })
	if r.Value == "on" {
		counted = append(counted, column)
	}
	v.pile.Counted = counted
}

// play opens one of the runs of the student on show in the lab.
func (v *view) play(r loop.Request) {
	key, column, _ := strings.Cut(r.Value, " ")
	m := v.currentBook().marks[key]
	if m == nil {
		return
	}
	p, said := v.page, "This is the run of "+whose(m)
	back := p.State.Fragment()
	switch score := m.Score(column); {
	case score != nil && score.Scenario != nil:
		p.GoTo(link.To(p.Adopt(score.Scenario), score.Inputs))
		said += " for “" + text.Clip(score.Title(), 80) + "”. " + score.Reason
	case m.Replay != nil:
		p.GoTo(link.To(p.Adopt(m.Replay.Scenario), m.Tasks[0].Inputs))
		said += "."
	default:
		return
	}
	v.back, v.backTo = back, runButtonID(r.Value)
	p.Notices = []ui.Notice{{Tone: ui.Warn, Text: said, Offer: ui.Offer{Label: "Back to Marking", Action: "marks-back"}}}
}

// download starts the file with a byte-order mark, without which Excel does not read it as UTF-8.
func (v *view) download(loop.Request) {
	b, csv := v.currentBook(), bytes.NewBufferString("\uFEFF")
	loop.Check(report.WriteSheet(csv, b.Gradebook()))
	v.page.Download("toolmerge_gradebook.csv", csv.Bytes())
	v.page.Notices = nil
	if n := b.pending(); n > 0 {
		v.page.Warn("In the gradebook, " + text.Count(n, "row") + text.Pick(n, " has", " have") + " no points yet. The sheet says why.")
	}
}
