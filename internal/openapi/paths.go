package openapi

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

func (r *reader) readPaths() {
	paths := r.once(layers{r.root}, "paths", "the document")
	if paths != nil && paths.Kind() != jsondoc.NullKind && !paths.IsObject() {
		r.err = errors.New(`paths: expected an object with a key for each path, such as "/pets"`)
	}
	all, whole := r.resolve(paths)
	if paths != nil && !whole {
		r.spec.unread[everyPath] = true
	}
	for _, layer := range all {
		for _, item := range layer.Members() {
			key := item.Key()
			if r.err == nil && key != "$ref" && !strings.HasPrefix(key, "x-") && r.once(all, key, "paths") == item {
				r.readPath(key, item)
			}
		}
	}
}

func (r *reader) readPath(path string, v *jsondoc.Tree) {
	item, whole := r.resolve(v)
	if !whole {
		r.spec.unread[path] = true
	} else if len(item) == 0 && v.Kind() != jsondoc.NullKind {
		r.note(fmt.Sprintf("The path %q is not an object, so it has no operations.", text.Clip(path, 200)))
	}
	var seen []string
	for _, layer := range item {
		for _, member := range layer.Members() {
			if !r.spend(len(member.Key()) + 1) {
				return
			}
			method := strings.ToUpper(member.Key())
			isOperation := hints[method] != "" && (method != "QUERY" || r.dialect >= openAPI32)
			if isOperation && !slices.Contains(seen, method) {
				seen = append(seen, method)
				r.add(r.operation(method, path, item, r.once(item, member.Key(), path)))
			}
		}
	}
	if r.dialect >= openAPI32 {
		r.readAdditionalOperations(path, item, seen)
	}
}

// readAdditionalOperations reads the methods that have no key of their own, such as COPY. seen has the path's others.
func (r *reader) readAdditionalOperations(path string, item layers, seen []string) {
	for _, member := range r.once(item, "additionalOperations", path).Members() {
		method := member.Key()
		switch {
		case !r.spend(len(method) + 1):
			return
		case !methodName.MatchString(method):
			r.err = fmt.Errorf("%q, among the additionalOperations of %s, is not an HTTP method", text.Clip(method, 80), text.Clip(path, 200))
		case member.Repeated() || slices.Contains(seen, method):
			r.err = fmt.Errorf("the method %s appears twice in %s; keep one", method, text.Clip(path, 200))
		default:
			r.add(r.operation(method, path, item, member))
		}
	}
}

// toolOverhead is about what a tool's name, annotations and keys take.
const toolOverhead = 300

func (r *reader) add(op *Operation) {
	r.spec.Operations = append(r.spec.Operations, op)
	r.bytesMade += toolOverhead + len(op.Key) + len(op.description) + len(op.inputSchema) + len(op.URL)
	if len(r.spec.Operations) > catalog.MaxTools {
		r.err = fmt.Errorf("it has more than %s operations, the limit of a catalog; split the API", text.Number(catalog.MaxTools))
	} else if r.bytesMade > r.source.MaxBytes {
		r.err = fmt.Errorf("its tools would take over %s, the limit of a catalog; split the API", megabytes(r.source.MaxBytes))
	}
}
