package ui

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestCompactJoinsOnlyWhatFits(t *testing.T) {
	long := strings.Repeat("x", 90)
	testkit.Equal(t, "JSON", Compact(Pretty([]byte(`{"a": [1, {"b": "{"}], "c": {}, "d": ["]", "`+long+`"]}`))), `{
  "a": [ 1, { "b": "{" } ],
  "c": {},
  "d": [
    "]",
    "`+long+`"
  ]
}`)
}

func TestStretchesMarkEachMatch(t *testing.T) {
	var shown string
	for _, s := range stretches("a key, a keykey", []string{"key"}) {
		shown += When(s.marked, "*") + s.text
	}
	testkit.Equal(t, "stretches", shown, "a *key, a *key*key")
}
