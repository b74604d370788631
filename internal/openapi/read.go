// Package openapi derives the tools that a server would make of an OpenAPI
// document, and says what a redeploy would do to them. It never calls the API,
// and opens no file itself.
//
// [Read] gives a [Spec], and [Spec.Deploy] gives a [Plan]: the catalog, the
// [State] to keep, and what changed since an earlier one.
package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Source is a document in JSON or YAML, and the way to the files beside it.
type Source struct {
	// Name is the document's base name.
	Name string
	Data []byte
	// Beside reads a file by its clean, slash-separated path from the
	// document's folder, which never holds "..". It may be nil.
	Beside func(name string) ([]byte, error)
	// MaxBytes limits the files together, and the tools made of them.
	MaxBytes int
}

// A Spec is what a document says about its operations.
type Spec struct {
	Title, Version string
	// ServerName is made from the title.
	ServerName string
	// Operations are in the document's order.
	Operations []*Operation
	// Notes are sentences on what was not read.
	Notes []string
	// Missing lists the files that $refs name and that were not there.
	Missing []string
	// Unreadable lists those that could not be read for another reason.
	Unreadable []string

	// unread holds the paths whose $ref was not followed, so that their operations are unknown.
	// It holds everyPath if the list of paths is itself behind one.
	unread map[string]bool
}

const everyPath = "*"

// Incomplete says why the tools are not all that the document's author meant, if they are not. A $ref in a schema
// that could never be followed, such as a URL, is no such cause: the tool is there, and a note tells of it.
func (s *Spec) Incomplete() error {
	const mostNamed = 5
	files := slices.Concat(s.Missing, s.Unreadable)
	switch {
	case len(files) > 0:
		return fmt.Errorf("the spec needs %s that could not be read: %s", text.Count(len(files), "file"), someOf(files, mostNamed))
	case len(s.unread) > 0:
		return errors.New("some operations are behind a $ref that was not followed")
	}
	return nil
}

// reader is the state of one call of Read. A tree gives nothing for a value of the wrong
// type, which suits it: a flaw in one corner of a document must not stop the rest from being read.
type reader struct {
	source  Source
	spec    *Spec
	root    *jsondoc.Tree
	dialect dialect
	err     error

	files  map[string]*file
	byRoot map[*jsondoc.Tree]*file
	// What has been worked out about values: their schemas, and where their $refs lead.
	schemas map[*jsondoc.Tree]*schema
	targets map[*jsondoc.Tree]*jsondoc.Tree

	publicURLs map[string]string
	// vocabulary is made when [reader.publicWords] is first called.
	vocabulary vocabulary

	noted  map[string]bool
	flawed map[*jsondoc.Tree]bool

	bytesRead, bytesMade, spent int

	// writer is reused from tool to tool.
	writer schemaWriter
}

func newReader(source Source) *reader {
	return &reader{
		source:     source,
		spec:       &Spec{unread: map[string]bool{}},
		files:      map[string]*file{},
		byRoot:     map[*jsondoc.Tree]*file{},
		schemas:    map[*jsondoc.Tree]*schema{},
		targets:    map[*jsondoc.Tree]*jsondoc.Tree{},
		publicURLs: map[string]string{},
		noted:      map[string]bool{},
		flawed:     map[*jsondoc.Tree]bool{},
	}
}

// A dialect is a version of OpenAPI whose rules differ from the one before.
type dialect int

const (
	swagger dialect = iota
	openAPI30
	openAPI31
	openAPI32
)

// ErrNotASpec is for JSON or YAML that is something else.
var ErrNotASpec = errors.New(`not an OpenAPI document: it has no "openapi" or "swagger" version; give the API's main file`)

