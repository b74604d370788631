// Package e2e tests the built binary as people use it, in headless Chromium.
package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

var (
	root    = testkit.Must(filepath.Abs("../.."))
	scratch string
	// atExit holds what the shared fixtures below leave to be undone.
	atExit []func()
)

func TestMain(m *testing.M) {
	scratch = testkit.Must(os.MkdirTemp("", "toolmerge-e2e-"))
	m.Run()
	for _, undo := range atExit {
		undo()
	}
	os.RemoveAll(scratch)
}

// binary is built as make builds it, but through an overlay, which leaves the checkout alone.
// TOOLMERGE_BINARY names one that is built already, from the repository's root.
var binary = sync.OnceValue(func() string {
	if path := os.Getenv("TOOLMERGE_BINARY"); filepath.IsAbs(path) {
		return path
	} else if path != "" {
		return filepath.Join(root, path)
	}
	if err := wasmbuild.Build(context.Background(), root, scratch); err != nil {
		log.Panic(err)
	}
	replace := map[string]string{}
	for _, name := range wasmbuild.Files {
		replace[filepath.Join(root, "cmd/toolmerge/dist", name)] = filepath.Join(scratch, name)
	}
	overlay := writeFile(scratch, "overlay.json", testkit.Must(json.Marshal(map[string]any{"Replace": replace})))
	path := filepath.Join(scratch, "toolmerge.exe")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-overlay", overlay, "-o", path, root+"/cmd/toolmerge")
	if out, err := build.CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	return path
})

// served is the address of a toolmerge serve that all tests share.
var served = sync.OnceValue(func() string {
	cmd := exec.Command(binary(), "serve", "--addr", "127.0.0.1:0")
	stdout := testkit.Must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		log.Panic(err)
	}
	atExit = append(atExit, func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	return strings.TrimSpace(testkit.Must(bufio.NewReader(stdout).ReadString('\n')))
})

// missing skips a test for want of a tool, except in CI, where that is a failure.
func missing(tb testing.TB, advice string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal(advice)
	}
	tb.Skip(advice)
}

// cli runs the binary, and returns what it printed, whatever its exit status.
func cli(tb testing.TB, args ...string) string {
	tb.Helper()
	cmd := exec.Command(binary(), args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && len(out) == 0 {
		tb.Fatalf("toolmerge %s: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func writeFile[T string | []byte](dir, name string, content T) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		panic(fmt.Sprint("test set-up: ", err))
	}
	return path
}
