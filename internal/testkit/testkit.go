// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Must unwraps a value that a test cannot do without.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Equal fails the test with a diff if got is not want.
func Equal[T any](tb testing.TB, what string, got, want T, opts ...cmp.Option) {
	tb.Helper()
	if diff := cmp.Diff(want, got, opts...); diff != "" {
		tb.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Updating reports whether golden files are to be rewritten: make golden.
func Updating() bool { return os.Getenv("UPDATE_GOLDEN") != "" }

// Golden compares got with the file at path.
func Golden(tb testing.TB, path, got string) {
	tb.Helper()
	if Updating() {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	Equal(tb, path, got, string(Must(os.ReadFile(path))))
}
