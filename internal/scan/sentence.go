package scan

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

const (
	// MostListed bounds the items in a sentence, and the details of a finding.
	MostListed = 8
	// longestQuote is in characters, and leaves whole every name that MCP allows.
	longestQuote = 160
)

var say = text.Say

func prose(words string) text.Sentence { return say("{}", words) }

// Key is a server's key in a sentence, shortened if it is very long.
func Key(server string) text.Sentence { return text.Key(text.Clip(server, longestQuote)) }

// Name is a tool's name in a sentence, shortened if it is very long.
func Name(tool string) text.Sentence { return text.Name(text.Clip(tool, longestQuote)) }

// Phrase names a tool and its server.
func Phrase(r sim.Ref) text.Sentence { return say("{} on {}", Name(r.Tool), Key(r.Server)) }

func itself(s text.Sentence) text.Sentence { return s }

// quote shows a server's own words, with any that were hidden.
func quote(words string) text.Sentence {
	return say("“{}”", text.Clip(reveal(words), longestQuote))
}

func several[T any](items []T, phrase func(T) text.Sentence) text.Sentence {
	return text.Several(items, MostListed, phrase)
}

// details gives a few items a sentence each, and counts the rest.
func details[T any](items []T, sentence func(T) text.Sentence) []text.Sentence {
	var lines []text.Sentence
	for i, item := range items {
		if i == MostListed {
			return append(lines, say("And {} more.", len(items)-i))
		}
		lines = append(lines, sentence(item))
	}
	return lines
}

// Text writes a sentence with no markup, and so puts its names in quotes.
func Text(s text.Sentence) string {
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
