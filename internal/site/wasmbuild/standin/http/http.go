// Package http declares as much of net/http as templ needs in order to compile. None of it is ever called.
package http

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
