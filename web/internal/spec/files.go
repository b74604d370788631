package spec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/message"
	"github.com/toolmerge/toolmerge/web/internal/ui"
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
	held        message.File
}

func (v *View) read(held []message.File) []file {
	files := make([]file, len(held))
	for i, f := range held {
		data, err := v.core.Read(f)
		if files[i] = (file{Name: f.Name, Data: data, held: f}); err != nil {
			files[i].Error = err.Error()
		}
	}
	return files
}

// Import takes any mix of a state file, a spec and its parts. After an error, nothing has changed.
func (v *View) Import(files []message.File) {
	if len(files) == 0 {
		return
	}
	next := v.state
	v.core.Notices = nil
	passedOver, err := next.add(v.read(files))
	if err != nil {
		v.core.Out.Arrived = true
		v.core.Tell(ui.Bad, err.Error()+".")
		return
	}
	v.state, v.core.Out.Arrived = next, true
	if len(passedOver) > 0 {
		v.core.Warn("One spec and one state are read at a time, so " + text.Clip(text.List(passedOver), 300) +
			text.Pick(len(passedOver), " was", " were") + " not used. Add a second version by itself.")
	}
}

func notOpened(f file, err error) error {
	return fmt.Errorf("%s was not opened: %w", text.Clip(f.Name, 200), err)
}

func (s *specState) add(files []file) (passedOver []string, err error) {
	states, specs, parts := sortOut(files)
	switch {
	case len(specs) > 0:
		passedOver, err = s.openSpec(specs, parts)
	case len(states) > 0:
	case s.spec != nil && len(s.spec.Missing) > 0:
		err = s.addParts(parts)
	case len(parts) == 1:
		_, err = s.openSpec(parts, nil) // for the reason why it is no spec
	default:
		err = errors.New("None of these " + text.Count(len(parts), "file") + " is the main file of an OpenAPI document, or a state file")
		if i := slices.IndexFunc(parts, func(f file) bool { return f.Error != "" }); i >= 0 {
			err = notOpened(parts[i], errors.New(parts[i].Error))
		}
	}
	if err != nil || len(states) == 0 {
		return passedOver, err
	}
	earlier, err := openapi.ParseState(states[0].Data)
	if err != nil {
		return nil, notOpened(states[0], err)
	}
	s.startFrom(earlier, states[0].Name)
	return append(passedOver, fileNames(states[1:])...), nil
}

// sortOut goes by the look of each file, so that only those in use are parsed.
// Of the specs, those nearest the top of a folder come first.
func sortOut(files []file) (states, specs, parts []file) {
	for _, f := range files {
		text, _ := jsondoc.UTF8(f.Data)
		has := func(s string) bool { return bytes.Contains(text, []byte(s)) }
		declares := func(key string) bool {
			return has(`"`+key+`"`) || has("\n"+key+":") || bytes.HasPrefix(text, []byte(key+":"))
		}
		switch {
		case has(`"toolmerge-deployment/`) && has(`"format"`):
			states = append(states, f)
		case declares("openapi") || declares("swagger"):
			specs = append(specs, f)
		default:
			parts = append(parts, f)
		}
	}
	slices.SortStableFunc(specs, func(a, b file) int {
		return cmp.Or(strings.Count(a.Name, "/")-strings.Count(b.Name, "/"), strings.Compare(a.Name, b.Name))
	})
	return states, specs, parts
}

func fileNames(files []file) (names []string) {
	for _, f := range files {
		names = append(names, f.Name)
	}
	return names
}

// openSpec reads the first of the candidates that is a spec. One that follows another is its next version.
func (s *specState) openSpec(candidates, parts []file) (passedOver []string, err error) {
	for i, main := range candidates {
		files := &specFiles{main, slices.Concat(parts, candidates[:i], candidates[i+1:])}
		spec, failure := files.read()
		if failure != nil {
			if err = notOpened(main, failure); errors.Is(failure, openapi.ErrNotASpec) {
				continue
			}
			break
		}
		previous := *s
		s.files, s.spec, s.File, s.First, s.IsFirstExample = files, spec, main.Name, 0, false
		switch {
		case previous.spec == nil, previous.Refused(): // as with the command, a refused deploy did not happen
			s.startFrom(s.earlier, s.EarlierName)
		case len(previous.spec.Missing) > 0 && bytes.Equal(previous.files.main.Data, main.Data):
			s.plan() // the same spec, now with its parts
		default:
			s.startFrom(previous.Plan.State(), previous.File)
		}
		return fileNames(candidates[i+1:]), nil
	}
	return nil, err
}

// addParts supplies files that the spec's $refs were missing.
func (s *specState) addParts(parts []file) error {
	files := &specFiles{s.files.main, slices.Concat(s.files.others, parts)}
	spec, err := files.read()
	if err != nil {
		return notOpened(files.main, err)
	}
	if slices.Equal(spec.Missing, s.spec.Missing) {
		return notOpened(parts[0], errors.New(cmp.Or(parts[0].Error, "it is no spec or state file, nor a file that this spec is missing")))
	}
	s.files, s.spec = files, spec
	s.plan()
	return nil
}

// read finds the files that $refs name. A browser gives a loose file no folder,
// so its base name has to do, unless two files or two paths have that name.
func (f *specFiles) read() (*openapi.Spec, error) {
	if f.main.Error != "" {
		return nil, errors.New(f.main.Error)
	}
	named := map[string][]file{}
	for _, other := range f.others {
		if !slices.ContainsFunc(named[other.Name], func(twin file) bool { return bytes.Equal(twin.Data, other.Data) }) {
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
