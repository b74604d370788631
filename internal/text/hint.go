package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const mostValid = 30

// Unknown reports a value that is not among the valid ones. It lists them,
// and names the nearest if the value looks like a slip of the keyboard.
func Unknown(kind, got string, valid []string) error {
	problem := fmt.Sprintf("unknown %s %q", kind, Clip(got, 80))
	if len(valid) == 0 {
		return errors.New(problem + "; there are none to choose from")
	}
	if near, ok := Nearest(got, valid, 2); ok {
		problem += fmt.Sprintf("; did you mean %q?", near)
	}
	if more := len(valid) - mostValid; more > 0 {
		valid = append(valid[:mostValid:mostValid], "and "+Number(more)+" more")
	}
	return fmt.Errorf("%s (valid: %s)", problem, strings.Join(valid, ", "))
}

// OneOf is nil for a valid value, and [Unknown] for any other.
func OneOf[T ~string](kind string, got T, valid []T) error {
	if slices.Contains(valid, got) {
		return nil
	}
	return Unknown(kind, string(got), Strings(valid))
}

// Strings converts values of a named string type.
func Strings[T ~string](values []T) []string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = string(v)
	}
	return names
}

// Nearest finds the candidate fewest edits away from s, ignoring letter case,
// if it is within maxEdits.
func Nearest(s string, candidates []string, maxEdits int) (string, bool) {
	typed := []rune(strings.ToLower(s))
	best, fewest := "", maxEdits+1
	for _, candidate := range candidates {
		wanted := []rune(strings.ToLower(candidate))
		if max(len(typed)-len(wanted), len(wanted)-len(typed)) > maxEdits {
			continue
		}
		if n := edits(typed, wanted); n < fewest && n < len(wanted) {
			best, fewest = candidate, n
		}
	}
	return best, fewest <= maxEdits
}

// edits counts letters added, dropped or changed, and neighbours swapped.
func edits(a, b []rune) int {
	twoBack, back, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		twoBack, back, row = back, row, twoBack
		row[0] = i + 1
		for j := range b {
			changed := back[j]
			if a[i] != b[j] {
				changed++
			}
			row[j+1] = min(changed, row[j]+1, back[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], twoBack[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
