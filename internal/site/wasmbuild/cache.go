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

	"golang.org/x/mod/module"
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
	fmt.Fprintf(progress, "Building the page for toolmerge %s into %s. This happens once, and can take a minute.\n",
		self.Version, dir)
	err = buildInto(ctx, self, dir)
	if ctx.Err() != nil {
		return "", errors.New("the page was not built, because the command was stopped")
	}
	if err != nil {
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

	source, err := sourceOf(ctx, self, staging)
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

// sourceOf finds the source that go install left in the module cache. Asking go for it would
// reach the proxy or the checksum database, and neither knows a module from a private git URL.
func sourceOf(ctx context.Context, self debug.Module, scratch string) (string, error) {
	modules, err := Go(ctx, scratch, nil, "env", "GOMODCACHE")
	if err != nil {
		return "", err
	}
	version, _ := module.EscapeVersion(self.Version) // go has checked the version; the path has no capital to escape
	dir := filepath.Join(modules, self.Path+"@"+version)
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
		return dir, nil
	}
	if dir, err = download(ctx, scratch, self.Path+"@"+self.Version); err != nil {
		return "", fmt.Errorf("its source is no longer in Go's module cache, so run go install again as you did before\n%w", err)
	}
	return dir, nil
}
