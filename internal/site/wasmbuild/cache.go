package wasmbuild

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
)

// Cached is for a binary from go install, which has no module embedded. It
// builds one from the same version's source, once, and returns its folder.
func Cached(ctx context.Context, self debug.Module, progress io.Writer) (string, error) {
	if self.Sum == "" {
		return "", errors.New("this binary was built from a checkout without the page; run make install there, or make run")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder to build the page into: %w", err)
	}
	dir := filepath.Join(cache, "toolmerge", self.Version)
	if IsBuilt(os.DirFS(dir)) {
		return dir, nil
	}
	fmt.Fprintf(progress, "Building the page for toolmerge %s into %s. This happens once, and can take a minute.\n", self.Version, dir)
	if err := buildInto(ctx, self, dir); err != nil {
		return "", fmt.Errorf("building the page needs Go and the module proxy, this once: %w", err)
	}
	return dir, nil
}

// IsBuilt reports whether a folder has all the Files.
func IsBuilt(folder fs.FS) bool {
	for _, name := range Files {
		if _, err := fs.Stat(folder, name); err != nil {
			return false
		}
	}
	return true
}

func buildInto(ctx context.Context, self debug.Module, dir string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(dir), "building-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	source, err := download(ctx, staging, self.Path+"@"+self.Version)
	if err != nil {
		return err
	}
	if err := Build(ctx, source, staging); err != nil {
		return err
	}
	if IsBuilt(os.DirFS(dir)) {
		return nil // another toolmerge finished first
	}
	// A cache cleaner may have left the folder with files missing.
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}
