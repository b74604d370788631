package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// notices gathers the licences of what is linked into the program and its modules,
// which ask to be passed on with it.
func notices(target []string) ([]byte, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	native, err := goCommand(target, "list", "-deps", "-f", format, "./cmd/toolmerge")
	if err != nil {
		return nil, err
	}
	wasm, err := goCommand([]string{"GOOS=js", "GOARCH=wasm"}, "list", "-deps", "-f", format, "./wasm/...")
	if err != nil {
		return nil, err
	}
	modules := strings.Split(native+"\n"+wasm, "\n")
	slices.Sort(modules)

	text := []byte("toolmerge includes Go's runtime and standard library (https://go.dev/LICENSE), and these modules.\n")
	for _, module := range slices.Compact(modules) {
		path, dir, _ := strings.Cut(module, "\t")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, "LICENSE") || strings.HasPrefix(name, "NOTICE") {
				licence, err := os.ReadFile(filepath.Join(dir, name))
				if err != nil {
					return nil, err
				}
				text = fmt.Appendf(text, "\n==== %s: %s ====\n\n%s", path, name, licence)
			}
		}
	}
	return text, nil
}
