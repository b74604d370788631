package text

import (
	"slices"
	"strings"
	"testing"
)

func TestWordsEndAtPunctuationAndHumps(t *testing.T) {
	for text, want := range map[string]string{
		"read_file":            "read file",
		"readFile, twice.":     "read file twice",
		"getHTTPStatus":        "get http status",
		"List URLs (v2Beta)":   "list urls v2 beta",
		"API-get-self":         "api get self",
		"ÉcrireÀ 天气 किताब":     "écrire à 天气 किताब",
		" \n--\xff__ ":         "",
		"what's new—in stock?": "what s new in stock",
	} {
		if got := strings.Join(slices.Collect(Words(text)), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
