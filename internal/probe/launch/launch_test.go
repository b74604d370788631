//go:build unix

package launch_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/probe/launch"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// No test here starts a real host. Each is a shell script that prints a version.

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

// emptyMachine leaves a stand-in for Node.js as the only program on PATH, and returns that folder.
func emptyMachine(t *testing.T) string {
	bin := t.TempDir()
	writeFile(t, filepath.Join(bin, "node"), "#!/bin/sh\necho /opt/node/bin/node\n")
	t.Setenv("PATH", bin)
	return bin
}

func TestAHostGetsNothingOfTheUsers(t *testing.T) {
	const secret = "the-users-own"
	bin := emptyMachine(t)
	for _, name := range []string{"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "XDG_CONFIG_HOME", "NODE_OPTIONS", "HOME"} {
		t.Setenv(name, secret)
	}
	servers := []launch.Server{{Key: "zebra", Command: "/relay"}, {Key: "apple.eu", Command: "/relay", Args: []string{"1"}}}
	const modelURL = "http://127.0.0.1:1"

	for _, id := range launch.IDs() {
		host := testkit.Must(launch.Lookup(id))
		t.Run(host.ID, func(t *testing.T) {
			program := t.TempDir()
			if host.Program == "" {
				name := host.Packages[0][:strings.LastIndex(host.Packages[0], "@")]
				writeFile(t, filepath.Join(program, "node_modules", name, "package.json"), `{"version": "1.2.3"}`)
			} else {
				// It has no version to tell if it sees one of the user's variables.
				writeFile(t, filepath.Join(bin, host.Program), "#!/bin/sh\nenv | grep -q "+secret+" || echo 'Host v1.2.3.'\n")
				program = ""
			}
			installation, err := launch.Find(t.Context(), host.ID, program)
			if err != nil {
				t.Fatal(err)
			}
			testkit.Equal(t, "version", installation.Version, "1.2.3")

			dir := t.TempDir()
			cmd := testkit.Must(installation.Command(dir, servers, modelURL))
			variables, files := strings.Join(cmd.Env, "\n"), allFiles(t, dir)
			if strings.Contains(variables, secret) || strings.Contains(variables, bin) {
				t.Errorf("the host gets the user's variables:\n%s", variables)
			}
			if !strings.Contains(variables, "HOME="+dir) || !strings.HasPrefix(cmd.Dir, dir) {
				t.Errorf("the host's home and folder are not in %s: %s\n%s", dir, cmd.Dir, variables)
			}
			if !strings.Contains(variables+files, modelURL) {
				t.Error("the host is not told of the model")
			}
			if first, second := strings.Index(files, "zebra"), strings.Index(files, "apple.eu"); first < 0 || second < first {
				t.Errorf("the config lacks the servers in their order:\n%s", files)
			}
		})
	}
}

func allFiles(t *testing.T, dir string) string {
	var all strings.Builder
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all.Write(testkit.Must(os.ReadFile(path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func TestFindSaysWhatToDo(t *testing.T) {
	bin := emptyMachine(t)
	for _, c := range []struct{ id, program, want string }{
		{"codx", "", `did you mean "codex"`},
		{"codex", "", "codex is not on PATH; install Codex, or name its program with --program"},
		{"codex", bin, "--program must name the program of Codex"},
		{"codex", writeFile(t, filepath.Join(bin, "mute"), "#!/bin/sh\necho hello\n"), `printed no version, but "hello"`},
		{"codex", writeFile(t, filepath.Join(bin, "broken"), "#!/bin/sh\necho too old >&2\nexit 3\n"), `exit status 3, and said "too old"`},
		{"mastra", bin, "the package @mastra/mcp is not installed in " + bin},
	} {
		if _, err := launch.Find(t.Context(), c.id, c.program); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %q: got %v, want %q", c.id, c.program, err, c.want)
		}
	}
}
