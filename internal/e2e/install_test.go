package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

const modulePath, moduleVersion = "github.com/toolmerge/toolmerge", "v0.0.1"

// publish writes the checkout as a module proxy's folder, without anything built.
func publish(t *testing.T) string {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".git" || name == ".cache" || name == "bin" || name == "node_modules":
			return fs.SkipDir
		case d.IsDir() || strings.HasPrefix(name, "cmd/toolmerge/dist/") && d.Name() != ".keep":
			return nil
		}
		_, err = testkit.Must(w.Create(modulePath + "@" + moduleVersion + "/" + name)).Write(testkit.Must(os.ReadFile(filepath.Join(root, name))))
		return err
	})
	proxy := t.TempDir()
	versions := filepath.Join(proxy, modulePath, "@v")
	if err := errors.Join(err, w.Close(), os.MkdirAll(versions, 0o755)); err != nil {
		t.Fatal(err)
	}
	writeFile(versions, "list", moduleVersion)
	writeFile(versions, moduleVersion+".info", `{"Version": "`+moduleVersion+`"}`)
	writeFile(versions, moduleVersion+".mod", testkit.Must(os.ReadFile(root+"/go.mod")))
	writeFile(versions, moduleVersion+".zip", archive.Bytes())
	return proxy
}

func TestAGoInstalledBinaryBuildsItsPageOnce(t *testing.T) {
	binary() // fills the machine's module cache, which then serves as the proxy for all else
	goEnv := func(name string) string {
		return strings.TrimSpace(string(testkit.Must(exec.Command("go", "env", name).Output())))
	}
	home := t.TempDir()
	env := append(os.Environ(),
		"GOPROXY=file://"+publish(t)+",file://"+goEnv("GOMODCACHE")+"/cache/download", "GONOSUMDB=github.com,golang.org,gopkg.in,go.yaml.in",
		"GOMODCACHE="+home+"/mod", "GOCACHE="+goEnv("GOCACHE"), "GOFLAGS=-modcacherw -trimpath", "GOBIN="+home,
		"HOME="+home, "XDG_CACHE_HOME="+home+"/cache", "GOTELEMETRY=off")
	run := func(extraEnv string, args ...string) string {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir, cmd.Env = home, append(slices.Clone(env), strings.Fields(extraEnv)...)
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	t.Log(run("", "go", "install", modulePath+"/cmd/toolmerge@"+moduleVersion))
	export := []string{home + "/toolmerge", "export", "lab.html"}

	if out := run("PATH=", export...); !strings.Contains(out, "needs Go and the module proxy") {
		t.Errorf("without Go: %s", out)
	}
	if out := run("", export...); !strings.Contains(out, "This happens once") || !strings.Contains(out, "Wrote lab.html") {
		t.Fatalf("the first time: %s", out)
	}
	testkit.Equal(t, "the second time, without Go", run("PATH=", export...), "Wrote lab.html\n")

	p := newTab(t, laptop)
	p.load("file://" + home + "/lab.html#policy=reject")
	p.sees("2 collisions detected")
}

func TestExportLeavesOtherSitesAlone(t *testing.T) {
	ours, theirs := t.TempDir(), t.TempDir()
	cli(t, "export", ours)
	cli(t, "export", ours)

	index := writeFile(theirs, "index.html", "My course")
	out, _ := exec.Command(binary(), "export", theirs).CombinedOutput()
	testkit.Equal(t, "refused", strings.Contains(string(out), "is not from a toolmerge export"), true)
	testkit.Equal(t, "their page", string(testkit.Must(os.ReadFile(index))), "My course")
	testkit.Equal(t, "their files", len(testkit.Must(os.ReadDir(theirs))), 1)
}
