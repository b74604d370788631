package scan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A naiveJoin compares every pair of items.
type naiveJoin struct {
	items  []wording
	shared [][][]string
	scores [][]float64 // 0 for a pair that may not be made
}

func newNaiveJoin(items []wording) naiveJoin {
	n := naiveJoin{items: items}
	var sets [][]string
	for _, item := range items {
		sets = append(sets, slices.Compact(slices.Sorted(text.Words(item.Name+" "+item.Description))))
	}
	for a := range items {
		n.shared, n.scores = append(n.shared, make([][]string, len(items))), append(n.scores, make([]float64, len(items)))
		for b := range items {
			both := slices.DeleteFunc(slices.Clone(sets[a]), func(word string) bool { return !slices.Contains(sets[b], word) })
			if len(both) > 0 && items[a].Server != items[b].Server && items[a].Class != items[b].Class {
				n.shared[a][b], n.scores[a][b] = both, float64(len(both))/float64(len(sets[a])+len(sets[b])-len(both))
			}
		}
	}
	return n
}

func (n naiveJoin) groups(threshold float64) []similarGroup {
	var groups []similarGroup
	seen := make([]bool, len(n.items))
	for first := range n.items {
		if seen[first] {
			continue
		}
		seen[first] = true
		g := similarGroup{Items: []int{first}}
		for i := 0; i < len(g.Items); i++ {
			for other, score := range n.scores[g.Items[i]] {
				if score >= threshold {
					g.Score = max(g.Score, score)
					if !seen[other] {
						seen[other], g.Items = true, append(g.Items, other)
					}
				}
			}
		}
		slices.Sort(g.Items)
		if len(g.Items) > 1 {
			groups = append(groups, g)
		}
	}
	return groups
}

// plantedWordings makes items of which half are an earlier one with a few words changed, or none.
func plantedWordings(rng *rand.Rand) []wording {
	vocabulary, servers, longest := 5+rng.IntN(300), 2+rng.IntN(5), 1+rng.IntN(40)
	word := func() string { return fmt.Sprint("w", rng.IntN(1+rng.IntN(vocabulary))) }
	var items []wording
	for i := range 90 {
		item := wording{Server: rng.IntN(servers), Class: i}
		var words []string
		if i > 0 && rng.IntN(2) == 0 {
			twin := items[rng.IntN(i)]
			words = strings.Fields(twin.Description)
			if rng.IntN(3) == 0 {
				item.Class = twin.Class
			}
			words = words[min(rng.IntN(3), len(words)):]
			for range rng.IntN(3) {
				words = append(words, word())
			}
		} else {
			for range rng.IntN(longest + 1) {
				words = append(words, word())
			}
		}
		item.Description = strings.Join(words, " ")
		items = append(items, item)
	}
	return items
}

func TestSimilarGroupsAreThoseOfAllPairs(t *testing.T) {
	found := 0
	for seed := range uint64(60) {
		items := plantedWordings(rand.New(rand.NewPCG(seed, 5)))
		all := newNaiveJoin(items)
		for _, threshold := range []float64{0.01, 0.3, 0.5, 0.6, 2.0 / 3, 0.72, 0.8, 0.9, 1} {
			what := fmt.Sprintf("seed %d at %v", seed, threshold)
			groups := similarGroups(items, threshold, func(float64) {})
			for i, g := range groups {
				// Any pair with the highest score will do.
				a, b := g.Best[0], g.Best[1]
				if all.scores[a][b] != g.Score || !slices.Equal(all.shared[a][b], g.Shared) || !slices.Contains(g.Items, a) {
					t.Errorf("%s: %+v does not describe its best pair", what, g)
				}
				groups[i] = similarGroup{Items: g.Items, Score: g.Score}
			}
			testkit.Equal(t, what, groups, all.groups(threshold))
			found += len(groups)
		}
	}
	if found < 2000 {
		t.Errorf("only %d groups were planted", found)
	}
}

func TestWorkGrowsLinearlyWhenDescriptionsRepeat(t *testing.T) {
	const boilerplate = "Calls the endpoint of this name on the company's gateway, and returns whatever it answers as plain text"
	for name, item := range map[string]func(i int) wording{
		"on many servers": func(i int) wording { return wording{fmt.Sprint("op", i), boilerplate, i % 50, i} },
		"on one server":   func(i int) wording { return wording{fmt.Sprint("op", i), boilerplate, 0, i} },
		"with names of several lengths": func(i int) wording {
			return wording{fmt.Sprint("op", i, strings.Repeat(fmt.Sprint("_x", i), i%2)), boilerplate, i % 3, i}
		},
		"under one name":       func(i int) wording { return wording{"call", fmt.Sprint(boilerplate, " ", i), i, 0} },
		"with the same words":  func(i int) wording { return wording{"call", boilerplate, i % 7, i} },
		"one catalog repeated": func(i int) wording { return wording{fmt.Sprint("op", i%9), boilerplate[i%9*10:], i / 9, i % 9} },
	} {
		const n = 5000
		items := make([]wording, n)
		for i := range items {
			items[i] = item(i)
		}
		j := newSimilarityJoin(items, 0.72)
		j.connect(func(float64) {})
		j.findBestPairs()
		if j.visits > 40*n {
			t.Errorf("%s: %d postings were visited for each item", name, j.visits/n)
		}
	}
}
