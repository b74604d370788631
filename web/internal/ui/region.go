package ui

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// A Screen remembers what the browser is showing, so that a region that has not
// changed is neither sent nor parsed again. Its zero value has shown nothing.
type Screen struct {
	// shown has the last page's regions by id, and drawing those of this page. Inside a region, both have only its children.
	shown, drawing map[string]drawn
	size           int // of the last page, as a guess at the next
	outOfView      []string
	deferred       bool
	redrawn        int // regions so far in this page
}

// manyRegions is about what a browser lays out in a twentieth of a second.
const manyRegions = 150

// drawn is what a region was drawn from, and the regions inside it.
type drawn struct {
	from  any
	inner map[string]drawn
}

type screenKey struct{}

// Draw renders a page. A region that is as it was in the last page drawn comes out as
// an empty element with data-same, which morph.js leaves alone. So does a [Deferrable]
// one that is out of view, and deferred then says that the page must be drawn once more.
func (s *Screen) Draw(page templ.Component, outOfView []string) (html string, deferred bool, err error) {
	s.drawing, s.outOfView, s.deferred, s.redrawn = nil, outOfView, false, 0
	var b strings.Builder
	b.Grow(s.size)
	if err := page.Render(context.WithValue(context.Background(), screenKey{}, s), &b); err != nil {
		return "", false, err
	}
	s.shown, s.size = s.drawing, min(b.Len(), 1<<16)
	return b.String(), s.deferred, nil
}

// Region draws one element, which has this tag and id, from a value alone. While the value
// stays equal it is not even rendered. draw must be a template and not a closure, and what
// the value points to must never change: then nothing that it shows can go stale.
func Region[T comparable](tag, id string, draw func(T) templ.Component, value T) templ.Component {
	return onScreen(func() templ.Component { return draw(value) }, func(ctx context.Context, w io.Writer, s *Screen) error {
		if from, ok := s.shown[id].from.(T); ok && from == value {
			return s.keep(w, tag, id)
		}
		return s.redraw(ctx, w, id, value, draw(value))
	})
}

// Static is a [Region] that never changes.
func Static(tag, id string, draw func() templ.Component) templ.Component {
	return Region(tag, id, func(bool) templ.Component { return draw() }, true)
}

// Diffed is a region for what no comparable value describes. It is always rendered, and sent only if it differs.
func Diffed(tag, id string, element templ.Component) templ.Component {
	return onScreen(func() templ.Component { return element }, func(ctx context.Context, w io.Writer, _ *Screen) error {
		var html bytes.Buffer
		if err := element.Render(context.Background(), &html); err != nil {
			return err
		}
		return Region(tag, id, func(html string) templ.Component { return templ.Raw(html) }, html.String()).Render(ctx, w)
	})
}

// Deferrable marks an element that may wait while it is out of view, so that the browser
// paints the rest first. It also waits its turn after a long table.
// The element needs the attribute data-deferrable, and may hold regions.
func Deferrable(tag, id string, element templ.Component) templ.Component {
	return onScreen(func() templ.Component { return element }, func(ctx context.Context, w io.Writer, s *Screen) error {
		if _, shown := s.shown[id]; shown && (s.redrawn > manyRegions || slices.Contains(s.outOfView, id)) {
			s.deferred = true
			return s.keep(w, tag, id)
		}
		return s.redraw(ctx, w, id, nil, element)
	})
}

// onScreen calls patch when a [Screen] is drawing. Without one, as for the pre-rendered first view, it renders whole.
func onScreen(whole func() templ.Component, patch func(context.Context, io.Writer, *Screen) error) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		if s, ok := ctx.Value(screenKey{}).(*Screen); ok {
			return patch(ctx, w, s)
		}
		return whole().Render(ctx, w)
	})
}

func (s *Screen) note(id string, d drawn) {
	if s.drawing == nil {
		s.drawing = make(map[string]drawn, len(s.shown))
	}
	s.drawing[id] = d
}

func (s *Screen) keep(w io.Writer, tag, id string) error {
	s.note(id, s.shown[id])
	_, err := io.WriteString(w, "<"+tag+` id="`+templ.EscapeString(id)+`" data-same></`+tag+">")
	return err
}

func (s *Screen) redraw(ctx context.Context, w io.Writer, id string, from any, element templ.Component) error {
	shown, drawing := s.shown, s.drawing
	s.shown, s.drawing = shown[id].inner, nil
	err := element.Render(ctx, w)
	inner := s.drawing
	s.redrawn++
	s.shown, s.drawing = shown, drawing
	s.note(id, drawn{from, inner})
	return err
}
