package openapi

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// An Operation is one method on one path.
type Operation struct {
	// Key is the method and the path: GET /pets/{petId}.
	Key string
	// ID is the operationId as written, if there is one.
	ID string
	// URL is the document's own server for the operation.
	URL string
	// Cut is set if the input schema was too large to give whole.
	Cut bool

	description string
	inputSchema []byte
	// oddArguments have names that some hosts and providers refuse.
	oddArguments []string
	// What each strategy makes of it, at any length. idName is empty if the id is not usable.
	idName, pathName string
}

// Derived reports whether the operation has no id to make a name of.
func (op *Operation) Derived() bool { return op.idName == "" }

const (
	readsOnly = `{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true}`
	// promisesNothing leaves destructiveHint to MCP's cautious default.
	promisesNothing = `{"readOnlyHint":false,"idempotentHint":false}`
)

// hints holds a tool's annotations for each method that has a key of its own in a path, after RFC 9110, section 9.2.
var hints = map[string]string{
	"GET": readsOnly, "HEAD": readsOnly, "OPTIONS": readsOnly, "TRACE": readsOnly, "QUERY": readsOnly,
	"POST":   promisesNothing,
	"PUT":    `{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true}`,
	"DELETE": `{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true}`,
	"PATCH":  `{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":false}`,
}

// methodName is what OpenAPI 3.2 may have under additionalOperations. Its letter case counts.
var methodName = regexp.MustCompile(`^[A-Za-z][\w.-]{0,63}$`)

func (r *reader) operation(method, path string, item layers, v *jsondoc.Tree) *Operation {
	operation, _ := r.resolve(v)
	op := &Operation{Key: method + " " + path, URL: r.publicURL(r.serverURL(operation, item))}
	op.ID = r.once(operation, "operationId", op.Key).Text()
	op.idName, op.pathName = idName(op.ID, method), pathName(method, path)
	op.description = text.Clip(cmp.Or(describe(operation), describe(item), op.Key), maxDescription)
	if isTrue(operation.Get("deprecated")) {
		op.description = "Deprecated. " + op.description
	}
	args := r.arguments(operation, item)
	for _, arg := range args {
		if !merge.IsArgumentName(arg.name) {
			op.oddArguments = append(op.oddArguments, arg.name)
		}
	}
	op.inputSchema, op.Cut = r.inputSchema(args, maxToolBytes-len(jsondoc.AppendQuote(nil, op.description)))
	return op
}

const maxDescription = 4000

func describe(l layers) string {
	summary, description := strings.TrimSpace(l.Get("summary").Text()), strings.TrimSpace(l.Get("description").Text())
	if description == "" || strings.HasPrefix(description, summary) {
		return cmp.Or(description, summary)
	}
	return summary + "\n\n" + description
}

// publicURL leaves out of a server's address what may be secret, and says so.
func (r *reader) publicURL(address string, lostDefault bool) string {
	public, known := r.publicURLs[address] // most operations have the same server
	if !known {
		public = cmp.Or(r.withPublicPath(withoutSecrets(address)), "/")
		r.publicURLs[address] = public
		r.spend(len(address))
	}
	if public != address || lostDefault {
		r.note(fmt.Sprintf("Part of the address of the server %q may be secret, so it is left out. A base URL takes its place.",
			text.Clip(public, 200)))
	}
	return public
}

// serverURL takes the first server of the operation, else of its path, else of
// the document. With none, OpenAPI says that it is "/".
func (r *reader) serverURL(operation, item layers) (address string, lostDefault bool) {
	for _, servers := range []*jsondoc.Tree{operation.Get("servers"), item.Get("servers"), r.root.Get("servers")} {
		if list := servers.Items(); len(list) > 0 {
			server, _ := r.resolve(list[0])
			return withDefaults(cmp.Or(server.Get("url").Text(), "/"), server.Get("variables"))
		}
	}
	host, base := r.root.Get("host").Text(), r.root.Get("basePath").Text()
	if host == "" {
		return cmp.Or(base, "/"), false
	}
	var schemes []string
	listed := cmp.Or(operation.Get("schemes"), r.root.Get("schemes")).Items()
	for _, scheme := range listed[:min(len(listed), 4)] { // Swagger has four
		schemes = append(schemes, scheme.Text())
	}
	if len(schemes) == 0 || slices.Contains(schemes, "https") {
		return "https://" + host + base, false
	}
	return schemes[0] + "://" + host + base, false
}

// slug makes a server's name of a title's first words.
func slug(title string) string {
	const maxLength = 32
	content, _ := foldToASCII(strings.ToLower(text.Clip(title, 200)))
	name := ""
	for word := range text.Words(content) {
		if name != "" && len(name)+len("-")+len(word) > maxLength {
			break
		}
		name = strings.TrimPrefix(name+"-"+word, "-")
	}
	return name[:min(len(name), maxLength)]
}
