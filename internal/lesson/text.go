package lesson

import (
	"fmt"
	"strings"
)

// A Span is a piece of a lesson's text.
type Span struct {
	Kind SpanKind
	Text string
	Term string // the glossary id of a TermUse
}

// A SpanKind says how a span is shown.
type SpanKind int

// The kinds of span.
const (
	Prose SpanKind = iota
	Code
	TermUse
)

var closers = map[byte]string{'`': "`", '{': "}", '[': "]"}

// Text expands a lesson's markup: `code`, [words|term] or [term] for a word of
// the glossary, and {run:fact} for what the engine says of one of the lesson's runs.
func (l *Lesson) Text(markup string) ([]Span, error) {
	var spans []Span
	for {
		open := strings.IndexAny(markup, "`{[")
		if open < 0 {
			return append(spans, Span{Text: markup}), nil
		}
		inside, rest, closed := strings.Cut(markup[open+1:], closers[markup[open]])
		if !closed {
			return nil, fmt.Errorf("lesson %s: %q is never closed", l.ID, markup[open:])
		}
		span, err := l.span(markup[open], inside)
		if err != nil {
			return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
		}
		spans, markup = append(spans, Span{Text: markup[:open]}, span), rest
	}
}

func (l *Lesson) span(opener byte, inside string) (Span, error) {
	switch opener {
	case '`':
		return Span{Kind: Code, Text: inside}, nil
	case '[':
		text, term, named := strings.Cut(inside, "|")
		if !named {
			term = strings.ReplaceAll(strings.ToLower(text), " ", "-")
		}
		return Span{TermUse, text, term}, nil
	}
	run, fact, _ := strings.Cut(inside, ":")
	return l.fact(run, fact)
}