// Read takes Swagger 2.0, or OpenAPI 3.0 to 3.2. It passes over flaws that
// leave the operations and their names clear.
func Read(source Source) (*Spec, error) {
	r := newReader(source)
	f := r.parse(source.Name, source.Data)
	if f.err != nil {
		return nil, explainUnread(source.Data, f.err)
	}
	r.root = f.root
	if err := r.checkVersion(); err != nil {
		return nil, err
	}
	info, _ := r.resolve(r.root.Get("info"))
	r.spec.Title, r.spec.Version = info.Get("title").Text(), info.Get("version").Text()
	r.spec.ServerName = cmp.Or(slug(r.spec.Title), slug(strings.TrimSuffix(source.Name, path.Ext(source.Name))), "api")
	r.readPaths()
	if n := len(r.root.Get("webhooks").Members()); n > 0 {
		r.note(text.Count(n, "webhook") + text.Pick(n, " is", " are") + " left out: the API calls a webhook, so it is not a tool.")
	}
	if more := len(r.flawed) - maxFlawNotes; more > 0 {
		r.note(text.Count(more, "more such flaw") + " in schemas and parameters" + text.Pick(more, " is", " are") + " not shown.")
	}
	if more := len(r.noted) - len(r.spec.Notes); more > 0 {
		r.spec.Notes = append(r.spec.Notes, text.Count(more, "more such note")+text.Pick(more, " is", " are")+" not shown.")
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.spec, nil
}

// explainUnread tells what is wrong with a file's syntax only if it is meant as a spec.
// Another may be a config, and the fault may be in one of its secrets.
func explainUnread(data []byte, err error) error {
	_, hasPlace := errors.AsType[*jsondoc.Error](err)
	switch kind := filekind.Of(data); {
	case kind == filekind.OpenAPI, !hasPlace:
		return err
	case kind == filekind.Unknown:
		return ErrNotASpec
	default:
		return filekind.Refuse(data, "an OpenAPI document")
	}
}

// hasPaths tells an API's paths from a config's setting of that name.
func hasPaths(root *jsondoc.Tree) bool {
	return slices.ContainsFunc(root.Get("paths").Members(), func(item *jsondoc.Tree) bool {
		return strings.HasPrefix(item.Key(), "/") && item.IsObject()
	})
}

func (r *reader) checkVersion() error {
	version := cmp.Or(r.root.Get("openapi").Text(), r.root.Get("swagger").Text(), r.root.Get("swaggerVersion").Text())
	major, rest, _ := strings.Cut(version, ".")
	switch {
	case major == "2":
		r.dialect = swagger
	case major == "3" && rest < "1":
		r.dialect = openAPI30
	case major == "3" && rest >= "2":
		r.dialect = openAPI32
	default:
		r.dialect = openAPI31
	}
	switch {
	case version == "" && hasPaths(r.root):
		r.note(`The document has no "openapi" or "swagger" version. Its paths were read all the same.`)
	case version == "":
		return ErrNotASpec
	case major != "2" && major != "3":
		const advice = "convert the document to Swagger 2.0, or OpenAPI 3.0 to 3.2"
		return fmt.Errorf("version %q is not one that toolmerge reads; %s", text.Clip(version, 80), advice)
	case major == "3" && rest >= "3":
		r.note(fmt.Sprintf("OpenAPI %s was read as 3.2.", text.Clip(version, 80)))
	}
	return nil
}

// spend counts work and memory, roughly in bytes, and reports whether reading
// may go on. Through $refs, a small document can ask for any amount of both.
func (r *reader) spend(n int) bool {
	r.spent += max(n, 0)
	if r.spent > 2*r.source.MaxBytes && r.err == nil {
		r.err = fmt.Errorf("with its $refs and aliases expanded it is far over %s, the limit; split the API", megabytes(r.source.MaxBytes))
	}
	return r.err == nil
}

func megabytes(n int) string { return text.Number(n/1e6) + " MB" }

// isTrue takes "true" in quotes too, which is a common slip.
func isTrue(v *jsondoc.Tree) bool { return v.JSON().Is('t') || v.Text() == "true" }
