package scan

import (
	"cmp"
	"math"
	"slices"
)

// A wording is a tool's name and description. Two tools are never paired if they have the same Server, or the same Class (namesakes).
type wording struct {
	Name, Description string
	Server, Class     int
}

// A similarGroup is a connected component of the pairs that reach the threshold.
type similarGroup struct {
	// Items holds positions in the input, in order.
	Items []int
	// Best is a pair with the group's highest Jaccard score.
	Best   [2]int
	Score  float64
	Shared []string
}

// similarGroups groups the tools that have nearly the same words, in the order of their first items.
// The threshold is above 0. It calls progress now and then with the share of the work that is done.
//
// It finds exactly what comparing every pair would find. Words are ranked from the rarest. Two sets that
// overlap enough must share one of their first few words, so only those are indexed and looked up.
// A bitmap of each set then turns most candidates away before their words are compared.
func similarGroups(items []wording, threshold float64, progress func(done float64)) []similarGroup {
	j := newSimilarityJoin(items, threshold)
	j.connect(progress)
	j.findBestPairs()
	return j.groups()
}

// A wordSet is one item's words.
type wordSet struct {
	words         []int32 // ranks, ascending
	bitmap        bitmap
	item          int
	server, class int32
	// parent leads to the set that stands for the component. That one holds best.
	parent int32
	best   scoredPair
	// probe is the last probe that compared this set's words.
	probe int32
}

type scoredPair struct {
	a, b  int32
	score float64
}

// A similarityJoin is the search for the pairs that reach the threshold.
type similarityJoin struct {
	items []wording
	// sets is sorted by size, and a set only looks for partners before it.
	sets      []wordSet
	index     wordIndex
	threshold float64
	probes    int32
	// visits counts the postings looked at, so that a test can see the work grow.
	visits int
}

func newSimilarityJoin(items []wording, threshold float64) *similarityJoin {
	j := &similarityJoin{items: items, sets: make([]wordSet, len(items)), threshold: threshold}
	ranked, ranks := rankWords(items)
	for i, item := range items {
		j.sets[i] = wordSet{words: ranked[i], bitmap: bitmapOf(ranked[i]), item: i, server: int32(item.Server), class: int32(item.Class)}
	}
	// Sets of one class, and equal sets, become neighbours, which a probe passes in one leap.
	slices.SortFunc(j.sets, func(a, b wordSet) int {
		if order := cmp.Or(len(a.words)-len(b.words), int(a.class-b.class)); order != 0 {
			return order
		}
		return cmp.Or(slices.Compare(a.words, b.words), a.item-b.item)
	})
	for i := range j.sets {
		j.sets[i].parent = int32(i)
	}
	j.index = newWordIndex(j.sets, ranks, threshold)
	return j
}

// connect finds the components. It needs no pair within one, and so skips those.
func (j *similarityJoin) connect(progress func(float64)) {
	for x := range int32(len(j.sets)) {
		if x%4096 == 0 {
			progress(float64(x) / float64(len(j.sets)))
		}
		j.probe(x, j.threshold, ofComponent, func(found scoredPair) float64 {
			older, newer := j.root(found.a), j.root(found.b)
			j.sets[newer].parent = older
			j.offer(older, j.sets[newer].best)
			j.offer(older, found)
			return j.threshold
		})
	}
}

// findBestPairs looks only for pairs that beat a component's best so far. The
// higher that is, the fewer words are looked up.
func (j *similarityJoin) findBestPairs() {
	j.index.rewind()
	for x := range int32(len(j.sets)) {
		root := j.root(x)
		if best := j.sets[root].best.score; best > 0 && best < 1 {
			j.probe(x, math.Nextafter(best, 2), ofClass, func(found scoredPair) float64 {
				j.offer(root, found)
				return math.Nextafter(found.score, 2)
			})
		}
	}
}

func (j *similarityJoin) offer(root int32, p scoredPair) {
	if best := &j.sets[root].best; p.score > best.score {
		*best = p
	}
}

func (j *similarityJoin) root(x int32) int32 {
	for j.sets[x].parent != x {
		j.sets[x].parent = j.sets[j.sets[x].parent].parent
		x = j.sets[x].parent
	}
	return x
}

func (j *similarityJoin) groups() []similarGroup {
	roots := make([]int32, len(j.sets)) // by item
	for x := range j.sets {
		roots[j.sets[x].item] = j.root(int32(x))
	}
	var groups []similarGroup
	positions := map[int32]int{}
	for item, root := range roots {
		best := j.sets[root].best
		if best.score == 0 {
			continue
		}
		at, known := positions[root]
		if !known {
			a, b := j.sets[best.a].item, j.sets[best.b].item
			at, positions[root] = len(groups), len(groups)
			groups = append(groups, similarGroup{Best: [2]int{min(a, b), max(a, b)}, Score: best.score, Shared: sharedWords(j.items[a], j.items[b])})
		}
		groups[at].Items = append(groups[at].Items, item)
	}
	return groups
}
