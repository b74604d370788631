package site

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/toolmerge/toolmerge/internal/show/document"
	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
)

// The types are spelt out because the system's own table is wrong on some Windows machines.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".wasm": "application/wasm",
}

// An asset is kept in one encoding, and gets the other when a client first asks for it.
type asset struct {
	plain, gzipped func() ([]byte, error)
	tag            string
}

func newAsset(data []byte, gzipped bool) asset {
	asIs := func() ([]byte, error) { return data, nil }
	if gzipped {
		return asset{sync.OnceValues(func() ([]byte, error) { return gunzip(data) }), asIs, fingerprint(data)}
	}
	return asset{asIs, sync.OnceValues(func() ([]byte, error) { return wasmbuild.Gzip(data), nil }), fingerprint(data)}
}

type server map[string]asset

// Handler serves the site from memory. It never looks at the disk.
func (s *Site) Handler() (http.Handler, error) {
	files, err := s.files(".gz")
	if err != nil {
		return nil, err
	}
	assets := server{}
	for name, data := range files {
		assets[name] = newAsset(data, path.Ext(name) == ".wasm")
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", assets)
	return mux, nil
}

func (s server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), Index)
	a, ok := s[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	h := w.Header()
	h.Set("Content-Type", contentTypes[path.Ext(name)])
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-cache")
	// An address that names the content's own version can never mean anything else.
	if r.URL.Query().Get("v") == a.tag {
		h.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	h.Set("Vary", "Accept-Encoding")
	h.Set("Content-Security-Policy", policyOf(name))
	encoded, tag := a.plain, a.tag
	if acceptsGzip(r) {
		encoded, tag = a.gzipped, tag+"-gzip"
		h.Set("Content-Encoding", "gzip")
	}
	body, err := encoded()
	if err != nil {
		h.Del("Cache-Control")
		http.Error(w, name+" is damaged: "+err.Error(), http.StatusInternalServerError)
		return
	}
	h.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}

// policyOf lets other sites frame the embed, and nothing else.
func policyOf(name string) string {
	const unframed = "frame-ancestors 'none'"
	switch name {
	case Embed:
		return document.SitePolicy
	case Offline:
		return unframed // its own meta tag has the rest of the policy, which admits its inline script
	}
	return document.SitePolicy + "; " + unframed
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, _ := strings.Cut(offer, ";q="); strings.EqualFold(coding, "gzip") {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
