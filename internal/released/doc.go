// Package released has only tests. They hold what each release promised:
// programs keep working, and stored files keep opening. The files in testdata
// came from the release, and are never written again. The tests of
// cmd/toolmerge and internal/e2e read them too.
//
// The direction of imports, which keeps the Go API small, is held here as well.
package released
