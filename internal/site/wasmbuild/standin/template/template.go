// Package template declares as much of html/template as templ needs in order to compile. None of it is ever called.
package template

import "io"

// HTML stands in for html/template's.
type HTML string

// Template stands in for html/template's.
type Template struct {
	Execute func(w io.Writer, data any) error
}
