package scan

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

const (
	// mostListed bounds the items in a sentence, and the details of a finding.
	mostListed = 8
	// longestQuote is in characters, and leaves whole every name that MCP allows.
	longestQuote = 160
)

// say puts a string, a number or a sentence in place of each {}.
func say(format string, values ...any) sim.Sentence {
	s := make(sim.Sentence, 0, 3*len(values)+1)
	for _, value := range values {
		var before string
		if before, format, _ = strings.Cut(format, "{}"); before != "" {
			s = append(s, sim.Phrase{Text: before})
		}
		switch value := value.(type) {
		case string:
			s = append(s, sim.Phrase{Text: value})
		case int:
			s = append(s, sim.Phrase{Text: text.Number(value)})
		case sim.Sentence:
			s = append(s, value...)
		}
	}
	if format != "" {
		s = append(s, sim.Phrase{Text: format})
	}
	return s
}

func prose(text string) sim.Sentence { return sim.Sentence{{Text: text}} }

func key(server string) sim.Sentence {
	return sim.Sentence{{Text: text.Clip(server, longestQuote), IsServer: true}}
}

func name(content string) sim.Sentence {
	return sim.Sentence{{Text: text.Clip(content, longestQuote), IsName: true}}
}

func ref(r sim.Ref) sim.Sentence { return say("{} on {}", name(r.Tool), key(r.Server)) }

// several lists a few items, and counts the rest.
func several[T any](items []T, phrase func(T) sim.Sentence) sim.Sentence {
	if len(items) <= mostListed {
		return all(items, phrase)
	}
	var s sim.Sentence
	for i, item := range items[:mostListed] {
		s = append(append(s, sim.Phrase{Text: text.Separator(i, len(items))}), phrase(item)...)
	}
	return say("{} and {} more", s, len(items)-mostListed)
}

func all[T any](items []T, phrase func(T) sim.Sentence) sim.Sentence {
	var s sim.Sentence
	for i, item := range items {
		s = append(append(s, sim.Phrase{Text: text.Separator(i, len(items))}), phrase(item)...)
	}
	return s
}

// details gives a few items a sentence each, and counts the rest.
func details[T any](items []T, sentence func(T) sim.Sentence) []sim.Sentence {
	var lines []sim.Sentence
	for i, item := range items {
		if i == mostListed {
			return append(lines, say("And {} more.", len(items)-i))
		}
		lines = append(lines, sentence(item))
	}
	return lines
}

// Text writes a sentence with no markup, and so puts its names in quotes.
func Text(s sim.Sentence) string { return render.Quoted(s) }
