package wasmbuild

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// BenchmarkDependencies weighs each dependency's functions, gzipped. The module's data is mostly
// the types and tables of those functions, and has no owners' names, so it is shared out in proportion.
func BenchmarkDependencies(b *testing.B) {
	const root = "../../.."
	module, _, err := compile(b.Context(), root)
	testkit.Equal(b, "compiling", err, nil)
	packages := testkit.Must(Go(b.Context(), root, []string{"GOOS=js", "GOARCH=wasm"},
		"list", "-deps", "-f", "{{.ImportPath}} {{with .Module}}{{.Path}}{{end}}", "./wasm/lab"))

	weights, sum := map[string]float64{}, 0.0
	for owner, code := range codeByOwner(module, owners(packages)) {
		weights[owner] = float64(len(Gzip(code))) / 1000
		sum += weights[owner]
	}
	whole := float64(len(Gzip(testkit.Must(repack(module))))) / 1000
	for _, owner := range slices.SortedFunc(maps.Keys(weights), func(a, b string) int { return cmp.Compare(weights[b], weights[a]) }) {
		b.Run(owner, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(weights[owner], "code-KB")
			b.ReportMetric(weights[owner]/sum*whole, "KB")
			b.ReportMetric(weights[owner]/sum*100, "percent")
		})
	}
}

const restOfStd = "std:other"

// notInNames is what the linker replaces with _ in a function's name.
var notInNames = regexp.MustCompile(`[^\w.]`)

// owners maps the start of functions' names to a module, to a package of toolmerge, or to a large part of the standard library.
func owners(packages string) map[string]string {
	found := map[string]string{"main.": "toolmerge:wasm"}
	for line := range strings.Lines(packages) {
		path, owner, _ := strings.Cut(strings.TrimSpace(line), " ")
		if own, ok := strings.CutPrefix(path, "github.com/toolmerge/toolmerge/"); ok {
			owner = "toolmerge:" + own
		}
		for _, large := range []string{"runtime", "encoding/json", "regexp", "reflect", "time", "fmt", "crypto", "slices"} {
			if strings.HasPrefix(strings.TrimPrefix(path, "internal/"), large) {
				owner = "std:" + large
			}
		}
		found[notInNames.ReplaceAllString(path, "_")+"."] = cmp.Or(owner, restOfStd)
	}
	return found
}

func codeByOwner(module []byte, owners map[string]string) map[string][]byte {
	bodies, names := &reader{}, &reader{}
	for _, s := range testkit.Must(sections(module)) {
		r := &reader{rest: s.body}
		if s.id == codeSection {
			bodies = r
		} else if s.id == customSection && string(r.vector()) == "name" {
			r.expect("\x01") // the functions' names, which are in the order of their bodies
			names.rest = r.vector()
		}
	}
	code := map[string][]byte{}
	for range min(bodies.number(), names.number()) {
		names.number()
		name, owner := string(names.vector()), restOfStd
		for i := range name {
			owner = cmp.Or(owners[name[:i]], owner)
		}
		code[owner] = append(code[owner], bodies.vector()...)
	}
	return code
}
