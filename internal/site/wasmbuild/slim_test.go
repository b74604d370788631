package wasmbuild

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	standin "github.com/toolmerge/toolmerge/internal/site/wasmbuild/standin/regexp"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestTheStandInMatchesWhatRegexpDoes(t *testing.T) {
	want, got := regexp.MustCompile(standin.Number), standin.MustCompile(standin.Number)
	var try func(text string)
	try = func(text string) {
		if got.MatchString(text) != want.MatchString(text) {
			t.Fatalf("%q: %v", text, got.MatchString(text))
		}
		if len(text) < 6 {
			for _, next := range "+-.09eE_" {
				try(text + string(next))
			}
		}
	}
	try("")
}

func TestTheYAMLParserStillHasOnlyThePatternThatTheStandInKnows(t *testing.T) {
	var patterns []string
	for _, path := range testkit.Must(filepath.Glob(testkit.Must(download(t.Context(), ".", yamlModule)) + "/*.go")) {
		if strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "encode.go" { // the page writes no YAML
			continue
		}
		for _, call := range regexp.MustCompile(`regexp\.\w+\((.*)\)`).FindAllStringSubmatch(string(testkit.Must(os.ReadFile(path))), -1) {
			patterns = append(patterns, strings.Trim(call[1], "`"))
		}
	}
	testkit.Equal(t, "patterns", patterns, []string{standin.Number})
}
