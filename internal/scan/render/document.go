// Package render writes one document for a terminal, as Markdown, or as an HTML
// file that stands alone. Whatever a document holds stays text in all three.
package render

import (
	"strings"

	"github.com/toolmerge/toolmerge/sim"
)

// A Document is a verdict and its evidence.
type Document struct {
	Title, Scope, Verdict string
	Tone                  Tone
	// Notices follow the verdict.
	Notices  []sim.Sentence
	Sections []Section
	Footer   string
}

// A Tone colours words that say the same without it. The empty one is neutral.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// A Section shows those of its parts that are not empty, in this order.
type Section struct {
	Label, Title string
	Tone         Tone
	Lead         string
	// Script is lines for a shell.
	Script  []string
	Columns []string
	Rows    [][]sim.Sentence
	Items   []Item
	Advice  string
	Closing string
}

// An Item is an entry in a list.
type Item struct {
	Text    sim.Sentence
	Details []sim.Sentence
	// Code is lines for a file.
	Code []string
}

const adviceLabel = "What to do:"

func (s Section) heading() string {
	if s.Label == "" {
		return s.Title
	}
	return s.Label + ": " + s.Title
}

// Quoted writes a sentence with no markup, and so puts its names in quotes.
func Quoted(s sim.Sentence) string {
	var b strings.Builder
	for _, p := range s {
		if p.IsName {
			b.WriteString(`"` + p.Text + `"`)
		} else {
			b.WriteString(p.Text)
		}
	}
	return b.String()
}
