package grid

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// loadOrders lists at most so many orders of the servers, the given one first. A sample
// is the same every time. It has the reverse, so each server comes before each other once.
func loadOrders(given []string, most int) (orders [][]string, sampled bool) {
	if orders = allOrders(given, most); orders != nil {
		return orders, false
	}
	seen := map[string]bool{}
	add := func(order []string) {
		if key := strings.Join(order, ","); !seen[key] {
			seen[key], orders = true, append(orders, slices.Clone(order))
		}
	}
	add(given)
	next := slices.Clone(given)
	slices.Reverse(next)
	for random := rand.New(rand.NewPCG(1, 1)); len(orders) < most; {
		add(next)
		random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
	}
	return orders, true
}

// allOrders is nil if there are more than most.
func allOrders(keys []string, most int) [][]string {
	orders := [][]string{nil}
	for n, key := range keys {
		if len(orders)*(n+1) > most {
			return nil
		}
		var longer [][]string
		for _, order := range orders {
			for at := n; at >= 0; at-- {
				longer = append(longer, slices.Insert(slices.Clone(order), at, key))
			}
		}
		orders = longer
	}
	return orders
}
