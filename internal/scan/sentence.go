package scan

import (
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/internal/scan/wording"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

const (
	// mostListed bounds the items in a sentence, and the details of a finding.
	mostListed = 8
	// longestQuote is in characters, and leaves whole every name that MCP allows.
	longestQuote = 160
)

var say = text.Say[sim.Sentence]

func prose(words string) sim.Sentence { return say("{}", words) }
func key(server string) sim.Sentence  { return text.Key[sim.Sentence](text.Clip(server, longestQuote)) }
func name(tool string) sim.Sentence   { return text.Name[sim.Sentence](text.Clip(tool, longestQuote)) }
func ref(r sim.Ref) sim.Sentence      { return say("{} on {}", name(r.Tool), key(r.Server)) }

func itself(s sim.Sentence) sim.Sentence { return s }

// quote shows a server's own words, with any that were hidden.
func quote(words string) sim.Sentence {
	return say("“{}”", text.Clip(wording.Reveal(words), longestQuote))
}

func several[T any](items []T, phrase func(T) sim.Sentence) sim.Sentence {
	return text.Several(items, mostListed, phrase)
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
