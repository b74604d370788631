// Package ui has the components that every view shares. An element with data-action sends that action to its engine.
package ui

import (
	"slices"
	"strings"
)

// A Tone colours a notice or a row. Words always say the same thing.
type Tone string

// The tones.
const (
	Good Tone = "good"
	Warn Tone = "warn"
	Bad  Tone = "bad"
)

// A Notice tells the user what came of a link, a file or a button.
type Notice struct {
	Tone Tone
	Text string
	// Link is shown for the user to copy by hand.
	Link string
	// Passing is set on one that the user's next action takes away.
	Passing bool
	// Undo takes back what the notice tells of.
	Undo func()
	// Offer is a button with which the user goes ahead, if it has a Label.
	Offer Offer
}

// An Offer is a button that sends an action.
type Offer struct{ Label, Action string }

// A Server is a config key with the colour that it has everywhere.
type Server struct{ Key, Colour string }

// Colours is how many the stylesheet defines.
const Colours = 6

// A Span is a piece of running text.
type Span struct {
	Text   string
	Code   bool
	Colour string // if it names a server
	Term   string // if it is in the glossary
}

// Ticked reads plain text in which names stand in `backticks`. One with no partner stays as it is.
func Ticked(text string) (spans []Span) {
	for {
		before, rest, _ := strings.Cut(text, "`")
		name, after, closed := strings.Cut(rest, "`")
		if !closed {
			return append(spans, Span{Text: text})
		}
		spans, text = append(spans, Span{Text: before}, Span{Text: name, Code: true}), after
	}
}

// A Link is one of a set of links, of which one may be the current.
type Link struct {
	Label, Hint, Href string
	Current           bool
}

// When gives text, or nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Either gives the first text if the condition holds, and else the second.
func Either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Capitalised puts a first ASCII letter in upper case.
func Capitalised(text string) string {
	if text != "" && 'a' <= text[0] && text[0] <= 'z' {
		return string(text[0]-'a'+'A') + text[1:]
	}
	return text
}

// Opened holds the ids of the rows and panels that the user has opened.
type Opened map[string]bool

// A Figure is one metric.
type Figure struct {
	Value, Label string
	Tone         Tone
}

// KeepMost returns at most limit items in their order, preferring the important and then the last.
func KeepMost[T any](items []T, limit int, important func(T) bool) []T {
	spare := limit
	for _, item := range items {
		if important(item) {
			spare--
		}
	}
	var kept []T
	for _, item := range slices.Backward(items) {
		if !important(item) {
			spare--
			if spare < 0 {
				continue
			}
		}
		if len(kept) < limit {
			kept = append(kept, item)
		}
	}
	slices.Reverse(kept)
	return kept
}

// FirstOf bounds a list, and counts the rest.
func FirstOf[T any](items []T, most int) (shown []T, leftOut int) {
	shown = items[:min(len(items), most)]
	return shown, len(items) - len(shown)
}
