package sim

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Score is how well a visible tool matches a request, under [ModelDescriptions].
type Score struct {
	Entry *Entry
	// Words are those of the request that the tool's name or description has too. Each counts once.
	Words []string
}

const scoresKept = 5

// A wordSet is sorted, and has no repeats.
type wordSet []string

func wordsOf(prose string) wordSet { return slices.Compact(slices.Sorted(text.Words(prose))) }

// shared appends the request's words that the row's name or description has too.
func (h *host) shared(found []string, r *Request, tool *row) []string {
	name, ok := h.nameWords[tool.name]
	if !ok {
		name = wordsOf(tool.name)
		put(&h.nameWords, tool.name, name)
	}
	found = appendCommon(found, r.words, tool.tool.words())
	for _, word := range name {
		if has(r.words, word) && !has(tool.tool.words(), word) {
			found = append(found, word)
		}
	}
	return found
}

func has(set wordSet, word string) bool {
	_, found := slices.BinarySearch(set, word)
	return found
}

// appendCommon walks the shorter set, since either may be very long.
func appendCommon(found []string, a, b wordSet) []string {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, word := range a {
		if has(b, word) {
			found = append(found, word)
		}
	}
	return found
}

// A ranked row has this many words in common with a request.
type ranked struct{ row, score int }

// bestDescribed returns the best of the rows that the model sees, and leaves the best few in h.ranking.
func (h *host) bestDescribed(r *Request) int {
	h.ranking = h.ranking[:0]
	var scratch []string
	for _, i := range h.seen {
		scratch = h.shared(scratch[:0], r, &h.rows[i])
		at := len(h.ranking)
		for at > 0 && h.ranking[at-1].score < len(scratch) {
			at--
		}
		if at < scoresKept {
			if len(h.ranking) < scoresKept {
				h.ranking = append(h.ranking, ranked{})
			}
			copy(h.ranking[at+1:], h.ranking[at:])
			h.ranking[at] = ranked{i, len(scratch)}
		}
	}
	return h.ranking[0].row
}
