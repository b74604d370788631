package wasmbuild

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// A new Go may write its code or its table in another way. Then the module would grow, or fail here.
func TestARepackedProgramRunsAsBeforeAndIsSmaller(t *testing.T) {
	path := filepath.Join(t.TempDir(), "exercise.wasm")
	testkit.Must(goCommand(t.Context(), ".", []string{"GOOS=js", "GOARCH=wasm"}, "build", "-trimpath", "-ldflags=-s", "-o", path, "./testdata/exercise"))
	linked := testkit.Must(os.ReadFile(path))
	repacked := testkit.Must(repack(linked))
	for id, share := range map[byte]float64{codeSection: 0.92, dataSection: 0.65} {
		if before, after := gzippedSize(linked, id), gzippedSize(repacked, id); after > share*before {
			t.Errorf("section %d went from %.0f bytes only to %.0f", id, before, after)
		}
	}

	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("running the program needs Node.js")
	}
	testkit.Equal(t, "writing", os.WriteFile(path, repacked, 0o644), nil)
	runner := filepath.Join(testkit.Must(goCommand(t.Context(), ".", nil, "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	node := exec.CommandContext(t.Context(), "node", runner, path)
	node.Env = []string{} // Go's runner has little room for it
	out, _ := node.CombinedOutput()
	testkit.Equal(t, "its output", string(out), "4000\n[1 4 16 25 49 64]\ntrue true true\n1000\n?\n")
}

func gzippedSize(module []byte, id byte) float64 {
	for _, s := range testkit.Must(sections(module)) {
		if s.id == id {
			return float64(len(Gzip(s.body)))
		}
	}
	return 0
}

func TestOnlyJumpsForwardsAndUnwindingAreRewritten(t *testing.T) {
	const (
		start = "\x00" + "\x02\x40\x03\x40" + "\x02\x40\x02\x40\x02\x40" + goToPlace + "\x02\x00\x01\x02" + "\x0b"
		call  = "\x10\x07"
		end   = "\x0b" + unwindEnding
	)
	for name, tt := range map[string]struct{ code, want string }{
		"forwards":           {"\x41\x02" + setPlace + "\x0c\x02" + "\x0b\x0b", "\x0c\x01" + "\x0b\x0b"},
		"forwards, in an if": {"\x04\x40\x41\x01" + setPlace + "\x0c\x03\x0b" + "\x0b\x0b", "\x04\x40\x0c\x01\x0b" + "\x0b\x0b"},
		"after a call":       {call + "\x0d\x03" + "\x0b\x0b", call + unwindIf + "\x0b\x0b"},
		"backwards":          {code: "\x0b" + "\x41\x01" + setPlace + "\x0c\x01" + "\x0b"},
		"another branch":     {code: call + "\x0d\x01" + "\x0b\x0b"},
		"inside a constant":  {code: "\x43\x0d\x03\x0d\x03" + "\x0b\x0b"},
		"an unknown opcode":  {code: call + "\x0d\x03" + "\xfd\x00" + "\x0b\x0b"},
	} {
		if tt.want == "" {
			tt.want = tt.code
		}
		testkit.Equal(t, name, straighten([]byte(start+tt.code+end)), []byte(start+tt.want+end))
	}
}
