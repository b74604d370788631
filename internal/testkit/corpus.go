package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// A Corpus is a folder of catalogs, OpenAPI documents and the like. docs/contributing.md gives its layout.
type Corpus struct {
	// Public is set for other people's real files, and not for the small stand-ins in testdata.
	Public bool
	dir    string
}

// EachCorpus runs a test on the stand-ins, and on the public files too if TOOLMERGE_CORPUS names them.
func EachCorpus(t *testing.T, test func(*testing.T, Corpus)) {
	t.Helper()
	t.Run("own", func(t *testing.T) { test(t, Corpus{dir: testdata("corpus")}) })
	if public := os.Getenv("TOOLMERGE_CORPUS"); public != "" {
		t.Run("public", func(t *testing.T) { test(t, Corpus{Public: true, dir: public}) })
	}
}

// Files lists those that match, and fails the test if none does.
func (c Corpus) Files(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(c.dir, pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("%s has no %s (%v)", c.dir, pattern, err)
	}
	return paths
}
