package lesson

import (
	"fmt"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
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
// A backslash makes the mark after it an ordinary character.
func (l *Lesson) Text(markup string) ([]Span, error) {
	var spans []Span
	for {
		open := strings.IndexAny(markup, "`{[")
		if open < 0 {
			return append(spans, Span{Text: markup}), nil
		}
		if before, escaped := strings.CutSuffix(markup[:open], `\`); escaped {
			spans, markup = append(spans, Span{Text: before + markup[open:open+1]}), markup[open+1:]
			continue
		}
		inside, rest, closed := strings.Cut(markup[open+1:], closers[markup[open]])
		if !closed {
			return nil, fmt.Errorf(`%q is never closed; for a plain %c, put a backslash before it`, text.Clip(markup[open:], 40), markup[open])
		}
		span, err := l.span(markup[open], inside)
		if err != nil {
			return nil, err
		}
		spans, markup = append(spans, Span{Text: markup[:open]}, span), rest
	}
}

// Plain is [Lesson.Text] without its kinds of span, for markup that has been read.
func (l *Lesson) Plain(markup string) string {
	var plain strings.Builder
	spans, _ := l.Text(markup)
	for _, s := range spans {
		plain.WriteString(s.Text)
	}
	return plain.String()
}

func (l *Lesson) span(opener byte, inside string) (Span, error) {
	switch opener {
	case '`':
		return Span{Kind: Code, Text: inside}, nil
	case '[':
		content, term, named := strings.Cut(inside, "|")
		if !named {
			term = strings.ReplaceAll(strings.ToLower(content), " ", "-")
		}
		return Span{TermUse, content, term}, nil
	}
	run, fact, found := strings.Cut(inside, ":")
	if !found {
		return Span{}, fmt.Errorf("{%s} names no run; write {run:fact}, or put a backslash before a plain {", text.Clip(inside, 40))
	}
	return l.fact(run, fact)
}
