package lab

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/picture"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// frames are what player.js reads. Most of a frame is as in another, so each piece of HTML is kept once.
type frames struct {
	Pieces []string `json:"pieces"`
	// Steps are what is inside #stage: for the whole run, and then for each step.
	Steps []frame `json:"steps"`
	// Story is what is inside #lab at each of the story's first screens.
	Story []frame `json:"story"`

	known map[string]int
}

type frame struct {
	Pieces []int `json:"pieces"`
	// Pause is how many milliseconds Play gives it, and Stops is set where Play ends.
	Pause int  `json:"pause"`
	Stops bool `json:"stops,omitempty"`
	// Link is the fragment that opens it, if the page has any.
	Link string `json:"link,omitempty"`
}

func newFrames() *frames { return &frames{Story: []frame{}, known: map[string]int{}} }

// addSteps draws the whole run, at 0, and then each step.
func (f *frames) addSteps(run *sim.Result, draw func(step int) (stage templ.Component, link string)) {
	for step, pause := range slices.Insert(picture.Pauses(run), 0, 0) {
		stage, link := draw(step)
		f.Steps = append(f.Steps, frame{f.inside(stage), pause, step == len(run.Steps), link})
	}
}

// inside gives the pieces of an element's content.
func (f *frames) inside(element templ.Component) (pieces []int) {
	var b strings.Builder
	loop.Check(element.Render(context.Background(), &b))
	html := b.String()
	for html = html[strings.IndexByte(html, '>')+1 : strings.LastIndexByte(html, '<')]; html != ""; {
		piece := firstPiece(html)
		id, ok := f.known[piece]
		html = html[len(piece):]
		if !ok {
			id, piece = len(f.Pieces), strings.Clone(piece)
			f.Pieces, f.known[piece] = append(f.Pieces, piece), id
		}
		pieces = append(pieces, id)
	}
	return pieces
}

// firstPiece ends where a div starts or ends.
func firstPiece(html string) string {
	for _, tag := range []string{"<div", "</div"} {
		if i := strings.Index(html[1:], tag); i >= 0 {
			html = html[:i+1]
		}
	}
	return html
}

func (f *frames) element() templ.Component {
	var packed bytes.Buffer
	w := loop.Must(flate.NewWriter(&packed, flate.BestCompression))
	loop.Must(w.Write(jsondoc.Encode(f)))
	loop.Check(w.Close())
	text := base64.StdEncoding.EncodeToString(packed.Bytes())
	return templ.Raw(`<script id="recording" type="application/octet-stream">` + text + "</script>")
}

// MostEarlySteps is the longest run that plays before the module arrives. A longer one would delay the page.
const MostEarlySteps = 200

// Early records the run that a new page opens on. It leaves the page as it was.
func (v *Lab) Early() templ.Component {
	p := v.page
	run := p.Side().Run
	if len(run.Steps) > MostEarlySteps {
		return templ.NopComponent
	}
	f, start := newFrames(), p.State
	f.addSteps(run, func(step int) (templ.Component, string) {
		p.Seek(step)
		return v.stage(), p.Address()
	})
	if !p.Embedded && v.story.beginsHere() {
		v.story.record(f)
	}
	p.State = start
	return f.element()
}

// record adds the story's opening screens as frames, up to the first that is about another run.
func (s *story) record(f *frames) {
	screens := s.lesson().Screens
	for i := 0; i < len(screens) && screens[i].Run == screens[0].Run; i++ {
		s.show(i + 1)
		pause, more := s.Pause()
		f.Story = append(f.Story, frame{f.inside(s.draw()), pause, !more, s.page.Address()})
	}
}
