package render

import (
	"bytes"
	"context"
	"strings"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/text"
)

// HTML writes a page that has no script, and loads nothing.
func (d *Document) HTML() []byte {
	var b bytes.Buffer
	_ = page(d).Render(context.Background(), &b) // a Buffer never fails
	return append(b.Bytes(), '\n')
}

// sentence is not a template, since templ would put spaces between the phrases.
func sentence(s text.Sentence) templ.Component {
	var b strings.Builder
	for _, p := range s {
		content := templ.EscapeString(text.SafeLine(p.Text))
		switch {
		case p.IsName:
			content = "<code>" + content + "</code>"
		case p.IsServer:
			content = "<b>" + content + "</b>"
		}
		b.WriteString(content)
	}
	return templ.Raw(b.String())
}

func preformatted(code []string) string {
	var b lines
	for _, line := range code {
		b.line(line)
	}
	return b.String()
}

func (item Item) subitems() []Item {
	items := make([]Item, len(item.Details))
	for i, detail := range item.Details {
		items[i].Text = detail
	}
	return items
}
