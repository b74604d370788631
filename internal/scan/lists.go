package scan

// partition splits items by a label, and keeps the order of first appearance.
func partition[T any](items []T, label func(T) string) [][]T {
	var parts [][]T
	positions := map[string]int{}
	for _, item := range items {
		name := label(item)
		at, ok := positions[name]
		if !ok {
			at, positions[name] = len(parts), len(parts)
			parts = append(parts, nil)
		}
		parts[at] = append(parts[at], item)
	}
	return parts
}

func convert[T, U any](items []T, f func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// filter returns a new list of the items that pass a test.
func filter[T any](items []T, test func(T) bool) []T {
	var passed []T
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}
