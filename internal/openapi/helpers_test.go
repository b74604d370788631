package openapi

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

const header = "openapi: 3.1.0\npaths:\n"

func read(text string) *Spec { return readWith(text, nil) }

func readWith(text string, beside map[string]string) *Spec {
	folder := fstest.MapFS{}
	for name, text := range beside {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return testkit.Must(Read(Source{"api.yaml", []byte(text), folder.ReadFile, catalog.MaxBytesPage}))
}

func readFrom(folder fs.FS, name string) *Spec {
	beside := func(name string) ([]byte, error) { return fs.ReadFile(folder, name) }
	return testkit.Must(Read(Source{name, testkit.Must(beside(name)), beside, catalog.MaxBytesPage}))
}

// specOf makes a document of lines such as "GET /pets listPets", whose id is optional.
func specOf(operations ...string) *Spec {
	var paths []string
	items := map[string][]string{}
	for _, line := range operations {
		parts := append(strings.SplitN(line, " ", 3), "")
		if items[parts[1]] == nil {
			paths = append(paths, parts[1])
		}
		items[parts[1]] = append(items[parts[1]], fmt.Sprintf(`%q: {"operationId": %q}`, strings.ToLower(parts[0]), parts[2]))
	}
	for i, path := range paths {
		paths[i] = fmt.Sprintf("%q: {%s}", path, strings.Join(items[path], ","))
	}
	return read(`{"openapi": "3.0.3", "paths": {` + strings.Join(paths, ",") + "}}")
}

func first(s *Spec, n Naming) *Plan { return s.Deploy(nil, Settings{Naming: n}) }

// stored is a plan's state after a trip through its file.
func stored(p *Plan) *State { return testkit.Must(ParseState(p.State().File())) }

func exposed(p *Plan) (names []string) {
	for _, t := range p.Tools {
		if t.Exposed {
			names = append(names, t.Name)
		}
	}
	return names
}

func namesByKey(p *Plan) map[string]string {
	names := map[string]string{}
	for _, t := range p.Tools {
		names[t.Key] = t.Name
	}
	return names
}

func wantNote(t *testing.T, p *Plan, want string) {
	t.Helper()
	if notes := strings.Join(p.Notes(20), "\n"); !strings.Contains(notes, want) {
		t.Errorf("no note says %q:\n%s", want, notes)
	}
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)

// checkPlan holds for every document.
func checkPlan(t *testing.T, p *Plan) {
	t.Helper()
	seen := map[string]bool{}
	for _, tool := range p.Tools {
		if !validName.MatchString(tool.Name) || len(tool.Name) > 64 || seen[tool.Name] {
			t.Fatalf("%s is named %q, which is invalid or taken", tool.Key, tool.Name)
		}
		seen[tool.Name] = true
		if size := len(tool.inputSchema) + len(tool.description); size > maxToolBytes || !json.Valid(tool.inputSchema) {
			t.Fatalf("%s takes %d bytes: %.300s", tool.Key, size, tool.inputSchema)
		}
	}
	if _, err := ParseState(p.State().File()); err != nil {
		t.Fatalf("its own state: %v", err)
	}
}
