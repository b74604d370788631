package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Corpus lists the matching public files, which are kept outside the repository.
// It skips the test if TOOLMERGE_CORPUS is not set.
func Corpus(tb testing.TB, pattern string) []string {
	tb.Helper()
	dir := os.Getenv("TOOLMERGE_CORPUS")
	if dir == "" {
		tb.Skip("TOOLMERGE_CORPUS is not set; see docs/development.md")
	}
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("TOOLMERGE_CORPUS=%s has no %s (%v)", dir, pattern, err)
	}
	return paths
}
