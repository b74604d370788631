package openapi

import (
	"cmp"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Catalog writes the exposed tools as a file that scan reads. Each key of a
// tool has one line: indenting the schemas would multiply their size.
func (p *Plan) Catalog() []byte {
	size := 0
	for _, t := range p.Tools {
		if t.Exposed {
			size += 2*toolOverhead + len(t.description) + len(t.inputSchema)
		}
	}
	out := append(make([]byte, 0, size), "{\n  \"serverName\": "...)
	out = append(jsondoc.AppendQuote(out, p.Spec.ServerName), ",\n  \"tools\": ["...)
	for _, t := range p.Tools {
		if !t.Exposed {
			continue
		}
		method, _, _ := strings.Cut(t.Key, " ")
		out = jsondoc.AppendQuote(append(jsondoc.AppendComma(out), "\n    {\n      \"name\": "...), t.Name)
		out = jsondoc.AppendQuote(append(out, ",\n      \"description\": "...), t.description)
		out = append(append(out, ",\n      \"inputSchema\": "...), t.inputSchema...)
		out = append(append(out, ",\n      \"annotations\": "...), cmp.Or(hints[method], promisesNothing)...)
		out = jsondoc.AppendQuote(append(out, ",\n      \"_meta\": {\"toolmerge/operation\":"...), t.Key)
		out = jsondoc.AppendQuote(append(out, `,"toolmerge/url":`...), p.URL(t))
		out = append(out, "}\n    }"...)
	}
	return text.SafeJSON(append(out, "\n  ]\n}\n"...))
}

// URL is the server that a tool would call.
func (p *Plan) URL(t *Tool) string { return cmp.Or(p.BaseURL, t.URL) }

// A listing is what an agent depends on in one tool of a catalog.
type listing struct{ name, operation, url string }

// listingsOf reads what [Plan.Catalog] wrote, however it has been laid out since. Any other file is not ok.
func listingsOf(file []byte) (listings map[listing]bool, ok bool) {
	root, err := jsondoc.Parse(file, catalog.MaxDepth)
	top := jsondoc.Value(root.Raw())
	if err != nil || top.Get("serverName") == nil || !top.Get("tools").IsArray() {
		return nil, false
	}
	listings = map[listing]bool{}
	for t := range top.Get("tools").Items() {
		meta := t.Get("_meta")
		l := listing{t.Get("name").Text(), meta.Get("toolmerge/operation").Text(), meta.Get("toolmerge/url").Text()}
		if l.operation == "" {
			return nil, false
		}
		listings[l] = true
	}
	return listings, true
}

// IsCatalog reports whether [Plan.Catalog] wrote a file.
func IsCatalog(file []byte) bool {
	_, ok := listingsOf(file)
	return ok
}

// Departs reports whether an agent that knew an earlier catalog would find a tool added, renamed, moved or gone.
// The tools that the plan leaves out count only if countLeftOut is set.
func (p *Plan) Departs(earlier []byte, countLeftOut bool) bool {
	listings, ok := listingsOf(earlier)
	if !ok {
		return false
	}
	for _, t := range p.Tools {
		l := listing{t.Name, t.Key, p.URL(t)}
		if t.Exposed && !listings[l] {
			return true
		}
		if t.Exposed || !countLeftOut {
			delete(listings, l)
		}
	}
	return len(listings) > 0
}
