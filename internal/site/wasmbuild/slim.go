package wasmbuild

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// templ imports net/http, html/template and regexp for helpers that the page never
// calls, and the YAML parser imports regexp for one small pattern. The linker drops
// the helpers but not those packages' initialisers, which bring in TLS, Unicode's
// tables and much else. So the module is built in a throwaway workspace, against
// copies of the two in which those imports lead to stand-ins. No other line is changed.

const (
	templModule = "github.com/a-h/templ"
	yamlModule  = "go.yaml.in/yaml/v3"
)

// copied lists the files that are needed of each module.
var copied = map[string][]string{
	templModule: {"go.mod", "*.go", ".version", "runtime/*.go", "safehtml/*.go", "internal/htmlattr/*.go"},
	yamlModule:  {"go.mod", "*.go"},
}

//go:embed standin
var standIns embed.FS

var toStandIns = strings.NewReplacer(
	`"net/http"`, `"`+templModule+`/standin/http"`,
	`"html/template"`, `"`+templModule+`/standin/template"`,
	`"regexp"`, `"`+templModule+`/standin/regexp"`,
)

// slimWorkspace writes the workspace into dir, and returns the path of its go.work.
func slimWorkspace(ctx context.Context, src, dir string) (string, error) {
	if err := os.CopyFS(filepath.Join(dir, templModule), standIns); err != nil {
		return "", err
	}
	args := []string{"work", "init", src}
	for module, patterns := range copied {
		original, err := download(ctx, src, module)
		if err != nil {
			return "", err
		}
		slim := filepath.Join(dir, module)
		if err := copyModule(original, slim, patterns); err != nil {
			return "", err
		}
		args = append(args, slim)
	}
	workspace := filepath.Join(dir, "go.work")
	_, err := goCommand(ctx, src, []string{"GOWORK=" + workspace}, args...)
	return workspace, err
}

func copyModule(from, to string, patterns []string) error {
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(from), pattern)
		if err != nil {
			return err
		}
		for _, name := range names {
			// templ's handler.go is nothing but an HTTP handler.
			if name == "handler.go" {
				continue
			}
			if err := redirectImports(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func redirectImports(from, to string) error {
	source, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, []byte(toStandIns.Replace(string(source))), 0o644)
}

// download returns a module's folder in the module cache, and fetches it if need be.
func download(ctx context.Context, dir, module string) (string, error) {
	listing, err := goCommand(ctx, dir, nil, "mod", "download", "-json", module)
	if err != nil {
		return "", err
	}
	var found struct{ Dir string }
	if err := json.Unmarshal([]byte(listing), &found); err != nil {
		return "", fmt.Errorf("go mod download: %w", err)
	}
	return found.Dir, nil
}
