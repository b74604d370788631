package view

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/a-h/templ"
)

// A Screen remembers what the browser is showing, so that a region that has not
// changed is neither sent nor parsed again. Its zero value has shown nothing.
type Screen struct {
	shown, drawing map[string]string
	scratch, tail  bytes.Buffer
}

type screenKey struct{}

// Draw renders a page. A region that is as it was in the last page drawn comes
// out as an empty element with data-same, which morph.js leaves alone.
// So does the page's tail, whose new HTML is returned apart.
func (s *Screen) Draw(page templ.Component) (html, tail string, err error) {
	s.drawing = make(map[string]string, len(s.shown))
	s.tail.Reset()
	var b strings.Builder
	if err := page.Render(context.WithValue(context.Background(), screenKey{}, s), &b); err != nil {
		return "", "", err
	}
	s.shown = s.drawing
	return b.String(), s.tail.String(), nil
}

func stub(tag, id string) templ.Component {
	return templ.Raw("<" + tag + ` id="` + templ.EscapeString(id) + `" data-same></` + tag + ">")
}

// tail wraps the one long element of a page that is usually out of view, so that
// the browser can draw the rest first. It may hold regions.
func tail(tag, id string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		element := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		if s, ok := ctx.Value(screenKey{}).(*Screen); ok {
			if s.drawing[id] = tag; s.shown[id] == tag {
				return errors.Join(element.Render(ctx, &s.tail), stub(tag, id).Render(ctx, w))
			}
		}
		return element.Render(ctx, w)
	})
}

// region wraps exactly one element, which has this tag and id. Regions do not nest.
func region(tag, id string) templ.Component { return fixedRegion(tag, id, "") }

// fixedRegion is a region that depends on its key alone. While the key stays, it is
// not even rendered. With an empty key it is a plain region.
func fixedRegion(tag, id, key string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		element := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		s, ok := ctx.Value(screenKey{}).(*Screen)
		if !ok {
			return element.Render(ctx, w)
		}
		content := key
		if key == "" {
			s.scratch.Reset()
			if err := element.Render(ctx, &s.scratch); err != nil {
				return err
			}
			content = s.scratch.String()
			element = templ.Raw(content)
		}
		if s.drawing[id] = content; content == s.shown[id] {
			element = stub(tag, id)
		}
		return element.Render(ctx, w)
	})
}
