// Package wasmbuild compiles the page's two WebAssembly modules, and gathers the
// other files that the page takes from the source tree and the Go toolchain.
package wasmbuild

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// The files of a built folder.
const (
	Module        = "toolmerge.wasm.gz"
	ServersModule = "toolmerge-servers.wasm.gz"
	Runtime       = "wasm_exec.js"
	Guide         = "teaching.md"
)

// Files lists them all.
var Files = []string{Module, ServersModule, Runtime, Guide}

// inlined lists the small, busy packages. Inlining makes code faster and larger, and the
// lab's module has no room for it in the others, the templates and the engine above all.
var inlined = []string{
	"runtime", "internal/...", "sync/...", "math/...", "cmp", "bytes", "strings", "strconv", "unicode/utf8",
	"bufio", "encoding/binary", "crypto/internal/fips140/sha256", "crypto/internal/fips140deps/byteorder",
	"github.com/go-json-experiment/json/internal/...", "github.com/a-h/templ/...",
	"./internal/text", "./internal/scan", "./internal/scan/catalog",
}

// Build compiles the modules whose source is in src, and writes [Files] into out.
// It writes nothing until it has them all.
func Build(ctx context.Context, src, out string) error {
	files, err := gather(ctx, src)
	if err != nil {
		return err
	}
	for _, name := range Files {
		if err := os.WriteFile(filepath.Join(out, name), files[name], 0o644); err != nil {
			return errors.Join(err, removeFiles(out))
		}
	}
	return nil
}

// removeFiles keeps a folder that was half written from passing for a built one.
func removeFiles(dir string) error {
	var failures []error
	for _, name := range Files {
		if err := os.Remove(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// gather returns the content of each of the [Files].
func gather(ctx context.Context, src string) (map[string][]byte, error) {
	// wasm_exec.js only works with a module from the same toolchain.
	goroot, err := Go(ctx, src, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", Runtime))
	if err != nil {
		return nil, err
	}
	guide, err := os.ReadFile(filepath.Join(src, "docs", Guide))
	if err != nil {
		return nil, err
	}
	lab, servers, err := compile(ctx, src)
	if err != nil {
		return nil, err
	}
	var packing errgroup.Group
	for _, module := range []*[]byte{&lab, &servers} {
		packing.Go(func() error {
			packed, err := repack(*module)
			*module = Gzip(packed)
			return err
		})
	}
	if err := packing.Wait(); err != nil {
		return nil, err
	}
	return map[string][]byte{Module: lab, ServersModule: servers, Runtime: runtime, Guide: guide}, nil
}

// compile returns the modules as the linker wrote them.
func compile(ctx context.Context, src string) (lab, servers []byte, err error) {
	scratch, err := os.MkdirTemp("", "toolmerge-wasm-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)

	if src, err = filepath.Abs(src); err != nil {
		return nil, nil, err
	}
	workspace, err := slimWorkspace(ctx, src, scratch)
	if err != nil {
		return nil, nil, err
	}
	args := []string{"build", "-mod=readonly", "-trimpath", "-buildvcs=false", "-o", scratch, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	env := []string{"GOOS=js", "GOARCH=wasm", "GOWORK=" + workspace}
	if _, err := Go(ctx, src, env, append(args, "./wasm/lab", "./wasm/servers")...); err != nil {
		return nil, nil, err
	}
	if lab, err = os.ReadFile(filepath.Join(scratch, "lab")); err != nil {
		return nil, nil, err
	}
	servers, err = os.ReadFile(filepath.Join(scratch, "servers"))
	return lab, servers, err
}

// Gzip compresses data as tightly as the standard library can.
func Gzip(data []byte) []byte {
	var b bytes.Buffer
	// The level is valid and a Buffer takes every write, so none of these can fail.
	w, _ := gzip.NewWriterLevel(&b, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

// Go runs the go command in a folder, with more variables, and returns what it printed.
func Go(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off"), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the go command is not on PATH")
	case err != nil:
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, bytes.TrimSpace(append(stderr.Bytes(), out...)))
	}
	return strings.TrimSpace(string(out)), nil
}
