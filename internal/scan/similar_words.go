package scan

import (
	"encoding/binary"
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A vocabulary numbers words. Most fit in eight bytes, and as numbers they are
// found without a visit to the text that they came from, which is rarely in the cache.
type vocabulary struct {
	short map[uint64]int32
	long  map[string]int32
}

func (v vocabulary) size() int { return len(v.short) + len(v.long) }

func (v vocabulary) id(word string) int32 {
	var packed [8]byte
	if copy(packed[:], word) == len(word) {
		return numberFor(v.short, binary.LittleEndian.Uint64(packed[:]), v.size())
	}
	return numberFor(v.long, word, v.size())
}

func numberFor[K comparable](ids map[K]int32, key K, next int) int32 {
	id, known := ids[key]
	if !known {
		id = int32(next)
		ids[key] = id
	}
	return id
}

// rankWords gives each item's distinct words as ascending ranks, of which the rarest word has the lowest.
func rankWords(items []wording) (sets [][]int32, ranks int) {
	v := vocabulary{map[uint64]int32{}, map[string]int32{}}
	sets = make([][]int32, len(items))
	var ids, lastUser []int32 // lastUser is by id, and counts items from 1
	for i, item := range items {
		ids = ids[:0]
		for _, content := range [...]string{item.Name, item.Description} {
			for word := range text.Words(content) {
				id := v.id(word)
				if int(id) == len(lastUser) {
					lastUser = append(lastUser, 0)
				}
				if lastUser[id] != int32(i+1) {
					ids, lastUser[id] = append(ids, id), int32(i+1)
				}
			}
		}
		sets[i] = slices.Clone(ids)
	}
	rankOf := rankByRarity(sets, v.size())
	for _, set := range sets {
		for k, id := range set {
			set[k] = rankOf[id]
		}
		slices.Sort(set)
	}
	return sets, v.size()
}

// rankByRarity is a counting sort of the ids by the number of sets that have them.
func rankByRarity(sets [][]int32, ids int) []int32 {
	uses := make([]int32, ids)
	for _, set := range sets {
		for _, id := range set {
			uses[id]++
		}
	}
	next := make([]int32, len(sets)+2)
	for _, n := range uses {
		next[n+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	ranks := make([]int32, ids)
	for id, n := range uses {
		ranks[id] = next[n]
		next[n]++
	}
	return ranks
}

// sharedWords spells the words that two items have in common, in alphabetical order.
func sharedWords(a, b wording) []string {
	sorted := func(item wording) []string { return slices.Sorted(text.Words(item.Name + " " + item.Description)) }
	others := sorted(b)
	return slices.DeleteFunc(slices.Compact(sorted(a)), func(word string) bool {
		_, shared := slices.BinarySearch(others, word)
		return !shared
	})
}
