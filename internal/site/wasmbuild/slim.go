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

// templ imports net/http and html/template for helpers that the page never calls. The
// linker drops the helpers but not those packages' initialisers, which bring in TLS and
// much else. So the modules are built in a throwaway workspace, against a copy of templ
// in which those two imports lead to a stand-in. No other line is changed.

const templModule = "github.com/a-h/templ"

// templFiles are those that rendering needs.
var templFiles = []string{"go.mod", "*.go", ".version", "runtime/*.go", "safehtml/*.go", "internal/htmlattr/*.go"}

//go:embed standin
var standIns embed.FS

var toStandIns = strings.NewReplacer(
	`"net/http"`, `http "`+templModule+`/standin"`,
	`"html/template"`, `template "`+templModule+`/standin"`,
)

// slimWorkspace writes the workspace into dir, and returns the path of its go.work.
func slimWorkspace(ctx context.Context, src, dir string) (string, error) {
	original, err := download(ctx, src, templModule)
	if err != nil {
		return "", err
	}
	slim := filepath.Join(dir, templModule)
	if err := os.CopyFS(slim, standIns); err != nil {
		return "", err
	}
	if err := copyTempl(original, slim); err != nil {
		return "", err
	}
	workspace := filepath.Join(dir, "go.work")
	_, err = Go(ctx, src, []string{"GOWORK=" + workspace}, "work", "init", src, slim)
	return workspace, err
}

func copyTempl(from, to string) error {
	for _, pattern := range templFiles {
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
	listing, err := Go(ctx, dir, nil, "mod", "download", "-json", module)
	if err != nil {
		return "", err
	}
	var found struct{ Dir string }
	if err := json.Unmarshal([]byte(listing), &found); err != nil {
		return "", fmt.Errorf("go mod download: %w", err)
	}
	return found.Dir, nil
}
