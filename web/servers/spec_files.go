package servers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// importFiles takes any mix of a state file, a spec and its parts. After an error, nothing has changed.
func (v *specView) importFiles(files []loop.File) {
	if len(files) == 0 {
		return
	}
	next := v.state
	passedOver, err := next.add(v.read(files), v.core.Progress)
	if err != nil {
		v.core.Tell(ui.Bad, err.Error()+".")
		return
	}
	was := v.state
	switch {
	case next.fromFile && next.earlier != was.earlier && (was.spec != nil || was.earlier != nil):
		v.change(label(next.EarlierName)+" is now the last deploy. Each spec that you add is compared with it.", next)
	case was.spec != nil && next.Generation != was.Generation && next.earlier == nil && was.obstacle() == "":
		v.change("This is another API than "+label(was.File)+", so it starts as a first deploy.", next)
	case was.spec != nil && next.Generation != was.Generation:
		v.change("The new spec has taken the place of "+label(was.File)+".", next)
	default:
		v.state, v.core.Notices = next, nil
	}
	v.core.Out.Arrived = true
	if len(passedOver) > 0 {
		v.core.Warn("The page reads one spec and one state file at a time. So " + text.Clip(text.List(passedOver), 300) +
			text.Pick(len(passedOver), " was", " were") + " not used. Add a second version by itself.")
	}
}

// hasParts reports whether the spec on show is made of several files. One of those may look like a catalog.
func (v *specView) hasParts() bool {
	return v.state.spec != nil && len(v.state.spec.Missing)+len(v.state.files.others) > 0
}

func notOpened(f file, err error) error {
	return fmt.Errorf("%s was not opened: %w", text.Clip(f.Name, 200), err)
}

func (s *specState) add(files []file, progress progress) (passedOver []string, err error) {
	states, specs, parts := sortOut(files)
	switch {
	case len(specs) > 0:
		passedOver, err = s.openSpec(specs, parts, progress)
	case len(states) > 0:
	case s.spec != nil && (len(s.spec.Missing) > 0 || s.files.with(parts, nil).editsOf(s.files)):
		err = s.addParts(parts, progress)
	case len(parts) == 1 && filekind.Of(parts[0].Data) != filekind.Unknown:
		err = notOpened(parts[0], filekind.Refuse(parts[0].Data, "an OpenAPI document"))
	case len(parts) == 1:
		_, err = s.openSpec(parts, nil, progress) // for the reason why it is no spec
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
	s.startFrom(earlier, states[0].Name, true)
	return append(passedOver, fileNames(states[1:])...), nil
}

// sortOut goes by the look of each file, so that only those in use are parsed.
// Of the specs, those nearest the top of a folder come first.
func sortOut(files []file) (states, specs, parts []file) {
	for _, f := range files {
		switch filekind.Of(f.Data) {
		case filekind.Deployment:
			states = append(states, f)
		case filekind.OpenAPI:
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

// openSpec reads the first of the candidates that is a spec.
func (s *specState) openSpec(candidates, parts []file, progress progress) (passedOver []string, err error) {
	for i, main := range candidates {
		files := &specFiles{main, slices.Concat(parts, candidates[:i], candidates[i+1:])}
		spec, failure := files.read(progress)
		if failure != nil {
			err = notOpened(main, failure)
			if errors.Is(failure, openapi.ErrNotASpec) {
				continue
			}
			break
		}
		s.take(files, spec)
		return fileNames(candidates[i+1:]), nil
	}
	return nil, err
}

// take shows a spec. One that follows another is its next version.
func (s *specState) take(files *specFiles, spec *openapi.Spec) {
	was := *s
	s.files, s.spec, s.File, s.First, s.example = files, spec, files.main.Name, 0, ""
	switch {
	case was.spec != nil && len(was.spec.Missing) > 0 && !files.editsOf(was.files):
		s.plan() // the same version, now with more of its parts
	case was.spec == nil, was.fromFile:
		s.startFrom(was.earlier, was.EarlierName, was.fromFile)
	case was.example != "" && spec.ServerName != was.spec.ServerName, areUnrelated(was.Plan, spec):
		s.startFrom(nil, "", false)
	case was.refused(): // as with the command, a refused deploy did not happen
		s.startFrom(was.earlier, was.EarlierName, false)
	default:
		s.startFrom(was.Plan.State(), was.File, false)
	}
}

// areUnrelated reports whether a spec is another API than the one on show, and not its next version.
// Two APIs may share an operation or two, such as GET /health.
func areUnrelated(shown *openapi.Plan, spec *openapi.Spec) bool {
	next := spec.Deploy(shown.State(), shown.Settings)
	if shown.Spec.Title == "" || spec.Title == "" {
		return next.IsAnotherAPI()
	}
	return spec.ServerName != shown.Spec.ServerName && 2*len(next.Gone) >= len(next.Earlier.Records)
}

// addParts takes files that the spec's $refs were missing, and new versions of those that they found.
func (s *specState) addParts(parts []file, progress progress) error {
	files := s.files.with(parts, s.spec.Missing)
	spec, err := files.read(progress)
	if err != nil {
		return notOpened(files.main, err)
	}
	if slices.Equal(spec.Missing, s.spec.Missing) && !files.editsOf(s.files) {
		return notOpened(parts[0], errors.New(cmp.Or(parts[0].Error, "it is not a spec, a state file, or a file that this spec is missing")))
	}
	s.take(files, spec)
	return nil
}
