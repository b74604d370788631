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
	"time"

	"github.com/toolmerge/toolmerge/internal/wasmbuild"
)

// The types are spelt out because the system's own table is wrong on some Windows machines.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".wasm": "application/wasm",
}

type asset struct {
	plain, gzipped []byte
	tag            string
}

type server map[string]asset

// Handler serves the site from memory.
func (s *Site) Handler() (http.Handler, error) {
	files, err := s.files(Module)
	if err != nil {
		return nil, err
	}
	assets := server{}
	for name, data := range files {
		a := asset{plain: data, gzipped: data, tag: fingerprint(data)}
		if name != Module {
			a.gzipped = wasmbuild.Gzip(data)
		} else if a.plain, err = gunzip(data); err != nil {
			return nil, err
		}
		assets[name] = a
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
	h.Set("Vary", "Accept-Encoding")
	// The offline copy brings a policy of its own, which admits its inline script.
	if name != Offline {
		h.Set("Content-Security-Policy", sitePolicy+"; frame-ancestors 'none'")
	}
	body, tag := a.plain, a.tag
	if acceptsGzip(r) {
		body, tag = a.gzipped, tag+"-gzip"
		h.Set("Content-Encoding", "gzip")
	}
	h.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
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
