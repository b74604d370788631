package testkit

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/toolmerge/toolmerge/"

// A rule covers a package with those under it, and all that they reach, however indirectly.
var importRules = []struct {
	from        string
	only, never []string
}{
	{from: "sim", only: []string{"sim", "internal/tool", "internal/merge", "internal/jsondoc", "internal/text", "internal/limit"}},
	{from: "internal/merge", only: []string{"internal/merge", "internal/tool", "internal/jsondoc", "internal/text", "internal/limit"}},
	{from: "internal/tool", only: []string{"internal/tool", "internal/jsondoc", "internal/text", "internal/limit"}},
	{from: "internal/jsondoc", only: []string{"internal/jsondoc", "internal/text", "internal/limit"}},
	{from: "internal/text", only: []string{"internal/text"}},
	{from: "internal/show", never: []string{"internal/teach", "internal/scan", "internal/openapi", "internal/site", "web"}},
	{from: "internal/teach", never: []string{"internal/scan", "internal/openapi", "internal/site", "web"}},
	{from: "internal/scan", never: []string{"internal/site", "web"}},
	{from: "internal/openapi", never: []string{"internal/site", "web"}},
	{from: "wasm/lab", never: []string{"internal/scan", "internal/openapi"}},
	{from: "wasm", never: []string{"internal/probe", "internal/scan/capture", "internal/site", "internal/testkit"}},
}

var ourPackages = sync.OnceValue(func() []*packages.Package {
	return Must(packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps,
		Env:  append(os.Environ(), "GOOS=js", "GOARCH=wasm"), // or the modules' main packages are left out
	}, module+"..."))
})

func TestImportsPointOneWay(t *testing.T) {
	for _, rule := range importRules {
		roots := slices.DeleteFunc(slices.Clone(ourPackages()), func(p *packages.Package) bool { return !isUnder(p, rule.from) })
		if len(roots) == 0 {
			t.Errorf("there is no package %s", rule.from)
		}
		for p := range packages.Postorder(roots) {
			for _, imported := range p.Imports {
				isOurs := strings.HasPrefix(imported.PkgPath, module)
				if isUnder(imported, rule.never...) || isOurs && rule.only != nil && !isUnder(imported, rule.only...) {
					t.Errorf("%s must not reach %s, but %s imports it", rule.from, imported, p)
				}
			}
		}
	}
}

func isUnder(p *packages.Package, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(p.PkgPath+"/", module+folder+"/") })
}

func TestOnlyTheBridgeImportsSafejs(t *testing.T) {
	for _, p := range ourPackages() {
		if p.Imports["github.com/hack-pad/safejs"] != nil && !isUnder(p, "wasm/internal/bridge") {
			t.Errorf("%s imports safejs; go through wasm/internal/bridge", p)
		}
	}
}

func TestTheEngineHasNoIOClockOrRandomness(t *testing.T) {
	engine := slices.DeleteFunc(slices.Clone(ourPackages()), func(p *packages.Package) bool { return !isUnder(p, "sim") })
	for p := range packages.Postorder(engine) {
		for path := range p.Imports {
			if path == "net/url" { // it only parses text
				continue
			}
			for _, impure := range []string{"os", "net", "syscall", "time", "log", "math/rand", "crypto/rand"} {
				if strings.HasPrefix(p.PkgPath, module) && strings.HasPrefix(path+"/", impure+"/") {
					t.Errorf("sim must not reach %s, but %s imports it", path, p)
				}
			}
		}
	}
}
