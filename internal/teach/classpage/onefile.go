package classpage

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"strings"

	"github.com/a-h/templ"
)

// LockedDown starts the Content-Security-Policy of every form of the page.
const LockedDown = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "

// Bytes writes the document.
func (d Document) Bytes() ([]byte, error) {
	var b bytes.Buffer
	err := d.html().Render(context.Background(), &b)
	return b.Bytes(), err
}

// Parts are what a one-file page holds besides its handout. The modules are gzipped, in base64.
type Parts struct {
	Style, Script, Guide  string
	Module, ServersModule string
	BaseURL, Version      string
}

// OneFile is a page that works from file:// with no network.
func (p Parts) OneFile(h Handout, firstView templ.Component) ([]byte, error) {
	d := Document{
		Policy:  LockedDown + "script-src " + Allow(p.Script) + " 'wasm-unsafe-eval'; style-src " + Allow(p.Style) + "; worker-src blob:",
		BaseURL: p.BaseURL, Version: p.Version, Handout: h, Guide: p.Guide, FirstView: firstView,
		Head: templ.Join(styleTag.around(p.Style), scriptTag.around(p.Script)),
		Tail: moduleTag.around(p.Module),
	}
	if !h.Students {
		d.Tail = templ.Join(d.Tail, serversTag.around(p.ServersModule))
	}
	return d.Bytes()
}

// Allow is the Content-Security-Policy source that admits exactly this inline content.
func Allow(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// A tag holds raw text. A browser that writes the document out again changes neither the tag nor the text.
type tag struct{ start, end string }

var (
	styleTag   = tag{`<style id="page-style">`, "</style>"}
	scriptTag  = tag{`<script id="page-script">`, "</script>"}
	guideTag   = tag{`<script id="guide" type="text/html">`, "</script>"}
	moduleTag  = tag{`<script id="module" type="application/gzip">`, "</script>"}
	serversTag = tag{`<script id="servers-module" type="application/gzip">`, "</script>"}
)

func (t tag) around(text string) templ.Component {
	return templ.Join(templ.Raw(t.start), templ.Raw(text), templ.Raw(t.end))
}

func (t tag) in(page string) (text string, whole bool) {
	_, rest, _ := strings.Cut(page, t.start)
	text, _, whole = strings.Cut(rest, t.end)
	return text, whole
}

// entities are those that templ or a browser writes in an attribute. Package html's full table is too large for the module.
var entities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&#34;", `"`, "&quot;", `"`, "&#39;", "'", "&nbsp;", "\u00a0")

func setting(page, name string) string {
	text, _ := tag{`<meta name="toolmerge-` + name + `" content="`, `"`}.in(page)
	return entities.Replace(text)
}

// PartsOf takes a one-file page of this release apart.
func PartsOf(page string) (p Parts, err error) {
	part := func(t tag) string {
		text, whole := t.in(page)
		if !whole {
			err = errors.New("the page's own file is damaged or was cut short")
		}
		return text
	}
	p = Parts{Style: part(styleTag), Script: part(scriptTag), Module: part(moduleTag), BaseURL: setting(page, "base-url"), Version: setting(page, "version")}
	if h, _ := HandoutOf(page); !h.Students {
		p.Guide, p.ServersModule = part(guideTag), part(serversTag)
	}
	return p, err
}

// IsPage reports whether a file is the page, of any release.
func IsPage(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) && bytes.Contains(data, []byte(`<meta name="toolmerge-module"`))
}

// HandoutOf reads what an instructor put into a page of any release.
func HandoutOf(page string) (Handout, error) {
	if !strings.Contains(page, "</head>") {
		return Handout{}, errors.New("it was cut short; get a whole copy")
	}
	return ParseHandout(setting(page, "handout"))
}
