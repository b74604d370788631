package openapi

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A file is the spec, or one that it refers to. Its name is its path from the spec's folder.
type file struct {
	name string
	root *jsondoc.Tree
	// repeats is set if some object in the file has a key twice.
	repeats bool
	err     error
}

func (r *reader) parse(name string, data []byte) *file {
	f := &file{name: name}
	r.files[name] = f
	r.bytesRead += len(data)
	if r.bytesRead > r.source.MaxBytes {
		r.err = fmt.Errorf("the spec and its files are over %s, the limit; split the API", megabytes(r.source.MaxBytes))
		f.err = r.err
		return f
	}
	root, err := jsondoc.ParseWithRepeats(data, catalog.MaxDepth)
	if err != nil {
		f.err = err
		return f
	}
	f.root, f.repeats = root.LimitedTree(r.spend), root.HasRepeats()
	r.byRoot[f.root] = f
	warnings := root.Warnings()
	for _, warning := range warnings[:min(len(warnings), maxFlawNotes)] {
		r.note("In " + text.Clip(name, 120) + ", " + warning.Error() + ".")
	}
	if f.repeats {
		r.note(text.Clip(name, 120) + " repeats a key within one object. Where a tool needs such a key, the last one counts.")
	}
	r.spend(len(root.Raw()) - len(data)) // what YAML's aliases added
	return f
}

func (r *reader) fileOf(v *jsondoc.Tree) *file { return r.byRoot[v.Root()] }

func (r *reader) open(name string) *file {
	if f, ok := r.files[name]; ok {
		return f
	}
	data, err := []byte(nil), errors.New("the spec has no folder to look in")
	if r.source.Beside != nil {
		data, err = r.source.Beside(name)
	}
	f := &file{err: err}
	if err == nil {
		f = r.parse(name, data)
	}
	if errors.Is(f.err, fs.ErrNotExist) {
		r.spec.Missing = append(r.spec.Missing, name)
		f.err = errors.New("there is no such file beside the spec")
	} else if f.err != nil {
		r.spec.Unreadable = append(r.spec.Unreadable, name)
	}
	r.files[name] = f
	return f
}

// maxRefChain is how many $refs may lead straight to one another.
const maxRefChain = 32

// layers lists an object and what its $ref leads to, and so on. A key in an
// earlier layer outranks the same key in a later one.
type layers []*jsondoc.Tree

// resolve follows an object's $refs, and reports whether it got to their end.
func (r *reader) resolve(v *jsondoc.Tree) (all layers, whole bool) {
	for v.IsObject() && r.spend(jsondoc.PartSize/4) {
		all = append(all, v)
		ref := v.Member("$ref")
		if ref == nil {
			return all, true
		}
		v = r.follow(ref)
		if slices.Contains(all, v) || len(all) == maxRefChain {
			r.unfollowed(ref, errors.New("it leads only to more $refs"))
			break
		}
	}
	// JSON Schema allows true as a schema, and an empty path item may be written as null.
	return all, v != nil && !v.IsObject()
}

// referent is what a parameter, a body or a media type stands for. Keys beside its $ref
// are ignored, but for a description from OpenAPI 3.1 on.
func (r *reader) referent(v *jsondoc.Tree) (target, description *jsondoc.Tree) {
	all, _ := r.resolve(v)
	if len(all) == 0 {
		return nil, nil
	}
	for _, layer := range all[:len(all)-1] {
		r.noteIgnored(layer, func(key string) bool {
			return slices.Contains([]string{"name", "in", "required", "schema", "content", "type"}, key)
		})
	}
	if r.dialect < openAPI31 {
		all = all[len(all)-1:]
	}
	return all[len(all)-1], all.Get("description")
}

// Get finds a key in the first layer that has it, even as null.
func (l layers) Get(key string) *jsondoc.Tree {
	for _, layer := range l {
		if v := layer.Member(key); v != nil {
			return v
		}
	}
	return nil
}

// once finds a key on which tools or their names depend. If the key is repeated, it records an error and does not guess.
func (r *reader) once(l layers, key, where string) *jsondoc.Tree {
	v := l.Get(key)
	if v.Repeated() && r.err == nil {
		r.err = fmt.Errorf("the key %q appears twice in %s; keep one", text.Clip(key, 200), text.Clip(where, 200))
	}
	return v
}

func (r *reader) follow(ref *jsondoc.Tree) *jsondoc.Tree {
	if target, followed := r.targets[ref]; followed {
		return target
	}
	target, err := r.find(r.fileOf(ref), ref.Text())
	if err != nil {
		r.unfollowed(ref, err)
	}
	r.targets[ref] = target
	return target
}

func (r *reader) unfollowed(ref *jsondoc.Tree, why error) {
	shown := ref.Text()
	address, pointer, hasPointer := strings.Cut(shown, "#")
	public := withoutSecrets(address)
	if strings.Contains(public, "//") {
		public = r.withPublicPath(public)
	}
	if public != address {
		shown = public
		if hasPointer && strings.HasPrefix(pointer, "/") {
			shown += "#" + pointer
		}
	}
	where := ""
	if ref.Root() != r.root {
		where = " in " + text.Clip(r.fileOf(ref).name, 120)
	}
	r.note(fmt.Sprintf("The $ref %q%s was not followed: %v.", text.Clip(shown, 200), where, why))
}

func (r *reader) find(from *file, ref string) (*jsondoc.Tree, error) {
	if ref == "" {
		return nil, errors.New(`it is empty; in YAML, put a $ref that starts with # in quotes`)
	}
	address, pointer, _ := strings.Cut(ref, "#")
	if address == "" {
		return from.at(pointer)
	}
	name, err := locate(from.name, address)
	if err != nil {
		return nil, err
	}
	f := r.open(name)
	if f.err != nil {
		return nil, f.err
	}
	return f.at(pointer)
}

// unescape keeps text with a stray % as it was written.
func unescape(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

// at follows the part of a $ref after its #.
func (f *file) at(fragment string) (*jsondoc.Tree, error) {
	pointer := unescape(fragment)
	if pointer == "" || pointer == "/" {
		return f.root, nil
	}
	if pointer[0] != '/' {
		return nil, errors.New("only a pointer such as #/components/schemas/Pet is understood")
	}
	return f.root.At(pointer)
}

// locate gives the path of a $ref's file from the spec's folder. With an error, the file must not be read.
func locate(from, address string) (string, error) {
	name := strings.ReplaceAll(unescape(address), `\`, "/")
	if first, _, _ := strings.Cut(name, "/"); strings.Contains(first, ":") || strings.HasPrefix(name, "//") {
		return "", errors.New("a URL is never read; save the file beside the spec")
	}
	if !path.IsAbs(name) {
		name = path.Join(path.Dir(from), name)
	}
	if !fs.ValidPath(name) {
		return name, errors.New("a file outside the spec's folder is never read; move it beside the spec")
	}
	return name, nil
}
