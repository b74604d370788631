package testkit

import (
	"os"
	"path/filepath"
)

// ReleasedPath is the path of a file that a release made. Such a file is never written again, and must always open.
func ReleasedPath(name string) string { return testdata("released", name) }

// Released is the content of the file at [ReleasedPath].
func Released(name string) string { return string(Must(os.ReadFile(ReleasedPath(name)))) }

// testdata finds a path in this package's testdata, from any folder of the module.
func testdata(path ...string) string {
	for dir := Must(os.Getwd()); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, "internal/testkit/testdata", filepath.Join(path...))
		}
	}
	panic("the test runs outside the module")
}
