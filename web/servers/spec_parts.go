package servers

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// specFiles are a spec's main file, and those that came with it.
type specFiles struct {
	main   file
	others []file
}

// A file is one of the user's, with its bytes.
type file struct {
	Name, Error string
	Data        []byte
	held        loop.File
}

func (v *specView) read(held []loop.File) []file {
	files := make([]file, len(held))
	for i, f := range held {
		data, err := v.core.Read(f)
		files[i] = file{Name: f.Name, Data: data, held: f}
		if err != nil {
			files[i].Error = err.Error()
		}
	}
	return files
}

// held lists the files for a snapshot, the main one first. f may be nil.
func (f *specFiles) held() (held []loop.File) {
	if f == nil {
		return nil
	}
	for _, one := range append([]file{f.main}, f.others...) {
		held = append(held, one.held)
	}
	return held
}

// editsOf reports whether any file that both versions have differs between them.
func (f *specFiles) editsOf(earlier *specFiles) bool {
	versions := map[string][]file{}
	for _, other := range f.others {
		versions[path.Base(other.Name)] = append(versions[path.Base(other.Name)], other)
	}
	return !f.main.sameAs(earlier.main) || slices.ContainsFunc(earlier.others, func(old file) bool {
		now := versions[path.Base(old.Name)]
		return now != nil && !slices.ContainsFunc(now, old.sameAs)
	})
}

func (f file) sameAs(other file) bool { return bytes.Equal(f.Data, other.Data) }

// with adds parts. A part replaces the file of the same name if there is just one, and no $ref still lacks a file of that name.
func (f *specFiles) with(parts []file, missing []string) *specFiles {
	next := &specFiles{f.main, slices.Clone(f.others)}
	for _, part := range parts {
		var twins []int
		for i, old := range f.others {
			if strings.HasSuffix("/"+old.Name, "/"+part.Name) || old.Name == path.Base(part.Name) {
				twins = append(twins, i)
			}
		}
		if len(twins) != 1 || slices.ContainsFunc(missing, func(name string) bool { return path.Base(name) == path.Base(part.Name) }) {
			next.others = append(next.others, part)
			continue
		}
		name := f.others[twins[0]].Name
		part.Name, part.held.Name = name, name
		next.others[twins[0]] = part
	}
	return next
}

// A progress says how far a long action has got.
type progress func(doing string, share float64)

// read finds the files that $refs name. A browser gives a loose file no folder,
// so its base name has to do, unless two files or two paths have that name.
func (f *specFiles) read(progress progress) (*openapi.Spec, error) {
	if f.main.Error != "" {
		return nil, errors.New(f.main.Error)
	}
	progress("Reading "+label(f.main.Name), 0.1)
	defer progress("Naming the tools", 0.8)
	named := map[string][]file{}
	for _, other := range f.others {
		if !slices.ContainsFunc(named[other.Name], other.sameAs) {
			named[other.Name] = append(named[other.Name], other)
		}
	}
	askedAs, shared := map[string]string{}, map[string]bool{}
	beside := func(name string) ([]byte, error) {
		base := path.Base(name)
		found := named[path.Join(path.Dir(f.main.Name), name)]
		if found == nil {
			found = named[base]
		}
		if found != nil && found[0].Name == base {
			askedAs[base] = cmp.Or(askedAs[base], name)
			shared[base] = shared[base] || askedAs[base] != name
		}
		switch {
		case found == nil:
			return nil, fs.ErrNotExist
		case len(found) > 1 || shared[found[0].Name]:
			return nil, errors.New("its base name does not say which file is meant; drop the spec's whole folder")
		case found[0].Error != "":
			return nil, errors.New(found[0].Error)
		}
		return found[0].Data, nil
	}
	source := openapi.Source{Name: path.Base(f.main.Name), Data: f.main.Data, Beside: beside, MaxBytes: catalog.MaxBytesPage}
	spec, err := openapi.Read(source)
	for _, doubtful := range shared {
		if doubtful {
			return openapi.Read(source) // the first path to ask may have got the wrong file
		}
	}
	return spec, err
}
