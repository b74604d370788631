package scan

import "sort"

// probe reports each set before x that scores at least bar with it, and is not
// its kin by any kinship up to widest. The answer of found is the new bar.
func (j *similarityJoin) probe(x int32, bar float64, widest kinship, found func(scoredPair) float64) {
	j.probes++
	s := &j.sets[x]
	size := len(s.words)
	floor, smallest, largest := smallestPartner(size, j.threshold), smallestPartner(size, bar), size
	for position, word := range s.words {
		// A set that is first met at this word can share only the words from here on.
		for largest >= smallest && jaccard(min(size-position, largest), size, largest) < bar {
			largest--
		}
		if largest < smallest {
			return
		}
		mostUnshared := int(float64(size+largest)*(1-bar)/(1+bar) + 1e-6)
		list := j.index.candidates(word, x, floor, smallest, largest)
		for i := 0; ; {
			far := countFar(list[i:], s.bitmap, mostUnshared, x, int32(largest))
			i, j.visits = i+far, j.visits+far+1
			if i == len(list) || list[i].set >= x || int(list[i].size) > largest {
				break
			}
			p := &list[i]
			if s.bitmap.distance(p.bitmap) > mostUnshared {
				i += 1 + int(p.equals)
				continue
			}
			if k, related := j.related(x, p.set, widest); related {
				i = j.leap(list, i, k)
				continue
			}
			if other := &j.sets[p.set]; other.probe != j.probes {
				other.probe = j.probes
				if score := jaccard(countShared(s.words, other.words, mostUnshared), size, len(other.words)); score >= bar {
					bar = found(scoredPair{p.set, x, score})
					i++
					continue
				}
			}
			i += 1 + int(p.equals)
		}
	}
}

// countFar is the hot loop. It passes the postings that the bitmaps rule out,
// and stops for the end of the candidates, or for equal sets that can be leapt over.
func countFar(list []posting, probeBits bitmap, mostUnshared int, before, largest int32) int {
	for i := range list {
		if p := &list[i]; probeBits.distance(p.bitmap) <= mostUnshared || p.set >= before || p.size > largest || p.equals > 0 {
			return i
		}
	}
	return len(list)
}

func smallestPartner(size int, bar float64) int {
	return 1 + sort.Search(size, func(n int) bool { return jaccard(n+1, size, n+1) >= bar })
}

// countShared counts the words that two sets share. It gives up, with 0, once too many are not shared.
func countShared(a, b []int32, mostUnshared int) int {
	shared := 0
	for i, k := 0, 0; i < len(a) && k < len(b); {
		switch {
		case a[i] == b[k]:
			shared, i, k = shared+1, i+1, k+1
		case i+k-2*shared >= mostUnshared:
			return 0
		case a[i] < b[k]:
			i++
		default:
			k++
		}
	}
	return shared
}

func (j *similarityJoin) related(x, y int32, widest kinship) (kinship, bool) {
	for k := widest; k >= 0; k-- {
		if j.family(x, k) == j.family(y, k) {
			return k, true
		}
	}
	return 0, false
}

func (j *similarityJoin) family(x int32, k kinship) int32 {
	switch k {
	case ofServer:
		return j.sets[x].server
	case ofClass:
		return j.sets[x].class
	}
	return j.root(x)
}

// leap finds the first posting after list[from] that is not its kin, and
// remembers the way. Kin stay kin, since components only ever merge.
func (j *similarityJoin) leap(list []posting, from int, k kinship) int {
	family, end := j.family(list[from].set, k), from
	for end < len(list) && j.family(list[end].set, k) == family {
		j.visits++
		end += 1 + int(list[end].kin[k])
	}
	for i := from; i < end; {
		next := i + 1 + int(list[i].kin[k])
		list[i].kin[k] = int32(end - i - 1)
		i = next
	}
	return end
}
