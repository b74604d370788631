package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
)

const out = "dist"

// manual is what goes beside the program. The manual's commands read the examples.
var manual = []string{"README.md", "CHANGELOG.md", "LICENSE", "docs", "fixtures/examples"}

// files holds contents by slash-separated name.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

// makeRelease writes an archive for each platform, the static site, the one-file page, and their checksums.
func makeRelease(version string, platforms []string) error {
	scratch, err := os.MkdirTemp("", "toolmerge-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return release{version: version, scratch: scratch, files: files{}}.build(platforms)
}

type release struct {
	version, scratch string
	files            files
}

func (r release) name() string { return "toolmerge_" + strings.ReplaceAll(r.version, "/", "-") }

func (r release) build(platforms []string) error {
	for _, platform := range platforms {
		if err := r.addProgram(platform); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if err := r.addPages(); err != nil {
		return err
	}
	var sums []byte
	for _, name := range r.files.names() {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(r.files[name]), name)
	}
	r.files["SHA256SUMS"] = sums
	return r.write()
}

func (r release) addProgram(platform string) error {
	goos, goarch, ok := strings.Cut(platform, "/")
	if !ok {
		return errors.New("a platform is written OS/ARCH, such as linux/amd64")
	}
	program, extension, pack := "toolmerge", ".tar.gz", tarball
	if goos == "windows" {
		program, extension, pack = "toolmerge.exe", ".zip", zipped
	}
	target := []string{"GOOS=" + goos, "GOARCH=" + goarch}
	if _, err := goCommand(target, r.withFlags("build", "-o", filepath.Join(r.scratch, program), "./cmd/toolmerge")...); err != nil {
		return err
	}
	contents := files{}
	err := errors.Join(contents.read(r.scratch, program), contents.read(".", manual...))
	if err != nil {
		return err
	}
	contents["NOTICES.txt"], err = notices(target)
	if err != nil {
		return err
	}
	folder := r.name() + "_" + goos + "_" + goarch
	r.files[folder+extension], err = pack(folder, contents)
	return err
}

func (r release) addPages() error {
	site := filepath.Join(r.scratch, "site")
	if _, err := goCommand(nil, r.withFlags("run", "./cmd/toolmerge", "export", site)...); err != nil {
		return err
	}
	contents := files{}
	err := contents.read(site, ".")
	if err != nil {
		return err
	}
	r.files[r.name()+".html"] = contents["toolmerge-offline.html"]
	r.files[r.name()+"_site.zip"], err = zipped(r.name()+"_site", contents)
	return err
}

// withFlags leaves out all that differs between two machines, so that a commit always gives the same bytes.
func (r release) withFlags(verb string, args ...string) []string {
	return append([]string{verb, "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version=" + r.version}, args...)
}

func (r release) write() error {
	earlier, _ := filepath.Glob(filepath.Join(out, "toolmerge_*")) // the pattern is valid
	err := os.MkdirAll(out, 0o755)
	for _, path := range earlier {
		err = errors.Join(err, os.RemoveAll(path))
	}
	for _, name := range r.files.names() {
		path := filepath.Join(out, name)
		err = errors.Join(err, os.WriteFile(path, r.files[name], 0o644))
		fmt.Println(path)
	}
	return err
}

// goCommand never uses cgo, so that a program runs on any machine of its platform.
func goCommand(env []string, args ...string) (string, error) {
	return wasmbuild.Go(context.Background(), ".", append(env, "CGO_ENABLED=0"), args...)
}
