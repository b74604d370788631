// Package render writes a scan's report, or a plan of aliases: for a terminal, as Markdown, as an
// HTML file that stands alone, or as SARIF. What a user's files hold stays text in all of them.
package render

import "github.com/toolmerge/toolmerge/internal/text"

// A Document is a verdict and its evidence.
type Document struct {
	Title, Scope, Verdict string
	Tone                  Tone
	// Notices follow the verdict.
	Notices  []text.Sentence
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
	Rows    [][]text.Sentence
	Items   []Item
	Advice  string
	Closing string
}

// An Item is an entry in a list.
type Item struct {
	Text    text.Sentence
	Details []text.Sentence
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
