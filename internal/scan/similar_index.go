package scan

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

// jaccard scores two sets by their sizes and the number of words that they share.
// The filters use it too, so that rounding cannot make them disagree with the verdict.
func jaccard(shared, a, b int) float64 { return float64(shared) / float64(a+b-shared) }

// A bitmap has one bit flipped for each word. Two bitmaps therefore differ in
// no more bits than their sets do in words.
type bitmap struct{ low, high uint64 }

func bitmapOf(words []int32) (b bitmap) {
	for _, word := range words {
		if bit := uint32(word) * 0x9E3779B1 >> 25; bit < 64 {
			b.low ^= 1 << bit
		} else {
			b.high ^= 1 << (bit - 64)
		}
	}
	return b
}

func (b bitmap) distance(other bitmap) int {
	return bits.OnesCount64(b.low^other.low) + bits.OnesCount64(b.high^other.high)
}

// A kinship is a reason not to compare two sets.
type kinship int

const (
	ofServer kinship = iota
	ofClass
	ofComponent
	kinships
)

// A posting says that a set has some word among its first few.
type posting struct {
	bitmap    bitmap
	set, size int32
	// equals counts the postings straight after this one that have the same words.
	equals int32
	// kin counts those known so far to be its kin.
	kin [kinships]int32
}

// A wordIndex holds each word's postings, in the order of the sets.
type wordIndex struct {
	postings []posting
	lists    []postingList // by word
}

// A postingList is one word's postings. Those before live are too small for any set that is still to come.
// It repeats the first live one's set and size, which spare most probes a look at the postings.
type postingList struct{ start, live, end, set, size int32 }

func (ix wordIndex) setLive(s *postingList, live int32) {
	s.live, s.set, s.size = live, math.MaxInt32, math.MaxInt32
	if live < s.end {
		s.set, s.size = ix.postings[live].set, ix.postings[live].size
	}
}

func (ix wordIndex) rewind() {
	for word := range ix.lists {
		ix.setLive(&ix.lists[word], ix.lists[word].start)
	}
}

// candidates lists a word's postings from the first that is big enough. It gives none
// if they all come too late. Set must rise from call to call, and floor with it.
func (ix wordIndex) candidates(word, set int32, floor, smallest, largest int) []posting {
	s := &ix.lists[word]
	for int(s.size) < floor {
		ix.setLive(s, s.live+1)
	}
	if s.set >= set || int(s.size) > largest {
		return nil
	}
	list := ix.postings[s.live:s.end]
	if int(s.size) < smallest {
		return list[sort.Search(len(list), func(i int) bool { return int(list[i].size) >= smallest }):]
	}
	return list
}

func newWordIndex(sets []wordSet, words int, threshold float64) wordIndex {
	lists, total := make([]postingList, words), int32(0)
	for i := range sets {
		for _, word := range rarestWords(sets[i].words, threshold) {
			lists[word].end++
		}
	}
	for word := range lists {
		total += lists[word].end
		lists[word] = postingList{start: total, end: total}
	}
	ix := wordIndex{make([]posting, total), lists}
	equals := int32(0)
	for i := len(sets) - 1; i >= 0; i-- {
		s := &sets[i]
		equals++
		if i == len(sets)-1 || !slices.Equal(s.words, sets[i+1].words) {
			equals = 0
		}
		for _, word := range rarestWords(s.words, threshold) {
			lists[word].start--
			ix.postings[lists[word].start] = posting{bitmap: s.bitmap, set: int32(i), size: int32(len(s.words)), equals: equals}
		}
	}
	ix.rewind()
	return ix
}

// rarestWords are those of which a partner that is no smaller must have one.
func rarestWords(words []int32, threshold float64) []int32 {
	size, n := len(words), 0
	for n < size && jaccard(size-n, size, size) >= threshold {
		n++
	}
	return words[:n]
}
