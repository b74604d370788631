// Package standin declares as much of net/http and html/template as templ needs in order to compile.
// None of it is ever called.
package standin

import (
	"context"
	"io"
	"net/url"
)

// Handler stands in for net/http's.
type Handler interface {
	ServeHTTP(ResponseWriter, *Request)
}

// ResponseWriter stands in for net/http's.
type ResponseWriter interface {
	io.Writer
	Header() interface{ Set(key, value string) }
}

// Request stands in for net/http's.
type Request struct {
	URL         *url.URL
	Context     func() context.Context
	WithContext func(context.Context) *Request
}

// Flusher stands in for net/http's.
type Flusher interface{ Flush() }

// HTML stands in for html/template's.
type HTML string

// Template stands in for html/template's.
type Template struct {
	Execute func(w io.Writer, data any) error
}
