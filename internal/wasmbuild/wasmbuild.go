// Package wasmbuild compiles the page's WebAssembly module, and gathers the
// other files that the page takes from the source tree and the Go toolchain.
package wasmbuild

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The files of a built folder.
const (
	Module  = "toolmerge.wasm.gz"
	Runtime = "wasm_exec.js"
	Guide   = "teaching.md"
)

// Files lists them all.
var Files = []string{Module, Runtime, Guide}

// Build compiles the module whose source is in src, and writes the three files into out.
func Build(ctx context.Context, src, out string) error {
	scratch, err := os.MkdirTemp("", "toolmerge-wasm-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	if src, err = filepath.Abs(src); err != nil {
		return err
	}
	workspace, err := slimWorkspace(ctx, src, scratch)
	if err != nil {
		return err
	}
	wasm := filepath.Join(scratch, "toolmerge.wasm")
	_, err = goCommand(ctx, src, []string{"GOOS=js", "GOARCH=wasm", "GOWORK=" + workspace},
		"build", "-mod=readonly", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, "./wasm")
	if err != nil {
		return err
	}
	// wasm_exec.js only works with a module from the same toolchain.
	goroot, err := goCommand(ctx, src, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	for name, from := range map[string]string{
		Module:  wasm,
		Runtime: filepath.Join(goroot, "lib", "wasm", Runtime),
		Guide:   filepath.Join(src, "docs", Guide),
	} {
		data, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if name == Module {
			data = Gzip(data)
		}
		if err := os.WriteFile(filepath.Join(out, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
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

func goCommand(ctx context.Context, dir string, env []string, args ...string) (string, error) {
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
