package wasmbuild

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestARepackedProgramRunsAndItsCrashHasNames(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("running the program needs Node.js")
	}
	path := filepath.Join(t.TempDir(), "crash.wasm")
	forWasm := []string{"GOOS=js", "GOARCH=wasm"}
	testkit.Must(Go(t.Context(), ".", forWasm, "build", "-trimpath", "-o", path, "./testdata/crash"))
	repacked := testkit.Must(repack(testkit.Must(os.ReadFile(path))))
	testkit.Equal(t, "writing", os.WriteFile(path, repacked, 0o644), nil)

	goroot := testkit.Must(Go(t.Context(), ".", nil, "env", "GOROOT"))
	node := exec.CommandContext(t.Context(), "node", filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js"), path)
	node.Env = []string{} // Go's runner has little room for it
	out, _ := node.CombinedOutput()
	for _, want := range []string{"1 2 0 3\n", "index out of range", "main.readPastTheEnd", "crash/main.go:10"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestAFailedBuildWritesNothing(t *testing.T) {
	src, out := t.TempDir(), t.TempDir()
	testkit.Equal(t, "a folder", os.Mkdir(filepath.Join(src, "docs"), 0o755), nil)
	testkit.Equal(t, "a guide", os.WriteFile(filepath.Join(src, "docs", Guide), nil, 0o644), nil)
	if err := Build(t.Context(), src, out); err == nil {
		t.Fatal("a folder with no Go in it was built")
	}
	testkit.Equal(t, "files", len(testkit.Must(os.ReadDir(out))), 0)
}
