package text

import (
	"strings"
	"testing"
)

func TestOneOtherCharacterAnywhereIsNotASCII(t *testing.T) {
	for before := range 20 {
		for after := range 10 {
			start, end := strings.Repeat("a", before), strings.Repeat("\x7f", after)
			if !IsASCII([]byte(start+end)) || IsASCII([]byte(start+"\x80"+end)) {
				t.Errorf("wrong with %d bytes before and %d after", before, after)
			}
		}
	}
}

func TestListFirstCountsTheRest(t *testing.T) {
	items := []string{"a", "b", "c"}
	if got := ListFirst(items, 1) + "; " + ListFirst(items, 3); got != "a and 2 more; a, b and c" {
		t.Error(got)
	}
}
